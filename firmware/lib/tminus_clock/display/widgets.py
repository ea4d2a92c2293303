"""What a screen is made of. A view is a tuple of widgets that do not overlap.

The screen is 8 rows by 128 px. A widget is a named tuple, so that views compare cheaply. Each has
a box, and all but digits have a painter, which makes a strip for each row of the box.
"""

from collections import namedtuple

from . import paint
from .icons import MORE
from .text import draw, encode

# A game may bring its own painter. It is given the widget, and again only if `content` changes.
Widget = namedtuple("Widget", "paint row rows x width content align invert")
Digits = namedtuple(
    "Digits", "paint row rows x width align invert frozen time_ms rate tenths up seat what"
)

# An alignment is the number of halves of the spare room that go on the left.
LEFT, CENTRE, RIGHT = 0, 1, 2

LIT = Widget(paint.fill, 8, 0, 0, 0, 0, LEFT, False)  # it has the whole screen shown dark on light

# The height of digits, in rows. Any height from 1 to 5 can be drawn.
SMALL, MEDIUM, LARGE = 1, 2, 4

unshortened = False  # while a view is made for a phone, which has room for any name or sentence


def text(
    row: int, string: str, x: int = 0, width: int = 128, align: int = LEFT, invert: bool = False
) -> tuple:
    """About 25 characters to a whole row. Too long, it ends in an ellipsis."""
    return Widget(paint.text, row, 1, x, width, string, align, invert)


def title(
    row: int, string: str, x: int = 0, width: int = 128, align: int = CENTRE, invert: bool = False
) -> tuple:
    """Two rows of bold capitals, about 13 to the screen. Failing that, the small font."""
    return Widget(paint.title, row, 2, x, width, string, align, invert)


def digits(
    row: int,
    time_ms: int,
    size: int,
    x: int = 0,
    width: int = 128,
    rate: int = 0,
    frozen: bool = False,
    seat: int = 0,
    what: str = "",
    tenths: bool = False,
    align: int = RIGHT,
    invert: bool = False,
    up: bool = False,
) -> tuple:
    """A time, `size` rows high, or smaller if it would not fit.

    With a `rate` of -1 or 1 it keeps ticking from when the view is shown. It rounds up, so that
    0:00 means nothing left; `up` rounds down, for time used. `tenths` shows 19.9 and below.
    A phone is told whose clock it is, and `what` it counts if it is not that seat's main clock.
    """
    return Digits(
        None, row, size, x, width, align, invert, frozen, time_ms, rate, tenths, up, seat, what
    )


def hints(*labels: "str | None") -> tuple:
    """The bottom row: what each button does, spread out. Empty labels are left out.

    A label is the button's icon, then words. For a hold, "hold " comes before the icon.
    """
    return Widget(paint.hints, 7, 1, 0, 128, labels, CENTRE, False)


def faces(row: int, fail_to: int, win_from: int, thrown: "int | None" = None) -> tuple:
    """The d10: failing faces by a cross, winning ones lit, dots between, a throw in brackets."""
    return Widget(paint.faces, row, 1, 0, 128, (fail_to, win_from, thrown), LEFT, False)


def rule(row: int) -> tuple:
    return fill(row, 1, 0, 128, 0x08)


def fill(row: int, rows: int, x: int, width: int, column: int = 0xFF) -> tuple:
    """A box in which every column of every row is the same byte."""
    return Widget(paint.fill, row, rows, x, width, column, LEFT, False)


def border() -> tuple:
    """Four widgets that light the outermost pixels. They leave rows 1 to 6, x 1 to 126."""
    return (fill(0, 8, 0, 1), fill(0, 8, 127, 1), fill(0, 1, 1, 126, 1), fill(7, 1, 1, 126, 0x80))


def paragraph(
    row: int, string: str, rows: int, align: int = LEFT, x: int = 0, width: int = 128
) -> tuple:
    """Text widgets, broken at spaces and newlines. What `rows` cannot hold ends in an ellipsis."""
    lines = [string] if unshortened else paint.wrap(string, width, rows)
    return tuple([text(row + index, line, x, width, align) for index, line in enumerate(lines)])


def text_width(string: str) -> int:
    return len(draw(encode(string)))


def fit(string: str, width: int) -> str:
    """A name, shortened with an ellipsis if it is wider than this."""
    if unshortened or text_width(string) <= width:
        return string
    room = width - text_width(MORE) - 1
    return string[: paint.longest_start(string, room)].rstrip() + MORE if room >= 0 else ""


def wrap(string: str, width: int = 128) -> list:
    """The lines that `paragraph` would make, given rows enough."""
    return paint.wrap(string, width, len(string) + 1)


def overlay(view: tuple, cover: tuple) -> tuple:
    """The cover, and those widgets of the view that it leaves wholly clear."""
    clear = []
    for widget in view:
        for top in cover:
            rows_meet = top.row - widget.rows < widget.row < top.row + top.rows
            if rows_meet and top.x - widget.width < widget.x < top.x + top.width:
                break
        else:
            clear.append(widget)
    return tuple(clear) + cover


def fit_apart(names: list[str], width: int) -> list[str]:
    """Each name in at most this width: its first words, and what sets it apart if need be."""
    shown = list(map(_first_words, names, [width] * len(names)))
    for by_letter in (True, False):
        strips = [draw(encode(name)) for name in shown]
        for index, name in enumerate(names):
            if strips.count(strips[index]) > 1:
                ending = _difference(name, names) if by_letter else " %d" % (index + 1)
                shown[index] = fit(name.split(" ")[0], width - text_width(ending) - 1) + ending
    return shown


def _first_words(name: str, width: int) -> str:
    while " " in name.strip() and text_width(name) > width:
        name = name.rsplit(" ", 1)[0].rstrip()
    return fit(name, width)


def _difference(name: str, names: list[str]) -> str:
    """The letter at which the name parts from the one most like it, with a space before a word."""
    same = 0
    for other in names:
        while other != name and same < len(name) and name[: same + 1] == other[: same + 1]:
            same += 1
    if name[same : same + 1] == " ":
        same += 1
    return " " * (" " in name[:same]) + name[same : same + 1]
