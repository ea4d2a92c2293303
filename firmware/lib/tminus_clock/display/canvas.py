"""Writes into a pad's frame buffer, and sends only what came out different.

It leaves little garbage, because a collection would hold up a change of phase for 27 ms.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DARK, _LIT = bytes(128), b"\xff" * 128


def invert(strip: "bytes | memoryview") -> bytes:
    size = len(strip)
    return (int.from_bytes(strip, "little") ^ ((1 << 8 * size) - 1)).to_bytes(size, "little")


def margin(widget: "Any", spare: int) -> int:
    """The blank columns on the left. In a lit box, one at each end keeps letters whole."""
    align = widget.align
    return 1 + (spare - 2) * align // 2 if widget.invert and spare > 1 else spare * align // 2


class Canvas:
    """One pad at a time: `begin`, any number of `put` and `mark`, then `finish`."""

    def __init__(self, displays: "Any") -> None:
        self._displays = displays
        self._line = memoryview(bytearray(128))  # a row of a box is put together here
        self._lefts = bytearray(8)  # what has changed in each row; nothing, if its right is 0
        self._rights = bytearray(8)
        self._top = self._bottom = self._left = self._right = 0  # the window not yet sent
        self.begin(0)

    def begin(self, pad: int) -> None:
        self._pad = pad
        self.buffer = self._displays.buffer(pad)

    def put(self, widget: "Any", strips: "tuple | list", compare: bool = True) -> None:
        """Fill a widget's box from the top, a strip to a row. Given no strips, it goes dark.

        What falls off the screen is dropped. Without `compare`, a row that differs is sent whole.
        """
        line, row, x, width = self._line, widget.row, widget.x, widget.width
        new = line[: width if x + width <= 128 else 128 - x]
        lit, lefts, rights = strips and widget.invert, self._lefts, self._rights
        for index in range(widget.rows if row + widget.rows <= 8 else 8 - row):
            line[:] = _LIT if lit else _DARK
            if index < len(strips):
                strip = strips[index]
                left = margin(widget, width - len(strip))
                line[left : left + len(strip)] = invert(strip) if lit else strip
            left, right = x, x + len(new)
            old = self.buffer[row * 128 + left : row * 128 + right]
            if old != new:
                if compare and not lefts[row] <= left < right <= rights[row]:  # or it goes anyway
                    # As long numbers, the two are compared in C: a column that stays comes out 0.
                    changes = int.from_bytes(old, "little") ^ int.from_bytes(new, "little")
                    columns = changes.to_bytes(right - x, "little").rstrip(b"\0")
                    right = x + len(columns)
                    left = right - len(columns.lstrip(b"\0"))
                old[:] = new
                if left < lefts[row] or not rights[row]:
                    lefts[row] = left
                if right > rights[row]:
                    rights[row] = right
            row += 1

    def mark(self, top: int, bottom: int, left: int, right: int) -> None:
        """Have a window of the buffer sent, as one with the last if it continues that down."""
        if top != self._bottom or not top or left != self._left or right != self._right:
            if self._bottom:
                rows = self._bottom - self._top
                self._displays.send(self._pad, self._top, rows, self._left, self._right)
            self._top = top
            self._left = left
            self._right = right
        self._bottom = bottom

    def finish(self) -> None:
        rights = self._rights
        for row in range(8):
            if not rights[row]:
                continue
            left, right, rights[row] = self._lefts[row], rights[row], 0
            if row and row == self._bottom:
                # Widen both to match, if that costs less than the 32 bytes' time of a new window.
                wide_left, wide_right = min(left, self._left), max(right, self._right)
                width = wide_right - wide_left
                extra = (width - self._right + self._left) * (row - self._top)
                if extra + width - right + left <= 32:
                    left = self._left = wide_left
                    right = self._right = wide_right
            self.mark(row, row + 1, left, right)
        self.mark(0, 0, 0, 0)  # an empty window, to send the last one
