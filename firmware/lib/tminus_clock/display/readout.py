"""A time on a screen, which redraws only the digits that change.

A font is a module in fonts/. Each of its ROWS holds the characters from "-" to ":" side by side,
and EDGES says where each begins.
"""

from .paint import invert, margin, place
from .text import clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .canvas import Canvas

# Largest first: the name and rows, then the widths of a digit, a colon and the gap. With these, a
# font that would not fit is passed over without being loaded.
FONTS = (
    ("digits6", 6, 26, 7, 4),
    ("digits6_narrow", 6, 19, 5, 3),
    ("digits5", 5, 23, 6, 4),
    ("digits5_narrow", 5, 19, 5, 3),
    ("digits4", 4, 13, 4, 2),
    ("digits4_narrow", 4, 11, 3, 2),
    ("digits3", 3, 11, 3, 2),
    ("digits2", 2, 7, 2, 2),
    ("digits1", 1, 5, 1, 1),
)

_loaded: "dict[str, Any]" = {}


def load_font(name: str, thin: bool) -> "Any":
    if thin:
        name += "_thin"
    if name not in _loaded:
        _loaded[name] = __import__("tminus_clock.display.fonts." + name, None, None, ("ROWS",))
    return _loaded[name]


def frost(strip: bytes) -> bytes:
    """How large frozen digits look: every other line is dark. Smaller ones go thin."""
    size = len(strip)
    lines = int.from_bytes(b"\x55" * size, "little")
    return (int.from_bytes(strip, "little") & lines).to_bytes(size, "little")


class Readout:
    """Shows `widget`, whose time was right at `at_ms`. `due_ms` counts only if it is ticking."""

    def __init__(self, widget: tuple, at_ms: int) -> None:
        self.widget = widget
        self.at_ms = at_ms
        self.due_ms = 0
        self._text = bytearray()
        self._font: "Any" = None  # None unless its digits can be redrawn one by one
        self._end = 0  # in the buffer: where the last digit's top strip ends
        self._steady = False  # clear of zero and of tenths, so the last digit simply counts

    def tick(self, canvas: "Canvas", now_ms: int) -> None:
        """As `draw`, with a short cut for the nine seconds in ten when only one digit moves."""
        code = self._text[-1] + self.widget[9]
        if self._steady and 48 <= code <= 57 and now_ms < self.due_ms + 1000 and self._font:
            self.due_ms += 1000
            self._text[-1] = code
            self._draw_tail(canvas, len(self._text) - 1)
        else:
            self.draw(canvas, now_ms)

    def draw(self, canvas: "Canvas", now_ms: int) -> None:
        time_ms, rate, tenths, up = self.widget[8:]
        time_ms += rate * (now_ms - self.at_ms)
        step_ms = 1000
        rounded_ms = time_ms if up else time_ms + 999
        seconds = rounded_ms // 1000
        self._steady = seconds >= 30
        text = b""
        if tenths and 0 <= seconds <= 20:
            step_ms = 100
            rounded_ms = time_ms if up else time_ms + 99
            if rounded_ms < 20_000:
                text = b"%d.%d" % divmod(max(0, rounded_ms // 100), 10)
        into_ms = rounded_ms % step_ms
        self.due_ms = now_ms + (into_ms + 1 if rate < 0 else step_ms - into_ms)
        text = text or _write(seconds)
        shown = self._text
        if shown == text:
            return
        self._text = bytearray(text)
        first = _first_change(shown, text) if self._font else -1
        if first < 0:
            self._draw_whole(canvas, text)
        else:
            self._draw_tail(canvas, first)

    def _draw_tail(self, canvas: "Canvas", first: int) -> None:
        """Redraw the characters from this one on, straight into the buffer."""
        font, buffer, inverted = self._font, canvas.buffer, self.widget[6]
        edges = font.EDGES
        end = self._end
        index = len(self._text)
        while index > first:
            index -= 1
            left = edges[self._text[index] - 45]
            right = edges[self._text[index] - 44]
            at = end
            for row in font.ROWS:
                strip = row[left:right]
                buffer[at - right + left : at] = invert(strip) if inverted else strip
                at += 128
            end -= right - left + font.GAP
        top = (self._end - 1) >> 7
        canvas.mark(top, top + len(font.ROWS), end + font.GAP - top * 128, self._end - top * 128)

    def _draw_whole(self, canvas: "Canvas", text: bytes) -> None:
        _, top, rows, x, width, align, inverted, frozen = self.widget[:8]
        font = _choose_font(text, rows, width, frozen)
        spans = [(font.EDGES[code - 45], font.EDGES[code - 44]) for code in text]
        gap = bytes(font.GAP)
        above = (rows - len(font.ROWS)) // 2
        frosted = frozen and len(font.ROWS) > 2
        self._font = font if top >= 0 and top + rows <= 8 and 0 <= x <= 128 - width else None
        for index in range(rows):
            strip = b""
            if 0 <= index - above < len(font.ROWS):
                row = font.ROWS[index - above]
                strip = gap.join([row[left:right] for left, right in spans])
                spare = width - len(strip)
                self._end = (top + above) * 128 + x + margin(spare, align, inverted) + len(strip)
                if spare < 0 or frosted:
                    strip = frost(strip) if frosted else clip(strip, width)
                    self._font = None
            canvas.put(top + index, x, place(strip, width, align, inverted))


def _first_change(shown: bytearray, text: bytes) -> int:
    """Where two times first differ, or -1 if their digits are not in the same places."""
    # Times of one length can differ in layout only by a sign in front, or a point for tenths.
    if len(text) != len(shown) or (text[0] == 45) != (shown[0] == 45):
        return -1
    if (text[-2] == 46) != (shown[-2] == 46):
        return -1
    first = 0
    while text[first] == shown[first]:
        first += 1
    return first


def _choose_font(text: bytes, size: int, width: int, frozen: bool) -> "Any":
    marks = text.count(b":") + text.count(b".")
    figures = len(text) - marks  # a minus sign counts as one
    for name, rows, digit_px, mark_px, gap_px in FONTS:
        if (
            rows <= size
            and figures * digit_px + marks * mark_px + (len(text) - 1) * gap_px <= width
        ):
            return load_font(name, frozen and rows <= 2)
    return load_font("digits1", True)


def _write(seconds: int) -> bytes:
    if seconds < 0:
        return b"-" + _write(-seconds)
    if seconds < 3600:
        return b"%d:%02d" % (seconds // 60, seconds % 60)
    return b"%d:%02d:%02d" % (seconds // 3600, seconds // 60 % 60, seconds % 60)
