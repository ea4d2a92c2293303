"""The emulator's own models, checked from inside MicroPython. The benchmark rests on these."""

import pytest

from tminus.errors import Failure
from tminus_board.pins import GO
from tools.emulator import EmulatedPico
from tools.emulator.frames import STACK
from tools.emulator.probes import Feeding, Heap, Profile, Stack

BUS = "from machine import I2C, Pin\nbus = I2C(1, sda=Pin(26), scl=Pin(27), freq=400_000)\n"
SLEEPER = """
import io, select, sys, time
from machine import Pin
class Flag(io.IOBase):
    state = 0
    def ioctl(self, request, flags):
        return self.state * flags if request == 3 else -1
flag = Flag()
def edge(pin):
    flag.state = 1
Pin(0, Pin.IN, Pin.PULL_UP).irq(edge, Pin.IRQ_FALLING, hard=True)
poller = select.poll()
poller.register(flag, select.POLLIN)
poller.register(sys.stdin, select.POLLIN)
while True:
    for _ in poller.ipoll(700):
        if not flag.state:
            sys.stdin.read(1)
    flag.state = 0
    print("awake")
"""


def booted(main=None):
    pico = EmulatedPico({"main.py": main.encode()} if main else {})
    pico.power_on()
    pico.run(200)
    return pico


def test_an_image_with_another_hash_is_refused(tmp_path, monkeypatch):
    (tmp_path / "other.uf2").write_bytes(b"UF2\n")
    monkeypatch.setenv("TMINUS_UF2", str(tmp_path / "other.uf2"))
    with pytest.raises(Failure, match="hash differs"):
        EmulatedPico({})


@pytest.mark.emulator
def test_the_short_cut_leaves_the_same_memory_at_the_same_cycle_as_rp2040py_alone():
    main = f"""{BUS}import json
text = json.dumps({{str(n): [-7**n // 3, n / 7] for n in range(12)}})
bus.writeto(0x70, text)
""".encode()
    found = []
    for fast in (True, False):
        pico = EmulatedPico({"main.py": main}, fast=fast)
        pico.power_on()
        pico.run(120)
        mcu = pico.chip.rp2040
        memory = list(mcu.core.registers), bytes(mcu.sram)
        found.append((pico.chip.busy_ms, pico.transfers, memory))
    assert b'"11": [-659108915, 1.571429]' in found[0][1][0].written
    assert found[0] == found[1]


@pytest.mark.emulator
def test_the_probes_agree_with_the_interpreter():
    pico = booted()
    heap, profile = Heap(pico.chip), Profile(pico.chip)
    printed = pico.exec(
        "import gc, time\n"
        "def spin(): time.sleep_us(900)\n"
        "def measure():\n"
        "  kept = bytearray(50_000); spin(); began = time.ticks_us(); gc.collect()\n"
        "  print(time.ticks_us() - began, gc.mem_free())\n"
        "measure()"
    )
    length_us, free_bytes = map(int, printed.split())
    assert heap.collections[-1].free_bytes == free_bytes
    assert heap.collections[-1].length_ms * 1000 == pytest.approx(length_us, abs=100)
    own_us, whole_us = profile.totals([(0, pico.now_ms)])
    assert own_us["<stdin>:spin"] == pytest.approx(900, abs=100)
    assert whole_us["<stdin>:measure"] > 900 + length_us


@pytest.mark.emulator
def test_the_largest_free_piece_is_the_most_that_can_be_allocated():
    pico = booted()
    heap = Heap(pico.chip)
    pico.exec("import gc; kept = [bytearray(20_000) for _ in range(11)][1::2]; gc.collect()")
    size = heap.least_piece_bytes
    assert 20_000 <= size < heap.free_bytes() // 2
    for wanted in (size + 100, size - 100):
        pico.exec(f"try: bytearray({wanted})\nexcept MemoryError: pass")
    (failure,) = heap.failures
    assert failure.startswith(f"no {size + 100:,} bytes")


