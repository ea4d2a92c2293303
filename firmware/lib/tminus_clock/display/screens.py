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
        self._readouts: list[list] = [[] for _ in range(PADS)]
        self._pad_due_ms = [0] * PADS  # 0 for never, since no tick is due at time 0
        self._due_ms = 0

    def show(self, pad: int, view: tuple, at_ms: int) -> None:
        """Paint and send what differs from the last view. Its times are those at `at_ms`."""
        canvas, shown, unused = self._canvas, self._views[pad], self._readouts[pad]
        canvas.begin(pad)
        readouts, painted, boxes = [], [], []
        for widget in view:
            if not widget[0]:
                for readout in unused:
                    if readout.widget[:8] == widget[:8]:  # all but the time
                        unused.remove(readout)
                        readout.widget = widget
                        readout.at_ms = at_ms
                        break
                else:
                    readout = Readout(widget, at_ms)
                    boxes.append(widget[1:5])
                readouts.append(readout)
            elif widget not in shown:
                painted.append(widget)
                boxes.append(widget[1:5])

        # Whatever went is cleared, unless a newcomer fills the very same box.
        for widget in shown:
            if widget[0] and widget not in view and widget[1:5] not in boxes:
                self._clear(widget)
        for readout in unused:
            if readout.widget[1:5] not in boxes:
                self._clear(readout.widget)

        for widget in painted:
            row = widget[1]
            for strip in widget[0](widget):
                canvas.put(row, widget[3], strip)
                row += 1
        due_ms = 0
        for readout in readouts:
            readout.draw(canvas, at_ms)
            if readout.widget[9] and not 0 < due_ms < readout.due_ms:
                due_ms = readout.due_ms
        canvas.finish()
        self._views[pad] = view
        self._readouts[pad] = readouts
        self._pad_due_ms[pad] = due_ms
        self._find_due()

    def tick(self, now_ms: int) -> None:
        # Kept small: MicroPython puts a larger function's frame on the heap.
        if 0 < self._due_ms <= now_ms:
            self._tick(now_ms)

    def due_in_ms(self, now_ms: int) -> int:
        if not self._due_ms:
            return 1 << 28
        return self._due_ms - now_ms if self._due_ms > now_ms else 0

    def _tick(self, now_ms: int) -> None:
        canvas = self._canvas
        for pad in range(PADS):
            if not 0 < self._pad_due_ms[pad] <= now_ms:
                continue
            canvas.begin(pad)
            due_ms = now_ms + 1000
            for readout in self._readouts[pad]:
                if readout.widget[9]:
                    if readout.due_ms <= now_ms:
                        readout.tick(canvas, now_ms)
                    if readout.due_ms < due_ms:
                        due_ms = readout.due_ms
            canvas.finish()
            self._pad_due_ms[pad] = due_ms
            if self._waiting and self._waiting():
                break
        self._find_due()

    def _clear(self, widget: tuple) -> None:
        for row in range(widget[1], widget[1] + widget[2]):
            self._canvas.put(row, widget[3], bytes(widget[4]))

    def _find_due(self) -> None:
        soonest_ms = 0
        for due_ms in self._pad_due_ms:
            if due_ms and not 0 < soonest_ms < due_ms:
                soonest_ms = due_ms
        self._due_ms = soonest_ms
