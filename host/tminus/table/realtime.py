"""A simulated Pico that keeps up with the wall clock, and whose buttons people can press."""

import time
import traceback
import zlib
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tminus.sim import Flash, SimPico
from tminus.terminal import err, plain
from tminus_board.pins import GM, PADS, UNDO
from tminus_clock.controls import UNDO_WINDOW_MS

Button = tuple[int, int]  # pad, button

MODEL = "Virtual table with RP2040"  # `flash` and `doctor` know the table by this
ASLEEP_S = 2.0  # a longer stop, not spent computing or saving, means that the computer slept
_SLOWEST_DISK_S = 15.0  # a write that seems to take longer has been slept through
_EDGE_GAP_MS = 30  # a click can be quicker than any switch, and debouncing would lose the next
_SLICE_MS = 250
_BUSY_S = 0.05  # the longest that one `advance` keeps the page and the link waiting
_CTRL_C = b"\r\x03\x03"


class Instant(NamedTuple):
    """Seconds by three clocks. The steady one stops during sleep on most systems."""

    steady: float
    wall: float
    cpu: float


def _now() -> Instant:
    return Instant(time.monotonic(), time.time(), time.process_time())


class RealTimePico:
    """Time passes in `advance`, `speed` times as fast as real time.

    The firmware times holds, repeats and the second UNDO on the same ticks as the game. So while
    a button is down, or UNDO waits to be pressed again, the Pico runs at real time.
    """

    def __init__(self, folder: Path, speed: float, now: Callable[[], Instant] = _now) -> None:
        # The seed gives the board its id, which must outlast this run. The dice must not.
        seed = zlib.crc32(bytes(folder.resolve()))
        self.pico = SimPico(Flash(folder=folder), range(PADS), seed=seed, timed=False, model=MODEL)
        self.pico.random.seed()
        self.speed = speed
        self._now = now
        self._then = now()
        self._waited_s = self._owed_ms = 0.0
        self._holders: dict[Button, set[object]] = defaultdict(set)
        self._edge_ms: dict[Button, int] = {}
        self._undo_until_ms = self._slow_until_ms = 0
        self.pico.power_on()

    @property
    def powered(self) -> bool:
        return self.pico.state != "off"

    def down(self) -> list[Button]:
        return sorted(button for button, holders in self._holders.items() if holders)

    def advance(self) -> None:
        then, now = self._then, self._now()
        self._then = now
        passed_s = now.steady - then.steady
        saving_s = min(self.pico.flash.waited_s - self._waited_s, _SLOWEST_DISK_S)
        self._waited_s = self.pico.flash.waited_s
        if max(passed_s, now.wall - then.wall) - (now.cpu - then.cpu) - saving_s > ASLEEP_S:
            self._wake()
            return
        by_hand = self.down() or self.pico.now_ms < max(self._undo_until_ms, self._slow_until_ms)
        speed = 1 if by_hand else self.speed
        self._owed_ms += passed_s * 1000 * speed
        while self._owed_ms > 0:
            slice_ms = min(self._owed_ms, _SLICE_MS)
            self._owed_ms -= slice_ms
            self.pico.run(slice_ms)
            if speed > 1 and self._now().steady - now.steady > _BUSY_S:
                self._owed_ms = 0  # faster than this computer can go
        if self.pico.state in ("repl", "bootloader"):
            self._leave_prompt()

    def hold(self, holder: object, button: Button, down: bool) -> None:
        """A button stays down while anyone holds it."""
        self.advance()
        holders = self._holders[button]
        was_down = bool(holders)
        (holders.add if down else holders.discard)(holder)
        if bool(holders) == was_down:
            return
        now_ms = self.pico.now_ms
        at_ms = max(now_ms, self._edge_ms.get(button, -_EDGE_GAP_MS) + _EDGE_GAP_MS)
        self._edge_ms[button] = at_ms
        self.pico.set_button(*button, down, after_ms=at_ms - now_ms)
        if down and button[0] == GM:
            asking = button[1] == UNDO and now_ms >= self._undo_until_ms
            self._undo_until_ms = now_ms + UNDO_WINDOW_MS if asking else 0

    def keep_real_time(self, duration_ms: int) -> None:
        self._slow_until_ms = self.pico.now_ms + duration_ms

    def let_go(self, holder: object) -> None:
        for button in self.down():
            self.hold(holder, button, False)

    def switch(self, on: bool) -> None:
        """Switching off is a plain power cut, as on the real clock."""
        self.advance()
        (self.pico.power_on if on else self.pico.power_off)()

    def save_and_stop(self) -> None:
        """Ctrl-C on its serial port makes the firmware pause and save."""
        for _ in range(20):
            if self.pico.state != "running":
                break
            self.pico.port.incoming.clear()
            self.pico.serial_in(_CTRL_C)
            self.pico.run(200)  # after other traffic, it wants some silence first
        self.pico.power_off()
        self.pico.serial_out()

    def _wake(self) -> None:
        """Start afresh, with none of the sleep charged and the game offered back, paused."""
        was_on = self.powered
        self.save_and_stop()
        for button in self.down():
            self._holders[button].clear()
            self.pico.set_button(*button, False)
        if was_on:
            self.pico.power_on()

    def _leave_prompt(self) -> None:
        """There is no REPL to go to. After Ctrl-C it restarts; after a crash it stays off."""
        error, self.pico.error = self.pico.error, None
        self.pico.power_off()
        if isinstance(error, Exception):
            err.print(plain("The firmware stopped:\n" + "".join(traceback.format_exception(error))))
        else:
            self.pico.power_on()
