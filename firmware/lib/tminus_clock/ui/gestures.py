"""Turns contacts and releases into presses: at once, on release, held, or repeated."""

from .. import NEVER_MS
from .controls import Controls

HOLD_MS = 600
REPEAT_AFTER_MS = 450
REPEAT_MS = 120


class _Down:
    """A button that is down, and whose press is not finished."""

    def __init__(self, pad: int, button: int, context: object, repeats: bool, due_ms: int) -> None:
        self.pad = pad
        self.button = button
        self.context = context
        self.repeats = repeats
        self.due_ms = due_ms


class Gestures:
    """The caller gives events in time order, and calls `ripen` when `due_ms` comes between them."""

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._down: list[_Down] = []

    def contact(self, pad: int, button: int, now_ms: int) -> None:
        controls = self._controls
        if not controls.accepts(pad, button):
            return
        holds = controls.holds(pad, button)
        if holds or controls.repeats(pad, button):
            due_ms = now_ms + (HOLD_MS if holds else REPEAT_AFTER_MS)
            self._down.append(_Down(pad, button, controls.context(), not holds, due_ms))
        if not holds:
            controls.press(pad, button, False)

    def release(self, pad: int, button: int) -> None:
        for down in self._down:
            if down.pad == pad and down.button == button:
                self._down.remove(down)
                if not down.repeats and self._stands(down):
                    self._controls.press(pad, button, False)
                return

    def due_in_ms(self, now_ms: int) -> int:
        soonest_ms = NEVER_MS
        for down in self._down:
            soonest_ms = min(soonest_ms, down.due_ms - now_ms)
        return max(0, soonest_ms)

    def ripen(self, now_ms: int) -> None:
        """Finish one hold, or make one repeat, whose time has come."""
        for down in self._down:
            if down.due_ms <= now_ms:
                down.due_ms = now_ms + REPEAT_MS
                stands = self._stands(down)
                if not (stands and down.repeats):
                    self._down.remove(down)
                if stands:
                    self._controls.press(down.pad, down.button, not down.repeats)
                return

    def _stands(self, down: _Down) -> bool:
        """A press belongs to the state in which it began."""
        return down.context == self._controls.context()
