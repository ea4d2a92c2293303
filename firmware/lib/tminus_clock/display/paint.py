"""Painters: each turns a widget into a strip for every row of its box, no wider than the box."""

from .canvas import invert
from .fonts.small import FACES, TITLE_EDGES, TITLE_ROWS
from .text import clip, draw, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .widgets import Widget


def text(widget: "Widget") -> tuple:
    return (clip(draw(encode(widget.content)), widget.width),)


def title(widget: "Widget") -> list:
    width, string = widget.width, widget.content
    data = encode(string).upper()
    if data and len(data) == len(string):  # ASCII
        upper, lower = title_strips(data)
        room = width - sum(map(len, upper))
        if room >= len(data) - 1:
            gap = b"\0\0" if room >= 2 * len(data) else b"\0"
            return [gap.join(upper), gap.join(lower)]
    return [clip(draw(encode(line)), width) for line in wrap(string, width, 2)]


def title_strips(data: bytes) -> tuple:
    """Each character's upper and lower strip. Icons and rare signs are the small font's."""
    upper, lower = [], []
    for code in data:
        left = right = 0
        if 32 <= code <= 90:
            left, right = TITLE_EDGES[code - 32], TITLE_EDGES[code - 31]
        if left < right:
            upper.append(TITLE_ROWS[0][left:right])
            lower.append(TITLE_ROWS[1][left:right])
        else:
            glyph = draw(bytes((code,)))
            upper.append(bytes([column << 4 & 0xFF for column in glyph]))
            lower.append(bytes([column >> 4 for column in glyph]))
    return upper, lower


def hints(widget: "Widget") -> tuple:
    labels = [encode(label) for label in widget.content if label]
    strips = [draw(label) for label in labels]
    gaps = len(strips) - 1
    if gaps < 1:
        return (clip(b"".join(strips), 128),)
    spare = 128 - sum(map(len, strips))
    if spare < 5 * gaps:  # close up each icon and its label
        strips = [
            strip.replace(b"\0\0\0", b"\0", 1) if b" " in label[1:3] else strip
            for strip, label in zip(strips, labels)
        ]
        spare = 128 - sum(map(len, strips))
    while spare < 3 * gaps:  # every button keeps its place, so the longest label gives way
        longest = max(strips, key=len)
        shorter = clip(longest, len(longest) - 1)
        strips[strips.index(longest)] = shorter
        spare += len(longest) - len(shorter)
        if not longest:
            break
    return (bytes(spare // gaps).join(strips),)


def faces(widget: "Widget") -> tuple:
    """Cut from three whole rows: all failing, all dots and all winning. A face is 11 px wide."""
    fail_to, win_from, thrown = widget.content
    failing, dots, winning = FACES
    won = 128 if win_from > 10 else 11 * win_from - 5 if win_from > 0 else 6
    failed = min(won, 11 * fail_to + 6 if fail_to < 10 else 120) if fail_to > 0 else 0
    strip = failing[:failed] + dots[failed:won] + winning[won:]
    if thrown and 1 <= thrown <= 10:
        start = 11 * thrown - 5
        face = draw(b"[%d]" % thrown)
        strip = (
            strip[:start] + (invert(face) if start >= won else face) + strip[start + len(face) :]
        )
    return (strip,)


def fill(widget: "Widget") -> tuple:
    return (bytes((widget.content,)) * widget.width,) * widget.rows


def wrap(string: str, width: int, rows: int) -> list:
    """At most `rows` lines. The last takes all that is left, and so may be too wide."""
    lines: list = []
    rest = string.strip()
    while rest and len(lines) < rows - 1:
        line = rest.split("\n", 1)[0]
        data = encode(line)
        strip = draw(data)
        if len(strip) > width:
            # Each space is three blank columns, which no letter has.
            words = strip.count(b"\0\0\0", 0, width + 3)
            line = " ".join(line.split(" ", words)[:words])
            if not line or len(draw(encode(line))) > width:
                line = rest[: max(1, longest_start(line or rest, width))]
        lines.append(line)
        rest = rest[len(line) :].lstrip(" ")
        if rest.startswith("\n"):
            rest = rest[1:]
    if rest and rows > 0:
        lines.append(rest.replace("\n", " "))
    return lines


def longest_start(string: str, width: int) -> int:
    """How many of the first characters fit. It guesses well, since foreign words are slow."""
    low, high, guess = 0, min(len(string), 128), width // 5
    while low < high:
        guess = max(low + 1, min(high, guess))
        drawn = len(draw(encode(string[:guess])))
        if drawn <= width:
            low = guess
        else:
            high = guess - 1
        guess = guess * width // max(1, drawn)
    return low
