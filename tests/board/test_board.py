from pathlib import Path

import pytest

from tminus.flashing.firmware_files import sources
from tminus.sim.pico import PICO, PICO_2, PICO_W
from tminus_board.pins import GO, PADS, PINS, buttons_of, pin_name

MODELS = [PICO, PICO_W, PICO_2]


def test_the_pads_buttons_are_those_of_the_pin_map():
    listed = [pin_name(pad, button) for pad in range(PADS) for button in buttons_of(pad)]
    assert sorted(listed) == sorted(name for name in PINS if name.startswith(("gm_", "seat")))


def test_wait_ends_at_a_press_a_release_a_byte_or_its_time(bare):
    pico = bare().start()

    def wait_ms(event):
        def job(board):
            while board.buttons.poll():
                pass
            pico.after(30, event)
            board.wait(500)

        return pico.stall_ms(job)

    assert wait_ms(lambda: None) == 500
    assert wait_ms(lambda: pico.set_button(1, GO, True)) == 30
    assert wait_ms(lambda: pico.set_button(1, GO, False)) == 30
    pico.run(100)
    assert wait_ms(lambda: pico.serial_in(b"x")) == 30


def test_a_wait_that_is_overdue_is_not_for_ever(bare):
    assert bare().start().stall_ms(lambda board: board.wait(-1)) == 0


def test_reading_takes_only_what_fits_and_ctrl_c_is_a_byte(bare):
    pico, buffer = bare().start(), bytearray(4)
    pico.serial_in(b"a\x03\r\xffz")
    assert pico.do(lambda board: board.serial.read_into(buffer)) == 4
    assert buffer == b"a\x03\r\xff"
    assert pico.do(lambda board: board.serial.read_into(buffer)) == 1
    assert pico.do(lambda board: board.serial.read_into(buffer)) == 0


def test_a_host_that_never_reads_costs_nothing_and_loses_nothing(bare):
    pico, data, sent = bare().start(), bytes(range(250)) * 4, 0

    def write(board):
        nonlocal sent
        for _ in range(50):
            sent += board.serial.write(memoryview(data)[sent:])

    pico.set_host_reading(False)
    assert pico.stall_ms(write) == 0
    assert 0 < sent < len(data)
    pico.set_host_reading(True)
    pico.do(write)
    assert pico.serial_out() == data


@pytest.mark.parametrize("model", MODELS)
def test_the_supply_is_read_on_each_model(bare, model):
    pico = bare(model=model).start()
    power = pico.board.power
    assert (power.millivolts(), power.on_usb()) == (4800, True)
    pico.supply_mv, pico.on_usb = 3400, False
    assert (power.millivolts(), power.on_usb()) == (3400, False)
    pico.supply_mv = 20
    assert power.millivolts() is None


@pytest.mark.parametrize("model", MODELS)
def test_the_watchdog_restarts_a_hang_and_is_not_blamed_for_a_reset(bare, model):
    pico = bare(model=model).start()
    assert not pico.board.watchdog.caused_reset
    pico.hang()
    pico.run(6000)
    assert (pico.boots, pico.board.watchdog.caused_reset) == (2, True)
    pico.globals["jobs"].append(lambda board: board.reset())
    pico.run(1000)
    assert (pico.boots, pico.board.watchdog.caused_reset) == (3, False)


@pytest.mark.parametrize("model", MODELS)
def test_release_leaves_a_quiet_pico_that_stays_up(bare, model):
    pico = bare(model=model).start()
    pico.do(lambda board: board.buzzer.tone(880))
    pico.do(lambda board: board.release())
    pico.hang()
    pico.run(20_000)
    assert pico.boots == 1
    assert [hz for _, hz in pico.tones] == [880, 0]
    assert pico.port.interrupt_char == 3
    assert not any(pin.handler for pin in pico.gpio.pins)


@pytest.mark.micropython
def test_irqs_and_idle_passes_allocate_nothing_on_micropython(micropython):
    library = sources()["lib/adafruit_ssd1306.py"].parent
    printed = micropython(Path(__file__).with_name("no_allocation.py"), library)
    assert printed.split() == ["events", "4", "rounds", "3", "allocated", "0"]
