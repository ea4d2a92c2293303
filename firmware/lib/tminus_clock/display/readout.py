"""A time on a screen, which redraws only the digits that change."""

from .fonts.small import GLYPHS
from .paint import invert, margin, place
from .text import clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .canvas import Canvas

# Largest first: the module in fonts/, its rows, then the widths of a digit and a colon with their
# gaps. With these, a font that would not fit is passed over without being loaded.
FONTS = (
    ("digits6", 6, 30, 11),
    ("digits6_narrow", 6, 22, 8),
    ("digits5", 5, 27, 10),
    ("digits5_narrow", 5, 22, 8),
    ("digits4", 4, 15, 6),
    ("digits4_narrow", 4, 13, 5),
    ("digits3", 3, 13, 5),
    ("digits2", 2, 9, 4),
    ("digits1", 1, 6, 2),
)


def load_font(name: str, frozen: bool) -> tuple:
    """The gap, and for each row a table of strips. Small frozen digits are thin."""
    if name == "text" or (frozen and name == "digits1"):
        return b"\0", (GLYPHS,)
    if frozen and name == "digits2":
        name = "digits2_thin"
    module = __import__("tminus_clock.display.fonts." + name, None, None, ("ROWS",))
    return module.GAP, module.ROWS


def frost(strip: bytes) -> bytes:
    """How large frozen digits look: every other line is dark."""
    size = len(strip)
    lines = int.from_bytes(b"\x55" * size, "big")
    return (int.from_bytes(strip, "big") & lines).to_bytes(size, "big")


class Readout:
    """`shape` is the start of a digits widget: all but its time. `due_ms` is None if it is still."""

    def __init__(self, shape: tuple) -> None:
        self._shape = shape
        self._text = b""
        self._tables: tuple = ()
        self._starts: list[int] = []  # of each character, in the buffer; empty if not by cells
        self._zero_ms = self._rate = 0  # the time is `_zero_ms + _rate * now_ms`
        self._tenths = self._up = False
        self.due_ms: int | None = None

    def set(self, widget: tuple, at_ms: int) -> None:
        self._rate = widget[9]
        self._zero_ms = widget[8] - widget[9] * at_ms
        self._tenths = widget[10]
        self._up = widget[11]

    def draw(self, canvas: "Canvas", now_ms: int) -> None:
        rate = self._rate
        time_ms = self._zero_ms + rate * now_ms
        step_ms = 1000
        rounded_ms = time_ms if self._up else time_ms + 999
        seconds = rounded_ms // 1000
        text = None
        if self._tenths and 0 <= seconds <= 20:
            step_ms = 100
            rounded_ms = time_ms if self._up else time_ms + 99
            if rounded_ms < 20_000:
                tenths = max(0, rounded_ms // 100)
                text = b"%d.%d" % (tenths // 10, tenths % 10)
        if rate:
            into_ms = rounded_ms % step_ms
            self.due_ms = now_ms + (into_ms + 1 if rate < 0 else step_ms - into_ms)
        else:
            self.due_ms = None
        text = text or _write(seconds)
        if text != self._text:
            if not self._draw_cells(canvas, text):
                self._draw_whole(canvas, text)
            self._text = text

    def _draw_cells(self, canvas: "Canvas", text: bytes) -> bool:
        """Redraw the digits that differ. False if the layout differs too."""
        shown, starts = self._text, self._starts
        if len(text) != len(starts):
            return False
        buffer, inverted = canvas.buffer, self._shape[6]
        for index in range(len(text)):
            code = text[index]
            if code != shown[index]:
                if not (48 <= code <= 57 and 48 <= shown[index] <= 57):
                    return False
                start = first = starts[index]
                for table in self._tables:
                    strip = table[code]
                    buffer[start : start + len(strip)] = invert(strip) if inverted else strip
                    start += 128
                canvas.mark(first >> 7, start >> 7, first & 127, (first & 127) + len(strip))
        return True

    def _draw_whole(self, canvas: "Canvas", text: bytes) -> None:
        _, row, rows, x, width, align, inverted, frozen = self._shape
        gap, tables = self._choose_font(text)
        strips = [gap.join(map(table.get, text)) for table in tables]
        spare = width - len(strips[0])
        above = (rows - len(tables)) // 2
        self._tables, self._starts = tables, []
        if spare < 0:
            strips = [clip(strips[0], width)]
        elif frozen and len(tables) > 2:
            strips = [frost(strip) for strip in strips]
        elif row >= 0 and row + rows <= 8 and 0 <= x <= 128 - width:
            start = (row + above) * 128 + x + margin(spare, align, inverted)
            for code in text:
                self._starts.append(start)
                start += len(tables[0][code]) + len(gap)
        strips = [b""] * above + strips + [b""] * (rows - above - len(tables))
        canvas.put(row, x, [place(strip, width, align, inverted) for strip in strips])

    def _choose_font(self, text: bytes) -> tuple:
        _, _, size, _, width, _, _, frozen = self._shape
        marks = text.count(b":") + text.count(b".")
        figures = len(text) - marks - text.count(b"-")
        for name, rows, digit_px, mark_px in FONTS:
            if rows <= size and figures * digit_px + marks * mark_px <= width + 4:
                gap, tables = load_font(name, frozen)
                if len(gap.join(map(tables[0].get, text))) <= width:
                    return gap, tables
        return load_font("text", frozen)


def _write(seconds: int) -> bytes:
    if seconds < 0:
        return b"-" + _write(-seconds)
    if seconds < 3600:
        return b"%d:%02d" % (seconds // 60, seconds % 60)
    return b"%d:%02d:%02d" % (seconds // 3600, seconds // 60 % 60, seconds % 60)
