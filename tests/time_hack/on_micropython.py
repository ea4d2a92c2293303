"""Runs on MicroPython: the clock fills a timeline, plays on it, and resumes it.

Arguments: the compiled firmware's lib folder, a folder for the flash, and for the first evening
a number of events.
The board is a stand-in with frame buffers and no bus.
"""

import gc
import sys

sys.path.insert(0, sys.argv[1])

from tminus_board.pins import GM, GO, NO, PADS, PAUSE, PLUS, STAKE, UNDO, YES
from tminus_clock.parts import Parts
from tminus_clock.settings import Settings
from tminus_clock.storage import catalogue
from tminus_clock.storage.store import Store


class Board:
    """Stands for its own parts too. What it does not define does nothing."""

    def __init__(self):
        self.displays = self.buttons = self.buzzer = self.watchdog = self
        self._frames = [memoryview(bytearray(1024)) for _ in range(PADS)]

    def __getattr__(self, name):
        return lambda *args: None

    def buffer(self, pad):
        return self._frames[pad]

    def present(self, pad):
        return pad <= 3

    def entropy(self, count):
        return bytes(count)


def power_on():
    store = Store(sys.argv[2])
    settings = Settings(store)
    settings.apply(settings.read())
    return Parts(Board(), store, settings)


def settle(clock):
    """What the loop does after a press."""
    while clock.modes.jobs:
        clock.modes.jobs.pop(0)()
        clock.modes.refresh()
    clock.play.advance(clock.now.ms + 600)
    while clock.views.draw_one():
        pass
    while not clock.play.journal.due_in_ms(clock.now.ms):
        clock.play.journal.service(clock.now.ms, True)
    clock.play.journal.service(clock.now.ms, True)


def press(clock, pad, *buttons):
    for button in buttons:
        clock.controls.press(pad, button, False)
        settle(clock)


def first_evening(events):
    clock = power_on()
    clock.api.start("time-hack", 3, {}, (("birth", "", "Ada", 1950), ("lifespan", 80), ("begin",)))
    settle(clock)
    for number in range(events - 3):
        text = (f"Event number {number}, and then words " + "to fill it " * 3)[:48]
        assert clock.play.act(GM, ("event", "year", text, 1800 + number * 7 % 300))
        settle(clock)
    press(clock, GM, PAUSE, YES, YES, PLUS, YES)  # the last event, from the menu
    press(clock, 1, STAKE, STAKE, GO)  # a jump
    press(clock, GM, NO, YES, YES)  # its anomaly
    press(clock, GM, PAUSE, PLUS, YES, PAUSE, PLUS, NO, NO)  # the whole timeline
    press(clock, 2, GO)
    press(clock, GM, UNDO, UNDO)
    clock.play.journal.flush()


def second_evening():
    clock = power_on()
    clock.menus().open_saved(catalogue.last_played(clock.store))
    press(clock, GM, YES)
    press(clock, 3, PLUS, GO)
    state = clock.play.session.state
    gc.collect()
    print(len(state.timeline.order), state.anomalies, sum(state.jumped), gc.mem_alloc())


if sys.argv[3:]:
    first_evening(int(sys.argv[3]))
else:
    second_evening()
