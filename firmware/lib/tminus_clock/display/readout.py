"""A time on a screen, which redraws only the digits that change.

Each of a font's rows holds the characters from "-" to ":" side by side, and its edges say where
each begins. The small fonts are always loaded, and a large one when it is first needed.
"""

from collections import namedtuple

from .. import NEVER_MS
from .canvas import Canvas, invert, margin
from .fonts.small import DIGITS
from .text import clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .widgets import Digits

_FOLDER = "tminus_clock.display.fonts."
# Largest first: the name and rows, then the widths of a digit, a colon and the gap. With these, a
# font that would not fit is passed over without being loaded.
FONTS = (
    ("digits5", 5, 23, 6, 4),
    ("digits5_narrow", 5, 19, 5, 3),
    ("digits4", 4, 13, 4, 2),
    ("digits4_narrow", 4, 11, 3, 2),
    ("digits3", 3, 11, 3, 2),
    ("digits2", 2, 7, 2, 2),
    ("digits1", 1, 5, 1, 1),
)
_THIN = {"digits1": "digits1_thin", "digits2": "digits2_thin"}

Font = namedtuple("Font", "gap edges rows")

_loaded = {name: Font(*parts) for name, parts in DIGITS.items()}


def load_font(name: str, frozen: bool) -> Font:
    """Small frozen digits have their own thin font. Larger ones are `striped`."""
    name = _THIN.get(name, name) if frozen else name
    if name not in _loaded:
        _loaded[name] = Font(*__import__(_FOLDER + name, None, None, ["FONT"]).FONT)
    return _loaded[name]


def striped(strips: list) -> list:
    """Frozen digits of three rows or more have every other line dark."""
    if len(strips) < 3:
        return strips
    size = len(strips[0])
    mask = int.from_bytes(b"\x55" * size, "little")
    return [(int.from_bytes(strip, "little") & mask).to_bytes(size, "little") for strip in strips]


class Readout:
    """Shows `widget`, whose time was right at `at_ms`, and must next be ticked at `due_ms`."""

    def __init__(self, canvas: Canvas, widget: "Digits", at_ms: int) -> None:
        self.widget = widget
        self.at_ms = at_ms
        self._text = bytearray()
        self._font: "Any" = None  # None unless its digits can be redrawn one by one
        self._top = 0
        self._lefts = bytearray()  # of each character
        self.draw(canvas, at_ms)

    def follow(self, canvas: Canvas, widget: "Digits", at_ms: int) -> None:
        """Take a new time for the same box. Most often it is the one already being counted."""
        old = self.widget
        counted_ms = old.time_ms + old.rate * (at_ms - self.at_ms)
        same = widget.time_ms == counted_ms and widget.rate == old.rate
        if not (same and widget.tenths == old.tenths and widget.up == old.up):
            self.widget = widget
            self.at_ms = at_ms
            self.draw(canvas, at_ms)
        elif at_ms >= self.due_ms:
            self.tick(canvas, at_ms)

    def tick(self, canvas: Canvas, now_ms: int) -> None:
        """As `draw`, with a short cut for the nine seconds in ten when only one digit moves."""
        last = len(self._text) - 1
        code = self._text[last] + self.widget.rate
        if self._steady and 48 <= code <= 57 and now_ms < self.due_ms + 1000 and self._font:
            self.due_ms += 1000
            self._text[last] = code
            self._draw_some(canvas, last, last)
        else:
            self.draw(canvas, now_ms)

    def draw(self, canvas: Canvas, now_ms: int) -> None:
        rate, up = self.widget.rate, self.widget.up
        time_ms = self.widget.time_ms + rate * (now_ms - self.at_ms)
        step_ms = 1000
        rounded_ms = time_ms if up else time_ms + 999
        seconds = rounded_ms // 1000
        self._steady = seconds >= 30 and rate  # clear of zero and tenths, so the last digit counts
        text = b""
        if self.widget.tenths and 0 <= seconds <= 20:
            step_ms = 100
            rounded_ms = time_ms if up else time_ms + 99
            if rounded_ms < 20_000:
                text = b"%d.%d" % divmod(max(0, rounded_ms // 100), 10)
        into_ms = rounded_ms % step_ms
        wait_ms = into_ms + 1 if rate < 0 else step_ms - into_ms
        self.due_ms = now_ms + (wait_ms if rate else NEVER_MS)
        text = text or _write(seconds)
        shown = self._text
        if shown == text:
            return
        self._text = bytearray(text)
        if not (self._font and _same_layout(shown, text)):
            self._draw_whole(canvas, text)
            return
        first, last = 0, len(text) - 1
        while text[first] == shown[first]:
            first += 1
        while text[last] == shown[last]:
            last -= 1
        self._draw_some(canvas, first, last)

    def _draw_some(self, canvas: Canvas, first: int, last: int) -> None:
        """Redraw these characters and those between, straight into the buffer."""
        font, buffer, inverted = self._font, canvas.buffer, self.widget.invert
        for index in range(first, last + 1):
            left = font.edges[self._text[index] - 45]
            right = font.edges[self._text[index] - 44]
            width = right - left
            at = self._top * 128 + self._lefts[index]
            for row in font.rows:
                buffer[at : at + width] = invert(row[left:right]) if inverted else row[left:right]
                at += 128
        canvas.mark(self._top, at >> 7, self._lefts[first], self._lefts[last] + width)

    def _draw_whole(self, canvas: Canvas, text: bytes) -> None:
        widget = self.widget
        font = _choose_font(text, widget.rows, widget.width, widget.frozen)
        edges, gap = font.edges, bytes(font.gap)
        strips = [
            gap.join([row[edges[code - 45] : edges[code - 44]] for code in text])
            for row in font.rows
        ]
        spare, above = widget.width - len(strips[0]), (widget.rows - len(strips)) // 2
        if spare < 0:
            strips = [clip(strips[0], widget.width)]
        canvas.put(widget, [b""] * above + (striped(strips) if widget.frozen else strips), False)
        whole = spare >= 0 and widget.row + widget.rows <= 8 and widget.x + widget.width <= 128
        self._font = font if whole and not widget.frozen else None
        if self._font:
            self._top, self._lefts = widget.row + above, bytearray()
            x = widget.x + margin(widget, spare)
            for code in text:
                self._lefts.append(x)
                x += edges[code - 44] - edges[code - 45] + font.gap


def _same_layout(shown: bytearray, text: bytes) -> bool:
    # Times of one length can differ in layout only by a sign in front, or a point for tenths.
    return (
        len(text) == len(shown)
        and (text[0] == 45) == (shown[0] == 45)
        and (text[-2] == 46) == (shown[-2] == 46)
    )


def _choose_font(text: bytes, size: int, width: int, frozen: bool) -> Font:
    marks = text.count(b":") + text.count(b".")
    figures = len(text) - marks  # a minus sign counts as one
    for name, rows, digit_px, mark_px, gap_px in FONTS:
        if (
            rows <= size
            and figures * digit_px + marks * mark_px + (len(text) - 1) * gap_px <= width
        ):
            return load_font(name, frozen)
    return load_font("digits1", True)


def _write(seconds: int) -> bytes:
    if seconds < 0:
        return b"-" + _write(-seconds)
    if seconds < 3600:
        return b"%d:%02d" % (seconds // 60, seconds % 60)
    return b"%d:%02d:%02d" % (seconds // 3600, seconds // 60 % 60, seconds % 60)
