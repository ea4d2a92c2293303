"""Painters: each turns a widget into a strip for every row of its box, as wide as the box."""

from .text import clip, draw, encode, take

_FACE_PX = 11
_FACES_X = 6  # after the cross


def invert(strip: bytes) -> bytes:
    size = len(strip)
    return (int.from_bytes(strip, "big") ^ ((1 << 8 * size) - 1)).to_bytes(size, "big")


def margin(spare: int, align: int, inverted: bool) -> int:
    """The blank columns on the left. In a lit box, one at each end keeps letters whole."""
    return 1 + (spare - 2) * align // 2 if inverted and spare > 1 else spare * align // 2


def place(strip: bytes, width: int, align: int, inverted: bool) -> bytes:
    spare = width - len(strip)
    left = margin(spare, align, inverted)
    strip = b"".join((bytes(left), strip, bytes(spare - left)))
    return invert(strip) if inverted else strip


def text(widget: tuple) -> tuple:
    _, _, _, _, width, string, align, inverted = widget
    return (place(clip(draw(encode(string)), width), width, align, inverted),)


def title(widget: tuple) -> list:
    _, _, _, _, width, string, align, inverted = widget
    data = encode(string).upper()
    strips: list = []
    if data and max(data) < 0x80:
        glyphs = [title_glyph(code) for code in data]
        upper = [glyph[: len(glyph) // 2] for glyph in glyphs]
        lower = [glyph[len(glyph) // 2 :] for glyph in glyphs]
        room = width - sum(map(len, upper))
        gap = b"\0\0" if room >= 2 * len(data) else b"\0"
        if room >= len(data) - 1:
            strips = [gap.join(upper), gap.join(lower)]
    if not strips:
        strips = [clip(draw(encode(line)), width) for line in wrap(string, width, 2)] + [b"", b""]
    return [place(strip, width, align, inverted) for strip in strips[:2]]


def title_glyph(code: int) -> bytes:
    """The upper strip, then the lower. Icons and rare signs are the small font's, centred."""
    from .fonts.title import SHELF

    glyph = take(SHELF, code)
    if glyph:
        return glyph
    glyph = draw(bytes((code,)))
    return bytes([column << 4 & 0xFF for column in glyph] + [column >> 4 for column in glyph])


def hints(widget: tuple) -> tuple:
    labels = [encode(label) for label in widget[5] if label]
    strips = [draw(label) for label in labels]
    gaps = len(strips) - 1
    if gaps < 1:
        return (place(clip(b"".join(strips), 128), 128, 1, False),)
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
    return (place(bytes(spare // gaps).join(strips), 128, 1, False),)


def faces(widget: tuple) -> tuple:
    fail_to, win_from, thrown = widget[5:]
    win_from = min(11, max(1, win_from))
    fail_to = min(win_from - 1, max(0, fail_to))
    numbers = bytes(7).join(map(draw, b"1 2 3 4 5 6 7 8 9 10".split()))
    numbers = b"\0\0\0" + numbers + b"\0\0\0"
    between = win_from - 1 - fail_to
    cells = bytearray(numbers)
    if between:
        start = fail_to * _FACE_PX
        dots = b"\0\0\0\0\0\x10\0\0\0\0\0" * between + bytes(4 if win_from == 11 else 0)
        cells[start : start + len(dots)] = dots
    if thrown and 1 <= thrown <= 10:
        start = (thrown - 1) * _FACE_PX
        face = draw(b"[%d]" % thrown)
        cells[start : start + len(face)] = face
    won = (win_from - 1) * _FACE_PX if win_from < 11 else len(cells)
    cross = draw(b"\x10") + b"\0" if fail_to else bytes(_FACES_X)
    tick = b"\0\0" + draw(b"\x0f") if win_from < 11 else bytes(8)
    return (cross + bytes(cells[:won]) + invert(bytes(cells[won:])) + tick,)


def bar(widget: tuple) -> tuple:
    width, filled = widget[4:]
    return ((b"\x3c" + b"\x7e" * filled + b"\x42" * (width - 2 - filled) + b"\x3c")[:width],)


def fill(widget: tuple) -> tuple:
    return (bytes((widget[5],)) * widget[4],) * widget[2]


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
    """How many of the first characters fit."""
    low, high = 0, min(len(string), 128)
    while low < high:
        middle = (low + high + 1) // 2
        if len(draw(encode(string[:middle]))) <= width:
            low = middle
        else:
            high = middle - 1
    return low
