"""The watchdog. MicroPython cannot stop it, or tell its resets from others, so registers do.

A reset leaves no traceback. So just before one, a timer raises KeyboardInterrupt in whatever is
hanging. That reaches any Python code, but not C code or a stop with IRQs off.
"""

import io
import os

from machine import WDT, WDT_RESET, Timer, mem32, reset_cause
from micropython import const, kbd_intr, schedule

_TIMEOUT_MS = const(5000)
_LOOK_MS = const(500)
_HUNG_LOOKS = const(9)
_CTRL_C = const(3)
_ENABLE = 1 << 30
_SCRATCH0 = const(0x0C)  # the SDK leaves the first four to the program
_OURS = const(0x15A)  # in the top of the first: the boot ROM writes there too
_SCRATCH4 = const(0x1C)
_ARMED = 0x6AB73121  # what the SDK leaves in SCRATCH4 on starting it; `machine.reset` leaves 0


class _CtrlC(io.IOBase):
    """A terminal on which Ctrl-C is typed once. A callback's own exceptions never get out of it."""

    def __init__(self) -> None:
        self._typed = False

    def readinto(self, buffer: bytearray) -> "int | None":
        if self._typed:
            return None
        self._typed = True
        buffer[0] = _CTRL_C
        return 1


class Watchdog:
    def __init__(self, rp2350: bool) -> None:
        self._base = 0x400D8000 if rp2350 else 0x40058000
        # True if the last run hung, and not if it was reset on purpose or lost power.
        self.caused_reset = reset_cause() == WDT_RESET and mem32[self._base + _SCRATCH4] == _ARMED
        self._timer: WDT | None = None
        self._lookout: Timer | None = None
        self._unfed_looks = 0

    def start(self) -> None:
        self._timer = WDT(timeout=_TIMEOUT_MS)
        self._lookout = Timer(period=_LOOK_MS, callback=self._look)  # type: ignore[call-overload]

    def feed(self) -> None:
        self._unfed_looks = 0
        if self._timer:
            self._timer.feed()

    def interrupted(self) -> bool:
        """Whether the KeyboardInterrupt just caught came from here. Ask before feeding."""
        if self._unfed_looks < _HUNG_LOOKS:
            return False
        kbd_intr(-1)
        os.dupterm(None)
        return True

    def stop(self) -> None:
        if self._lookout:
            self._lookout.deinit()
        self._timer = None
        mem32[self._base] &= ~_ENABLE
        mem32[self._base + _SCRATCH4] = 0

    def leave_words(self, first: int, *others: int) -> None:
        """Keep four small ints for the next boot, the first below 2**20. A power cut loses them."""
        for index, word in enumerate((_OURS << 20 | first,) + others):
            mem32[self._base + _SCRATCH0 + 4 * index] = word

    def take_words(self) -> "list[int] | None":
        words = [mem32[self._base + _SCRATCH0 + 4 * index] for index in range(4)]
        mem32[self._base + _SCRATCH0] = 0
        mark, words[0] = divmod(words[0], 1 << 20)
        return words if mark == _OURS else None

    def _look(self, _: Timer) -> None:
        self._unfed_looks += 1
        if self._unfed_looks == _HUNG_LOOKS:
            kbd_intr(_CTRL_C)
            os.dupterm(_CtrlC())
            schedule(os.dupterm_notify, None)  # type: ignore[attr-defined]
