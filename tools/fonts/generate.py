"""Builds the text of each module in tminus_clock/display/fonts/."""

from collections.abc import Iterator
from pathlib import Path

from tminus_clock.display import icons
from tools.fonts.art import Picture, pack, read_blocks, read_glyphs
from tools.fonts.spelling import RUNS, spell
from tools.fonts.strokes import draw_digits

FOLDER = Path(icons.__file__).parent / "fonts"
HEADER = """\
# Written by `python -m tools.fonts`: edit the sources there. MIT licence, as the whole project.
# ruff: noqa: E501
# fmt: off
"""

# name: rows of the screen, blank lines on top, gap; then a digit's width and height, pen and dot
TRACED = {
    "digits6": (6, 2, 4, (26, 44, 6, 7)),
    "digits6_narrow": (6, 2, 3, (19, 44, 5, 5)),
    "digits5": (5, 2, 4, (23, 36, 5, 6)),
    "digits5_narrow": (5, 2, 3, (19, 36, 5, 5)),
    "digits4": (4, 2, 2, (13, 27, 3, 4)),
    "digits4_narrow": (4, 2, 2, (11, 27, 3, 3)),
    "digits3": (3, 2, 2, (11, 21, 3, 3)),
}


def modules() -> dict[Path, str]:
    bodies = {"small": _small(), "accents": _accents(), "title": _title(), **dict(_all_digits())}
    return {FOLDER / f"{name}.py": HEADER + body for name, body in bodies.items()}


def _table(name: str, entries: dict[int, bytes]) -> str:
    lines = "".join(f"    {code}: {strip!r},\n" for code, strip in sorted(entries.items()))
    return f"{name} = {{\n{lines}}}\n"


def _small() -> str:
    return _table(
        "GLYPHS",
        {
            ord(label if len(label) == 1 else getattr(icons, label)): pack(picture)[0]
            for label, picture in read_glyphs("small.txt").items()
        },
    )


def _shelf(pictures: dict[int, Picture], rows: int = 1, top: int = 0) -> str:
    """Glyphs in one run of bytes, which takes a third of a dict's heap. See `text.take`."""
    packed = [b"".join(pack(picture, rows, top)) for picture in pictures.values()]
    starts = [sum(map(len, packed[:index])) for index in range(len(packed) + 1)]
    index = b"".join(start.to_bytes(2, "big") for start in starts)
    return f"(\n    {bytes(pictures)!r},\n    {index!r},\n    {b''.join(packed)!r},\n)\n"


def _title() -> str:
    glyphs = {ord(label): picture for label, picture in read_glyphs("title.txt").items()}
    return "SHELF = " + _shelf(glyphs, rows=2, top=2)


def _accents() -> str:
    """Marks take the codes from 0x80, in Unicode's order, and whole letters those from 0xC0."""
    marks, short, *blocks = read_blocks("accents.txt")
    letters = {label: picture for block in blocks for label, picture in block.items()}
    codes = {chr(int(label, 16)): int(label, 16) - 0x300 + 0x80 for label in marks}
    codes |= {label: 0xC0 + index for index, label in enumerate(letters)}
    pictures = dict(zip(codes.values(), [*marks.values(), *letters.values()], strict=True))
    pictures |= {ord(label): picture for label, picture in short.items()}

    def encode(text: str) -> bytes:
        return bytes(codes.get(char, ord(char)) for char in text)

    runs = ""
    for first, last in RUNS:
        spellings = [encode(spell(chr(code), set(codes))) for code in range(first, last + 1)]
        stride = max(map(len, spellings))
        table = b"".join(spelling.ljust(stride, b"\0") for spelling in spellings)
        runs += f"    ({first:#x}, {stride}, {table!r}),\n"
    # A letter and mark that are drawn as one, such as d with a caron: the pair, then its code.
    joined = b"".join(
        encode(pair + label)
        for label in letters
        if len(pair := spell(label, set(codes) - {label})) == 2 and pair[1] in codes
    )
    return f"SHELF = {_shelf(pictures)}JOINED = {joined!r}\nSPELLINGS = (\n{runs})\n"


def _all_digits() -> Iterator[tuple[str, str]]:
    small, medium, medium_thin = read_blocks("digits.txt")
    yield "digits1", _digits(small, 1, 0, 1)
    yield "digits2", _digits(medium, 2, 0, 2)
    yield "digits2_thin", _digits(medium_thin, 2, 0, 2)
    for name, (rows, top, gap, shape) in TRACED.items():
        yield name, _digits(draw_digits(*shape), rows, top, gap)


def _digits(pictures: dict[str, Picture], rows: int, top: int, gap: int) -> str:
    packed = {ord(label): pack(picture, rows, top) for label, picture in sorted(pictures.items())}
    tables = "".join(
        f"    { ({code: strips[row] for code, strips in packed.items()})!r},\n"
        for row in range(rows)
    )
    return f"GAP = {bytes(gap)!r}\nROWS = (\n{tables})\n"
