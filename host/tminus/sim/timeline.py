"""Virtual time. The firmware runs in a greenlet, and time passes only when it says so."""

import heapq
import itertools
from collections.abc import Callable

from greenlet import getcurrent, greenlet

NEVER_US = 1 << 62
# Python takes no time here. A wait or a feed of the watchdog costs this much, so that a loop that
# never sleeps still sees time pass.
PASS_US = 10


class Stopped(BaseException):
    """Unwinds the firmware when the power goes or the chip resets. No hardware works after it."""


class Timeline:
    def __init__(self) -> None:
        self.now_us = 0
        self.horizon_us = 0  # `spend` need look no further until this time
        self.stopped = True
        self.reboot = False  # whether the stop was a reset
        self.watchdog_us = NEVER_US
        self.watchdog_bit = False
        self.pause_us = 0  # when the firmware must hand back to `caller`
        self.caller: greenlet = getcurrent()
        self._events: list[tuple[int, int, Callable[[], None]]] = []
        self._order = itertools.count()

    def schedule(self, after_us: int, event: Callable[[], None]) -> None:
        heapq.heappush(self._events, (self.now_us + after_us, next(self._order), event))
        self.horizon_us = -1

    def spend(self, time_us: int, until: Callable[[], object] | None = None) -> None:
        """Let time pass for the firmware, or less of it if `until` comes true first."""
        end_us = self.now_us + time_us
        while end_us >= self.horizon_us:
            self.check_power()
            self.now_us = max(self.now_us, self.horizon_us)
            events = self._events
            if events and events[0][0] <= self.now_us:
                heapq.heappop(events)[2]()
            elif self.now_us >= self.watchdog_us:
                self.watchdog_bit = True
                self.stop(reboot=True)
            elif self.now_us >= self.pause_us:
                self.caller.switch()
            self.check_power()
            self.horizon_us = min(
                events[0][0] if events else NEVER_US, self.watchdog_us, self.pause_us
            )
            if until and until():
                return
        self.now_us = end_us

    def step(self, end_us: int) -> bool:
        """With no firmware running: go to the next event, or to `end_us` and return False."""
        if not self._events or self._events[0][0] > end_us:
            self.now_us = end_us
            return False
        self.now_us, _, event = heapq.heappop(self._events)
        event()
        return True

    def start(self) -> None:
        self.stopped = self.reboot = False
        self.watchdog_us = NEVER_US
        self.horizon_us = -1

    def stop(self, reboot: bool) -> None:
        """The firmware's next touch of any hardware raises Stopped."""
        self.stopped = True
        self.reboot = reboot
        self.horizon_us = -1

    def check_power(self) -> None:
        if self.stopped:
            raise Stopped
