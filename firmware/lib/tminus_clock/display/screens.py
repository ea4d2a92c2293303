"""Keeps each pad's screen showing its latest view, and its clocks ticking."""

from tminus_board.pins import PADS

from .. import NEVER_MS
from .canvas import Canvas
from .readout import Readout
from .widgets import LIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# A widget's fields: its painter and box, then its content. Digits have their style, then a time.
_CONTENT, _TIME = 5, 8


class Screens:
    """The buffers must start blank, and nothing else may write to them.

    A tick stops between pads once `waiting` returns True, so that a press is answered first. The
    rest are then due at once.
    """

    def __init__(self, displays: "Any", waiting: "Callable[[], bool]" = bool) -> None:
        self._displays = displays
        self._canvas = Canvas(displays)
        self._waiting = waiting
        self.shown: list[tuple] = [()] * PADS
        self._readouts: list[dict[int, Readout]] = [{} for _ in range(PADS)]  # by `_box`
        self._due_ms = [NEVER_MS] * PADS

    def show(self, pad: int, view: tuple, at_ms: int) -> None:
        """Paint and send what differs from the last view. Its times are those at `at_ms`."""
        canvas, shown, readouts = self._canvas, self.shown[pad], self._readouts[pad]
        lit = LIT in view
        if lit != (LIT in shown):
            self._displays.invert(pad, lit)
        canvas.begin(pad)
        # Most widgets keep their place in a view, so only the rest need be searched among.
        came, went = [], []
        for old, new in zip(shown, view):
            if not new[0] and old[:_TIME] == new[:_TIME]:  # it has no painter, so it is digits
                readouts[_box(new)].follow(canvas, new, at_ms)
            elif old == new:
                continue
            elif new[0] and old[:_CONTENT] == new[:_CONTENT]:
                canvas.put(new, new[0](new))
            else:
                came.append(new)
                went.append(old)
        if came or len(view) != len(shown):
            went.extend(shown[len(view) :])
            came.extend(view[len(shown) :])
            self._replace(readouts, went, came, at_ms)
        self.shown[pad] = view
        self._finish(pad, at_ms)

    def _replace(self, readouts: dict, went: list, came: list, at_ms: int) -> None:
        canvas, boxes = self._canvas, {_box(new): new for new in came}
        for old in went:
            new = boxes.get(_box(old))
            if not new:  # otherwise the newcomer fills it
                canvas.put(old, (), False)
            if not old.paint and not (new and old[:_TIME] == new[:_TIME]):
                del readouts[_box(old)]
        for new in came:
            if new.paint:
                if new not in went:
                    canvas.put(new, new.paint(new))
            elif _box(new) in readouts:
                readouts[_box(new)].follow(canvas, new, at_ms)
            else:
                readouts[_box(new)] = Readout(canvas, new, at_ms)

    def tick(self, now_ms: int) -> bool:
        """Bring the running clocks up to date. False if none was due."""
        # Kept small: MicroPython puts a larger function's frame on the heap.
        if self.due_in_ms(now_ms):
            return False
        self._tick(now_ms)
        return True

    def due_in_ms(self, now_ms: int) -> int:
        return max(0, min(self._due_ms) - now_ms)

    def _tick(self, now_ms: int) -> None:
        for pad, readouts in enumerate(self._readouts):
            if self._due_ms[pad] <= now_ms:
                self._canvas.begin(pad)
                for box in sorted(readouts):
                    if readouts[box].due_ms <= now_ms:
                        readouts[box].tick(self._canvas, now_ms)
                self._finish(pad, now_ms)
                if self._waiting():
                    break

    def _finish(self, pad: int, now_ms: int) -> None:
        self._canvas.finish()
        due_ms = now_ms + NEVER_MS
        for readout in self._readouts[pad].values():
            if readout.due_ms < due_ms:
                due_ms = readout.due_ms
        self._due_ms[pad] = due_ms


def _box(widget: "Any") -> int:
    """In this order, the digits of clocks that stand in a column are sent as one window."""
    return widget.x << 16 | widget.row << 12 | widget.rows << 8 | widget.width
