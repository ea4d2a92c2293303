"""The real-time loop.

It has no tick. Each pass does what is due, most urgent first, then sleeps until the next thing is
due, a button moves or the host sends a byte. Presses are taken in the order of their timestamps,
with the game brought up to each, so a slow pass delays a screen but never changes a clock.

Times are milliseconds since power-on. Only this file sees the board's ticks, which wrap. A pass in
which nothing changes allocates nothing.
"""

from tminus_rules import BadInput

from .parts import Parts
from .ui.gestures import Gestures

_LONGEST_SLEEP_MS = 1000  # the watchdog and the slow checks need no timers of their own
_CHORE_MS = 60  # this near a change of digits, chores wait until just after it


class Loop:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._board = parts.board
        self._gestures = Gestures(parts.controls)
        self._ticks = self._board.ticks_ms()
        self._now_ms = parts.now.ms

    def run(self) -> None:
        parts = self._parts
        while True:
            sleep_ms = self.step(self.catch_up())  # not within it: presses go deep
            if sleep_ms > 0 and parts.modes.asleep and parts.health.battery_mv:
                if self._board.doze(sleep_ms):
                    parts.now.active_ms = self.read_time()
            elif sleep_ms > 0:
                self._board.wait(sleep_ms)
            elif parts.modes.jobs:
                parts.memory.make_room()
                before = id(parts.modes.top())
                try:
                    parts.modes.jobs.pop(0)()
                except BadInput as error:
                    parts.memory.make_room()  # the job's code is still loaded
                    parts.menus().warn("Not done", str(error), "refusal")
                parts.memory.tidy()
                parts.modes.refresh()
                if id(parts.modes.top()) != before:
                    parts.modes.unseen_ms = max(parts.modes.unseen_ms, self.read_time())

    def step(self, now_ms: int) -> int:
        """The rest of a pass. Returns how long the next may wait."""
        # Kept small: MicroPython puts a larger function's frame on the heap.
        parts, board = self._parts, self._board
        board.watchdog.feed()
        if parts.link.comes_first(parts.modes.stale):
            parts.link.service(now_ms)
            return 0
        if self._has_job(now_ms):
            return 0
        parts.sounds.service(now_ms)
        if parts.views.draw_one():
            parts.memory.untidy = True
            return 0
        ticked = parts.views.screens.tick(now_ms)
        if ticked:
            parts.memory.untidy = True
        if board.buttons.waiting():
            return 0
        sleep_ms = min(parts.notices.expire(now_ms), parts.views.blink(now_ms))
        parts.link.service(now_ms)
        if ticked or parts.views.screens.due_in_ms(now_ms) > _CHORE_MS:
            sleep_ms = min(sleep_ms, self._do_chores(now_ms))
        if parts.modes.stale or self._has_job(now_ms):
            return 0
        sleep_ms = min(sleep_ms, self._due_in_ms(now_ms)) - self.read_time() + now_ms
        return min(sleep_ms, board.buttons.due_in_ms())

    def _has_job(self, now_ms: int) -> bool:
        parts, modes = self._parts, self._parts.modes
        if modes.top() is None and not (modes.jobs or parts.link.holds_the_boot(now_ms)):
            modes.soon(parts.menus().open_home)
        return bool(modes.jobs)

    def _do_chores(self, now_ms: int) -> int:
        """The work that can stall the clock. Returns how long until there is more."""
        parts, buttons = self._parts, self._board.buttons
        parts.health.service(now_ms)
        parts.lighting.service(now_ms, parts.health.flat, parts.link.has_host())
        sleep_ms = self._board.displays.due_in_ms()
        journal, game = parts.play.journal, parts.modes.game
        if journal and game and not buttons.waiting():
            journal.service(now_ms, game.quiet(), parts.memory.roomy)
            sleep_ms = min(sleep_ms, journal.due_in_ms(now_ms))
        if parts.sounds.due_in_ms(now_ms) > _CHORE_MS and not buttons.waiting():
            parts.memory.service(now_ms, parts.link.working(), game.ahead if game else ())
        return sleep_ms

    def _due_in_ms(self, now_ms: int) -> int:
        parts = self._parts
        return min(
            parts.modes.due_ms() - now_ms,
            parts.views.screens.due_in_ms(now_ms),
            parts.sounds.due_in_ms(now_ms),
            self._gestures.due_in_ms(now_ms),
            parts.link.due_in_ms(now_ms),
            _LONGEST_SLEEP_MS,
        )

    def catch_up(self) -> int:
        """Take every press up to now, and return the time that the game has reached.

        The time is read first, so that the game never runs past a press that is still queued.
        """
        now_ms = self.read_time()
        buttons, now, jobs = self._board.buttons, self._parts.now, self._parts.modes.jobs
        pressed_ms = now.pressed_ms
        while not jobs and buttons.poll():
            self._advance(now_ms + self._board.ticks_diff(buttons.at, self._ticks))
            if buttons.down:
                self._gestures.contact(buttons.pad, buttons.button, now.ms)
            else:
                self._gestures.release(buttons.pad, buttons.button)
        if now.pressed_ms == pressed_ms and not jobs:
            self._advance(now_ms)  # after a press, this can wait for its screen
            if self._parts.link.pads:
                self._parts.link.pads.take_press()
        return now.ms

    def _advance(self, to_ms: int) -> None:
        play, now, gestures = self._parts.play, self._parts.now, self._gestures
        while gestures.due_in_ms(now.ms) <= to_ms - now.ms:
            play.advance(now.ms + gestures.due_in_ms(now.ms))
            gestures.ripen(now.ms)
        play.advance(to_ms)

    def read_time(self) -> int:
        ticks = self._board.ticks_ms()
        self._now_ms += self._board.ticks_diff(ticks, self._ticks)
        self._ticks = ticks
        return self._now_ms