@pytest.mark.emulator
def test_a_memory_error_is_seen_with_its_line_even_when_it_is_caught():
    pico = booted()
    heap = Heap(pico.chip)
    pico.exec(
        "def greedy(a, b, c, d, e, *, size):\n" + "\n" * 40 + "  bytearray(size)\n"
        "try: greedy(1, 2, 3, 4, 5, size=300_000)\n"
        "except MemoryError: pass"
    )
    (failure,) = heap.failures
    assert failure.startswith("no 300,000 bytes")
    assert failure.endswith("in <stdin>:<module>:43 > <stdin>:greedy:42")


@pytest.mark.emulator
def test_the_stack_probe_agrees_with_the_interpreter():
    pico = booted()
    stack = Stack(pico.chip)
    code = (
        "from micropython import stack_use\ndef deep(n): return deep(n - 1) if n else stack_use()"
    )
    used_bytes = int(pico.exec(code + "\nprint(deep(20))"))
    assert 0 < 8192 - used_bytes - stack.unused_bytes < 300
    assert stack.deepest_at.count("<stdin>:deep:2") == 21


@pytest.mark.emulator
def test_the_stack_probe_foretells_what_a_tap_at_the_deepest_call_leaves():
    code = (
        "from machine import Pin\ntaps = [0]\ndef tapped(pin): taps[0] = 1\n"
        "Pin(0, Pin.IN, Pin.PULL_UP).irq(tapped, Pin.IRQ_FALLING, hard=True)\n"
        "def deep(n):\n  while not n and not taps[0]: pass\n  return n and deep(n - 1)\n"
        "deep(20)"
    )
    pico = booted()
    stack = Stack(pico.chip)
    pico.ground(0, True, 1000)
    pico.exec(code)
    marked = bytes(pico.chip.rp2040.sram[STACK])  # power-on filled it with zeros
    untouched_bytes = len(marked) - len(marked.lstrip(b"\0"))
    assert stack.tap_bytes > 400
    assert 0 <= untouched_bytes - stack.least_bytes < 200


@pytest.mark.emulator
def test_the_longest_wait_of_the_watchdog_is_seen():
    pico = booted()
    feeding = Feeding(pico.chip)
    pico.exec(
        "import machine, time\ndog = machine.WDT(timeout=5000)\n"
        "for wait_ms in (100, 700, 200):\n  time.sleep_ms(wait_ms)\n  dog.feed()"
    )
    assert feeding.longest_ms == pytest.approx(700, abs=2)


@pytest.mark.emulator
def test_a_soft_reset_gives_back_the_heap_and_the_qstrs_and_keeps_the_host():
    pico = booted(
        "import gc, machine, sys, time\ntime.sleep_ms(50)\nprint(gc.mem_free())\n"
        "kept = [hasattr(sys, 'a%d' % n) or bytes(99) for n in range(300)]\n"
        "print(sys.stdin.read(1))\nmachine.soft_reset()"
    )
    pico.run(300)
    heap, (free,) = Heap(pico.chip), pico.serial_out().split()
    names = heap.names()
    pico.serial_in(b"ab")
    pico.run(1000)
    assert pico.serial_out().replace(b"MPY: soft reboot", b"").split() == [b"a", free, b"b", free]
    assert (pico.boots, pico.soft_resets, heap.names()) == (1, 2, names)


@pytest.mark.emulator
def test_division_gives_the_right_answers():
    pairs = [(7, 2), (-7, 2), (7, -2), (-7, -2), (1_073_741_823, 1000), (10**12, 7)]
    printed = booted().exec(f"print([(a // b, a % b) for a, b in {pairs}])")
    assert printed == f"{[divmod(*pair) for pair in pairs]}\n"


@pytest.mark.emulator
@pytest.mark.parametrize(("asked", "real_khz"), [("400_000", 355), ("100_000", 95)])
def test_the_bus_runs_a_little_slower_than_it_is_asked_to(asked, real_khz):
    pico = booted()
    pico.exec(BUS.replace("400_000", f"{asked}, timeout=200_000"))
    pico.exec("bus.writeto(0x70, b'\\x01'); bus.writeto(0x3C, b'\\x40' + b'U' * 1024)")
    last = pico.transfers[-1]
    assert (last.channels, last.bus_bytes) == (1, 1026)
    assert 9 * last.bus_bytes / (last.end_ms - last.start_ms) == pytest.approx(real_khz, abs=1)
    assert set(pico.bus.panels[0].ram[:128]) == {ord("U")}
    assert pico.exec("print(bus.readfrom(0x70, 2))") == "b'\\x01\\x01'\n"


