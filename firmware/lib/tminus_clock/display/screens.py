"""Keeps each pad's screen showing its latest view, and its clocks ticking."""

from tminus_board.pins import PADS

from .canvas import Canvas
from .readout import Readout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Screens:
    """The buffers must start blank, and nothing else may write to them.

    If `waiting` is given, a tick stops between pads once it returns True, so that a press is
    answered first. The rest are then due at once.
    """

    def __init__(self, displays: "Any", waiting: "Callable[[], bool] | None" = None) -> None:
        self._canvas = Canvas(displays)
        self._waiting = waiting
        self._views: list[tuple] = [()] * PADS
        self._readouts: list[dict] = [{} for _ in range(PADS)]  # by shape
        self._ticking: list[list] = [[] for _ in range(PADS)]  # in the view's order
        self._pad_due_ms: list[int | None] = [None] * PADS
        self._due_ms: int | None = None

    def show(self, pad: int, view: tuple, at_ms: int) -> None:
        """Paint and send what differs from the last view. Its times are those at `at_ms`."""
        canvas, shown, kept = self._canvas, self._views[pad], self._readouts[pad]
        canvas.begin(pad)
        readouts, ticking, painted, fresh = {}, [], [], []
        for widget in view:
            if not widget[0]:
                shape = widget[:8]
                readout = kept.pop(shape, None)
                if readout:
                    readout.set(widget, at_ms)
                    readout.draw(canvas, at_ms)
                else:
                    readout = Readout(shape)
                    readout.set(widget, at_ms)
                    fresh.append(readout)
                readouts[shape] = readout
                if widget[9]:
                    ticking.append(readout)
            elif widget not in shown:
                painted.append(widget)

        # Whatever went is cleared, unless a newcomer fills the very same box.
        boxes = [widget[1:5] for widget in painted]
        for widget in shown:
            if widget[0] and widget not in view and widget[1:5] not in boxes:
                self._clear(widget)
        for shape in kept:
            self._clear(shape)

        for widget in painted:
            canvas.put(widget[1], widget[3], widget[0](widget))
        for readout in fresh:
            readout.draw(canvas, at_ms)
        canvas.finish()
        self._views[pad], self._readouts[pad], self._ticking[pad] = view, readouts, ticking
        self._pad_due_ms[pad] = min([readout.due_ms for readout in ticking]) if ticking else None
        self._find_due()

    def tick(self, now_ms: int) -> None:
        if self._due_ms is None or now_ms < self._due_ms:
            return
        canvas = self._canvas
        for pad in range(PADS):
            due_ms = self._pad_due_ms[pad]
            if due_ms is None or now_ms < due_ms:
                continue
            canvas.begin(pad)
            due_ms = now_ms + 1000
            for readout in self._ticking[pad]:
                if readout.due_ms <= now_ms:
                    readout.draw(canvas, now_ms)
                if readout.due_ms < due_ms:
                    due_ms = readout.due_ms
            canvas.finish()
            self._pad_due_ms[pad] = due_ms
            if self._waiting and self._waiting():
                break
        self._find_due()

    def due_in_ms(self, now_ms: int) -> int:
        if self._due_ms is None:
            return 1 << 28
        return self._due_ms - now_ms if self._due_ms > now_ms else 0

    def _clear(self, widget: tuple) -> None:
        self._canvas.put(widget[1], widget[3], (bytes(widget[4]),) * widget[2])

    def _find_due(self) -> None:
        soonest_ms = None
        for due_ms in self._pad_due_ms:
            if due_ms is not None and (soonest_ms is None or due_ms < soonest_ms):
                soonest_ms = due_ms
        self._due_ms = soonest_ms
