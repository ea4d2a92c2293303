"""What the board layer assumes of MicroPython and the chip, on the official image."""

import pytest

from tminus.flashing.build import compiled
from tminus.sim.screen_text import read_screen
from tminus_board.pins import GM, GO
from tools.rig import Rig, settings_files

pytestmark = pytest.mark.emulator

MAIN = b"""
import gc, sys, time
from tminus_board.board import Board

board = Board({"pins": {}, "display": {"type": "ssd1306"}})
buttons, displays, command = board.buttons, board.displays, bytearray(1)
for pad in range(5):
    displays.buffer(pad)[:] = bytes(range(pad, pad + 128)) * 8
board.watchdog.start()
print("ready", board.watchdog.caused_reset)

def step():
    board.watchdog.feed()
    while buttons.poll():
        print("down" if buttons.down else "up", buttons.pad, buttons.at)
    displays.service()
    board.wait(min(buttons.due_in_ms(), displays.due_in_ms()))
    return board.serial.read_into(command)

def garbage():
    before = gc.mem_alloc()
    for _ in range(3):
        step()
    return gc.mem_alloc() - before

while command != b"\\x03":
    if not step():
        continue
    if command == b"e":
        with open("erased", "wb") as file:
            file.write(bytes(1000))
    elif command == b"g":
        print("garbage", garbage())
    elif command == b"h":
        time.sleep(60)
    elif command == b"r":
        board.reset()
    elif command == b"w":
        board.serial.write(memoryview(bytes(range(200))))
board.release()
"""


def boot(panel="ssd1306"):
    from tools.emulator import EmulatedPico

    pico = EmulatedPico({**compiled(), "main.py": MAIN}, panel=panel)
    pico.power_on()
    pico.run_until(lambda: right(pico), 3000, 50)
    pico.run(20)
    return pico


def right(pico):
    return all(pico.frame(pad) == bytes(range(pad, pad + 128)) * 8 for pad in range(5))


def after(pico, time_ms, command=b""):
    pico.serial_out()
    pico.serial_in(command)
    pico.run(time_ms)
    return pico.serial_out()


@pytest.fixture(scope="module")
def pico():
    return boot()


def test_a_bouncing_tap_wakes_the_loop_and_is_timed(pico):
    for at_ms, down in ((5, True), (5.3, False), (5.6, True), (45, False), (46, True), (47, False)):
        pico.set_button(2, GO, down, at_ms)
    first = after(pico, 10).split()
    second = after(pico, 70).split()
    assert (first[:2], second[:2], len(first + second)) == ([b"down", b"2"], [b"up", b"2"], 6)
    assert abs(int(second[2]) - int(first[2]) - 40) <= 1


def test_a_tap_inside_an_erase_is_kept(pico):
    pico.set_button(1, GO, True, 25)
    pico.set_button(1, GO, False, 35)
    assert after(pico, 250, b"e").split()[::3] == [b"down", b"up"]


def test_asking_after_empty_sockets_makes_no_garbage(pico):
    assert after(pico, 3200, b"g") == b"garbage 0\r\n"


def test_every_byte_is_sent_as_it_is(pico):
    assert after(pico, 30, b"w") == bytes(range(200))


def test_a_panel_swapped_unseen_and_a_short_both_mend(pico):
    pico.plug(3)
    pico.bus.shorted_channels = 1
    pico.run(2100)
    pico.bus.shorted_channels = 0
    pico.run(1100)
    assert right(pico)


def test_an_sh1106_is_found_and_a_hang_is_told_from_a_reset():
    pico = boot("sh1106")
    assert b"ready True" in after(pico, 6500, b"h")
    assert b"ready False" in after(pico, 1500, b"r")
    assert b">>> " in after(pico, 9000, b"\x03")
    assert not pico.watchdog_running


def test_a_turned_ssd1309_on_a_slow_bus():
    from tools.emulator.pico import EmulatedPico

    display = {"type": "ssd1309", "turned": ["gm"], "bus_khz": 100}
    pico = EmulatedPico(compiled() | settings_files({"display": display}), (0, 1), "ssd1309")
    rig = Rig(pico=pico)
    rig.wait(2000)
    turned = f"{int.from_bytes(pico.frame(GM)):08192b}"[::-1]
    assert "New game" in read_screen(int(turned, 2).to_bytes(1024))
    assert [panel.unknown for panel in pico.bus.panels.values()] == [[], []]