@pytest.mark.emulator
@pytest.mark.parametrize("call", ["writeto(0x3C, b'1')", "readfrom(0x3C, 1)"])
def test_bus_faults_raise_what_they_do_on_the_chip(call):
    pico = booted()
    with pytest.raises(RuntimeError, match="EIO"):
        pico.exec(f"{BUS}bus.{call}")
    pico.bus.shorted = True
    with pytest.raises(RuntimeError, match="ETIMEDOUT"):
        pico.exec(f"bus.{call}")
    pico.bus.shorted = False
    assert pico.exec("print(bus.writeto(0x70, b'1'))") == "1\n"


@pytest.mark.emulator
def test_a_tap_during_an_erase_arrives_late_with_the_pin_released():
    pico = booted(
        "import rp2, time\nfrom machine import Pin\nseen = []\n"
        "Pin(0, Pin.IN, Pin.PULL_UP).irq(lambda pin: seen.append((time.ticks_ms(), pin())))\n"
        "time.sleep_ms(300); began = time.ticks_ms(); rp2.Flash().ioctl(6, 300)"
    )
    pico.run_until(lambda: pico.flash.erases, 1000)
    pico.set_button(1, GO, True, after_ms=5)
    pico.set_button(1, GO, False, after_ms=15)
    late_ms, level = pico.exec("(at, level), = seen; print(at - began, level)").split()
    assert 45 <= int(late_ms) <= 47
    assert level == "1"


@pytest.mark.emulator
def test_ipoll_sleeps_until_an_edge_a_byte_or_its_time_out():
    pico = booted(SLEEPER)

    def wakes_in_ms():
        start_ms = pico.now_ms
        pico.run_until(lambda: b"\n" in pico.serial_out(), 1000, step_ms=0.25)
        return pico.now_ms - start_ms

    wakes_in_ms()
    busy_ms = pico.chip.busy_ms
    assert wakes_in_ms() == pytest.approx(700, abs=2)
    assert pico.chip.busy_ms - busy_ms < 7
    pico.set_button(1, GO, True, after_ms=100)
    assert wakes_in_ms() == pytest.approx(100, abs=2)
    pico.serial_in(b"x")
    assert wakes_in_ms() < 2


@pytest.mark.emulator
def test_the_buzzer_and_the_supply():
    pico = booted()
    pico.supply(3600)
    printed = pico.exec(
        "import time\nfrom machine import ADC, PWM, Pin\n"
        "piezo = PWM(Pin(22)); piezo.freq(880); piezo.duty_u16(32768)\n"
        "time.sleep_ms(50); piezo.duty_u16(0)\n"
        "print(ADC(29).read_u16() * 9900 // 65535, Pin(24, Pin.IN)())"
    )
    millivolts, on_usb = map(int, printed.split())
    assert (millivolts, on_usb) == (pytest.approx(3600, abs=5), 0)
    pico.run(1)
    (on_ms, pitch_hz), (off_ms, silence_hz) = pico.tones
    assert (pitch_hz, silence_hz, off_ms - on_ms) == (880, 0, pytest.approx(50, abs=1))


@pytest.mark.emulator
def test_the_watchdog_restarts_the_chip_and_files_outlive_the_power():
    pico = booted()
    pico.exec("with open('kept', 'w') as file: file.write('x' * 5000)")
    pico.exec("import machine; machine.WDT(timeout=500)")
    pico.run(2000)
    assert (pico.boots, pico.watchdog_running) == (2, False)
    assert (
        pico.exec("import machine; print(machine.reset_cause() == machine.WDT_RESET)") == "True\n"
    )
    pico.power_off()
    pico.run(1000)
    pico.power_on()
    assert (
        pico.exec("import machine; print(machine.reset_cause() == machine.PWRON_RESET)") == "True\n"
    )
    assert pico.flash.files == {"kept": b"x" * 5000}
