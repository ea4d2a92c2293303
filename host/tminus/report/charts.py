"""Charts, in one style, as inline SVG in which text stays text."""

import io
import re
import warnings
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree

import matplotlib.style
from markupsafe import Markup
from matplotlib.axis import Axis
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MultipleLocator

from tminus.report.palette import COLOURS, GRID, INK, MUTED
from tminus.terminal import plain
from tminus_rules.times import MINUTE_MS, write_time

# Each chart is drawn twice, so that its lettering is full size on a laptop and on a phone.
WIDE_IN, NARROW_IN = 8.6, 3.7

# By seat, the GM first. Lines differ in dashes as well as colour, for black-and-white print.
_DASHES: tuple[tuple[float, ...], ...] = (
    (1, 1.5),
    (),
    (5, 1.5),
    (2, 1.2),
    (6, 1.2, 1.2, 1.2),
    (9, 2),
    (3, 1.2, 1, 1.2, 1, 1.2),
)
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "tminus",
    "text.parse_math": False,
    "font.size": 9.5,
    "text.color": INK,
    "axes.prop_cycle": f"cycler(color={list(COLOURS[1:])})",
    "axes.edgecolor": MUTED,
    "axes.labelcolor": MUTED,
    "axes.linewidth": 0.8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "axes.facecolor": "none",
    "figure.facecolor": "none",
    "grid.color": GRID,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "ytick.major.size": 0,
    "legend.frameon": False,
    "lines.linewidth": 1.8,
}
_TICKS_S = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)


@dataclass(frozen=True)
class Key:
    """An entry in a legend: a block of colour, or a line if it has `dashes`."""

    label: str
    colour: str
    dashes: tuple[float, ...] | None = None


def line_style(seat: int) -> dict[str, Any]:
    """Keyword arguments for `plot` or `step`. Seat 0 is the GM."""
    dashes = _DASHES[seat]
    return {"color": COLOURS[seat], "linestyle": (0, dashes) if dashes else "-"}


def line_key(seat: int, label: str) -> Key:
    return Key(label, COLOURS[seat], _DASHES[seat])


def time_axis(axis: Axis, span_ms: float, ticks: int = 5) -> None:
    """Label an axis whose values are milliseconds, at round times."""
    wanted_s = span_ms / 1000 / ticks
    step_s = next((step for step in _TICKS_S if step >= wanted_s), -(-wanted_s // 3600) * 3600)

    def label(value: float, _: object) -> str:
        if step_s < 60 or not value:
            return write_time(round(value / 1000) * 1000) if value else "0"
        hours, minutes = divmod(round(abs(value) / MINUTE_MS), 60)
        text = f"{minutes} min" if not hours else f"{hours} h {minutes or ''}".strip()
        return "\u2212" + text if value < 0 else text

    axis.set_major_locator(MultipleLocator(step_s * 1000))
    axis.set_major_formatter(FuncFormatter(label))


def shorten(text: str, longest: int) -> str:
    """A user's text for a label, which has no room to wrap."""
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def chart(
    draw: Callable[[Any, bool], None],
    description: str,
    height_in: float = 3.0,
    legend: Iterable[Key] = (),
) -> Markup:
    """A `<figure>`. `draw(axes, narrow)` is called once for a laptop and once for a phone.

    `description` is read out in place of the picture. Give a `legend` here and not through
    matplotlib, whose own neither wraps nor shows a name that starts with `_`.
    """
    pictures = Markup("").join(
        _picture(draw, description, narrow, height_in) for narrow in (False, True)
    )
    keys = Markup("").join(map(_key, legend))
    caption = Markup("<figcaption>{}</figcaption>").format(keys) if keys else ""
    return Markup('<figure class="chart">{}{}</figure>').format(caption, pictures)


def _picture(
    draw: Callable[[Any, bool], None], description: str, narrow: bool, height_in: float
) -> Markup:
    drawing = io.StringIO()
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # The browser draws the lettering, and has glyphs that matplotlib's font lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure((NARROW_IN if narrow else WIDE_IN, height_in), layout="constrained")
        draw(figure.add_subplot(), narrow)
        FigureCanvasSVG(figure)
        figure.savefig(drawing, format="svg", metadata={"Date": None})
    root = _inline(drawing.getvalue())
    root.attrib = {
        "viewBox": root.attrib["viewBox"],
        "class": "narrow" if narrow else "wide",
        "role": "img",
        "aria-label": plain(description),
    }
    return Markup(ElementTree.tostring(root, encoding="unicode"))


def _inline(document: str) -> ElementTree.Element:
    """Make an SVG file fit to share a page with others: no namespaces, and ids of its own."""
    prefix = f"c{zlib.crc32(document.encode()):x}-"
    root = ElementTree.fromstring(re.sub("[\ufffe\uffff]", "\ufffd", plain(document)))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element[:] = [child for child in element if not child.tag.endswith(("metadata", "style"))]
        element.attrib = {
            name.rpartition("}")[2]: value.replace("url(#", "url(#" + prefix)
            for name, value in element.attrib.items()
        }
        if (name := element.attrib.pop("id", None)) and element.tag != "g":
            element.set("id", prefix + name)
        if target := element.get("href", "").removeprefix("#"):
            element.set("href", target if target.startswith("data:") else f"#{prefix}{target}")
    return root


def _key(key: Key) -> Markup:
    block = key.dashes is None
    return Markup(
        '<span class="key"><svg viewBox="0 0 {0} 12" width="{0}" height="12" aria-hidden="true">'
        '<path d="M0 6H{0}" stroke="{1}" stroke-width="{2}" stroke-dasharray="{3}"/></svg>'
        "<bdi>{4}</bdi></span>"
    ).format(
        12 if block else 28,
        key.colour,
        12 if block else 2.5,
        " ".join(f"{2 * length:g}" for length in key.dashes or ()) or "none",
        plain(key.label),
    )
