"""The watchdog. MicroPython cannot stop it, or tell its resets from others, so registers do."""

from machine import WDT, WDT_RESET, mem32, reset_cause
from micropython import const

_TIMEOUT_MS = const(5000)
_ENABLE = 1 << 30
_SCRATCH4 = const(0x1C)
_ARMED = 0x6AB73121  # what the SDK leaves in SCRATCH4 on starting it; `machine.reset` leaves 0


class Watchdog:
    def __init__(self, rp2350: bool) -> None:
        self._base = 0x400D8000 if rp2350 else 0x40058000
        self._timed_out = reset_cause() == WDT_RESET and mem32[self._base + _SCRATCH4] == _ARMED
        self._timer: WDT | None = None

    def start(self) -> None:
        self._timer = WDT(timeout=_TIMEOUT_MS)

    def feed(self) -> None:
        if self._timer:
            self._timer.feed()

    def stop(self) -> None:
        self._timer = None
        mem32[self._base] &= ~_ENABLE
        mem32[self._base + _SCRATCH4] = 0

    def caused_reset(self) -> bool:
        """True if the last run hung, and not if it was reset on purpose or lost power."""
        return self._timed_out
