"""The symbols by which the screens name the buttons, for the caps and the cards to repeat."""

from tminus_clock.display import icons
from tminus_clock.display.fonts.small import GLYPHS

HEIGHT_PX = 7


def lit_pixels(icon: str) -> list[tuple[float, float]]:
    """The centre of each, from the middle of the symbol, with y upwards."""
    columns = GLYPHS[ord(icon)]
    return [
        (x - (len(columns) - 1) / 2, (HEIGHT_PX - 1) / 2 - y)
        for x, column in enumerate(columns)
        for y in range(HEIGHT_PX)
        if column >> y & 1
    ]


# By legend. GO and + are their own symbols.
PIXELS = {
    name: lit_pixels(getattr(icons, name)) for name in ("STAKE", "YES", "NO", "UNDO", "PAUSE")
}
