"""The RP2040: loading the image, running it in emulated time, and what its CPU is doing."""

import hashlib
import operator
import os
from collections.abc import Callable
from pathlib import Path

from rp2040py.boards import BoardSpec
from rp2040py.device.base_device import BaseDevice, ResetCause
from rp2040py.execute_batch import execute_batch
from rp2040py.sio import RPSIO

from tminus.errors import Failure
from tminus.flashing.images import PICO

CYCLE_NS = 8
WATCHDOG_CTRL = 0
DIVIDER_UNSIGNED, DIVIDER_SIGNED = 0x60, 0x68
DIVIDER_QUOTIENT, DIVIDER_REMAINDER, DIVIDER_STATUS = 0x70, 0x74, 0x78


def official_image() -> Path:
    """The file that TMINUS_UF2 names. It is never downloaded here."""
    path = Path(os.environ.get("TMINUS_UF2", ""))
    if not path.is_file():
        raise Failure(f"set TMINUS_UF2 to a copy of {PICO.url}")
    if hashlib.sha256(path.read_bytes()).hexdigest() != PICO.sha256:
        raise Failure(f"{path} is not the official {PICO.file_name}: its hash differs")
    return path


class Chip:
    """rp2040py's batch runner reads `rp2040`, `clock` and `stopped` from this."""

    def __init__(self) -> None:
        self.device = BaseDevice(board=BoardSpec(image=official_image()))
        self.rp2040 = mcu = self.device.mcu
        self.clock = mcu.clock
        self.stopped = False
        self.boots = 0
        self.on_reset: list[Callable[[], None]] = []
        self._busy_ns = 0.0
        self._stopper = self.clock.create_alarm(self.stop)
        self._pio = mcu.pio
        mcu.watchdog.on_watchdog_trigger = self._watchdog_fired
        self._pending_reset = False

        # Together these run the compiled core twice as fast. It looks each bus method up on every
        # access, reports each call instruction, and steps the PIO blocks, which we never use.
        for width in (8, 16, 32):
            for name in (f"read_uint{width}", f"write_uint{width}"):
                setattr(mcu, name, getattr(mcu, name))
        mcu.core.bl_taken = operator.is_
        mcu.pio = ()
        mcu.sio = _Sio(mcu)
        mcu.core.waiting = True  # until the first reset

    @property
    def now_ms(self) -> float:
        return self.clock.nanos / 1e6

    @property
    def busy_ms(self) -> float:
        """All the time for which the CPU has been awake, polling the bus and the flash included."""
        return (self._busy_ns + self.rp2040.core.cycles * CYCLE_NS) / 1e6

    def after(self, delay_ms: float, callback: Callable[[], None]) -> None:
        self.clock.create_alarm(callback).schedule(delay_ms * 1e6)

    def run(self, duration_ms: float) -> None:
        """Run for that long, or until `stop`. A sleeping CPU skips straight to the next event."""
        end_ns = self.clock.nanos + duration_ms * 1e6
        while True:
            self.stopped = False
            self._stopper.schedule(max(0, end_ns - self.clock.nanos))
            while not self.stopped:
                execute_batch(self, 1)
            if not self._pending_reset:
                return
            self.reset(ResetCause.WATCHDOG)

    def stop(self) -> None:
        self.stopped = True

    def spin(self, until_ns: float) -> bool:
        """Skip ahead for a CPU that polls a peripheral. True once the moment has come.

        It stops at the next event, so that interrupts are still taken on time.
        """
        left_ns = until_ns - self.clock.nanos
        if left_ns <= 0:
            return True
        step_ns = min(left_ns, self.clock.nanos_to_next_alarm)
        self.clock.tick(step_ns)
        self._busy_ns += step_ns
        return step_ns == left_ns

    def reset(self, cause: ResetCause = ResetCause.POWER_ON) -> None:
        mcu = self.rp2040
        self._pending_reset = False
        self._busy_ns += mcu.core.cycles * CYCLE_NS
        mcu.pio = self._pio
        self.device.hard_reset(cause=cause)
        mcu.pio = ()
        mcu.watchdog.write_uint32(WATCHDOG_CTRL, 0)  # rp2040py leaves it running across a reset
        self.boots += 1
        for callback in self.on_reset:
            callback()

    def halt(self) -> None:
        """Without power: asleep, with nothing left that could wake it."""
        self.reset()
        self.boots -= 1
        self.rp2040.core.waiting = True

    def _watchdog_fired(self) -> None:
        self._pending_reset = True  # not in the middle of an instruction
        self.stop()


class _Sio(RPSIO):
    """A short way to the divider, which MicroPython uses for every look-up in a dict."""

    div_csr: int

    def read_uint32(self, offset: int) -> int:
        if offset == DIVIDER_STATUS:
            return self.div_csr
        if offset == DIVIDER_REMAINDER:
            return self.div_remainder
        if offset == DIVIDER_QUOTIENT:
            self.div_csr = 1  # ready, and no longer dirty
            return self.div_quotient
        return super().read_uint32(offset)

    def write_uint32(self, offset: int, value: int) -> None:
        if not DIVIDER_UNSIGNED <= offset < DIVIDER_QUOTIENT:
            super().write_uint32(offset, value)
            return
        if offset & 4:
            self.div_divisor = value
        else:
            self.div_dividend = value
        top, bottom = self.div_dividend & 0xFFFFFFFF, self.div_divisor & 0xFFFFFFFF
        if offset >= DIVIDER_SIGNED:
            top, bottom = top - (top >> 31 << 32), bottom - (bottom >> 31 << 32)
        self.div_quotient = int(top / bottom) if bottom else (1 if top < 0 else -1)
        self.div_remainder = top - self.div_quotient * bottom
        self.div_csr = 3
