"""Writes into a pad's frame buffer, and sends only what came out different."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Opening a window takes as long as sending this many bytes, so smaller gaps are sent through.
_WINDOW_COST = 32
_GAP = bytes(_WINDOW_COST)


class Canvas:
    """One pad at a time: `begin`, any number of `put` and `mark`, then `finish`."""

    def __init__(self, displays: "Any") -> None:
        self._displays = displays
        self._pad = 0
        self.buffer = displays.buffer(0)
        self._before: dict[int, int] = {}  # each row touched, as it was, as one long number
        self._top = self._bottom = self._left = self._right = 0  # the window not yet sent

    def begin(self, pad: int) -> None:
        self._pad = pad
        self.buffer = self._displays.buffer(pad)

    def put(self, row: int, x: int, strips: "Any") -> None:
        """Write strips from this row down. What falls off the screen is dropped."""
        buffer, before = self.buffer, self._before
        for strip in strips:
            if 0 <= row < 8 and 0 <= x < 128:
                start = row << 7
                if row not in before:
                    before[row] = int.from_bytes(buffer[start : start + 128], "big")
                if x + len(strip) > 128:
                    strip = strip[: 128 - x]
                start += x
                buffer[start : start + len(strip)] = strip
            row += 1

    def mark(self, top: int, bottom: int, left: int, right: int) -> None:
        """Have this window sent, as one with the last if that is quicker."""
        if self._bottom:
            all_top, all_bottom = min(top, self._top), max(bottom, self._bottom)
            all_left, all_right = min(left, self._left), max(right, self._right)
            apart = (bottom - top) * (right - left) + (self._bottom - self._top) * (
                self._right - self._left
            )
            if (all_bottom - all_top) * (all_right - all_left) <= apart + _WINDOW_COST:
                top, bottom, left, right = all_top, all_bottom, all_left, all_right
            else:
                self._send()
        self._top = top
        self._bottom = bottom
        self._left = left
        self._right = right

    def finish(self) -> None:
        before = self._before
        if before:
            for row in sorted(before):
                after = int.from_bytes(self.buffer[row << 7 : row + 1 << 7], "big")
                self._mark_changes(row, (after ^ before[row]).to_bytes(128, "big"))
            before.clear()
        if self._bottom:
            self._send()

    def _mark_changes(self, row: int, changes: bytes) -> None:
        changes = changes.rstrip(b"\0")
        end = len(changes)
        while changes:
            changes = changes.lstrip(b"\0")
            left = end - len(changes)
            length = changes.find(_GAP)
            if length < 0:
                length = len(changes)
            self.mark(row, row + 1, left, left + length)
            changes = changes[length:]

    def _send(self) -> None:
        rows, self._bottom = self._bottom - self._top, 0
        self._displays.send(self._pad, self._top, rows, self._left, self._right)
