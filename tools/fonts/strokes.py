"""The large digits: one skeleton of lines and arcs, traced with a round pen at any size."""

import math
from itertools import pairwise

from tools.fonts.art import Picture

Path = list[tuple[float, float]]

FULLNESS = 2.25  # 2 is an ellipse; a little more keeps the counters open at small sizes


def draw_digits(width: int, height: int, pen: int, dot: int) -> dict[str, Picture]:
    """The ten digits, all of one width, with the colon, the point and the minus sign."""
    pictures = {
        digit: _trace(paths, width, height, pen)
        for digit, paths in _skeletons(width, height, pen).items()
    }
    pictures["9"] = [line[::-1] for line in reversed(pictures["6"])]
    middle, upper = dot / 2, round(height * 0.31 - dot / 2) + dot / 2
    fat = dot + 0.3
    pictures[":"] = _trace([[(middle, y)] * 2 for y in (upper, height - upper)], dot, height, fat)
    pictures["."] = _trace([[(middle, height - middle)] * 2], dot, height, fat)
    dash, level = width * 3 // 5, (height - pen) // 2 + pen / 2
    pictures["-"] = _trace([[(pen / 2, level), (dash - pen / 2, level)]], dash, height, pen)
    return pictures


def _skeletons(width: int, height: int, pen: int) -> dict[str, list[Path]]:
    left = top = pen / 2
    right, bottom, centre = width - left, height - top, width / 2
    tall, wide = bottom - top, right - left

    def snap(position: float) -> float:
        """The nearest place where a straight stroke covers whole pixels."""
        return round(position - pen / 2) + pen / 2

    def bowl(upper: float, lower: float, start: int, end: int, inset: float = 0) -> Path:
        """Part of a rounded box, in degrees anticlockwise from three o'clock."""
        across = wide / 2 - inset
        down = min(across * 1.12, (lower - upper) / 2)
        step = 3 if end > start else -3
        path = []
        for degrees in range(start, end + step, step):
            angle = math.radians(degrees + 0.001 * step)
            cos, sin = math.cos(angle), math.sin(angle)
            origin = upper + down if sin > 0 else lower - down
            path.append((centre + across * _full(cos), origin - down * _full(sin)))
        return path

    waist, shoulder = snap(top + tall * 0.47), snap(top + tall * 0.39)
    stem, post, beam = snap(centre + wide * 0.04), snap(left + wide * 0.8), snap(top + tall * 0.74)
    narrow = 1 if width > 16 else 0
    return {
        "0": [bowl(top, bottom, -3, 363)],
        "1": [
            [(left + wide * 0.06, top + tall * 0.17), (stem - 0.5, top), (stem, top)],
            [(stem, top), (stem, bottom)],
            [(left, bottom), (right, bottom)],
        ],
        "2": [
            bowl(top, top + min(tall / 2, wide * 1.2), 171, -33)
            + [(left, bottom - pen * 0.3), (left, bottom), (right, bottom)]
        ],
        "3": [
            bowl(top, waist, 162, -90, narrow) + [(centre - wide * 0.14, waist)],
            bowl(waist, bottom, 90, -165),
        ],
        "4": [
            [(left + wide * 0.5, top), (left, beam - pen * 0.2), (left, beam), (right, beam)],
            [(post, top + tall * 0.44), (post, bottom)],
        ],
        "5": [
            [(right - 1, top), (left + narrow, top), (left + narrow, shoulder + 1)],
            [(left + narrow, shoulder + 1), (centre - wide * 0.15, shoulder)]
            + bowl(shoulder, bottom, 90, -162),
        ],
        "6": [bowl(top, bottom, 30, 195), bowl(snap(top + tall * 0.42), bottom, -3, 363)],
        "7": [[(left, top), (right, top), (right, top + pen * 0.4), (left + wide * 0.28, bottom)]],
        "8": [bowl(top, waist, -3, 363, narrow), bowl(waist, bottom, -3, 363)],
    }


def _full(value: float) -> float:
    return math.copysign(abs(value) ** (2 / FULLNESS), value)


def _trace(paths: list[Path], width: int, height: int, pen: float) -> Picture:
    """Light each pixel whose centre is under the pen."""
    pixels = [["."] * width for _ in range(height)]
    reach = pen / 2
    for path in paths:
        for (x1, y1), (x2, y2) in pairwise(path):
            length = (x2 - x1) ** 2 + (y2 - y1) ** 2 or 1
            for y in _span(y1, y2, reach, height):
                for x in _span(x1, x2, reach, width):
                    across, down = x + 0.5 - x1, y + 0.5 - y1
                    along = min(1, max(0, (across * (x2 - x1) + down * (y2 - y1)) / length))
                    distance = math.hypot(across - along * (x2 - x1), down - along * (y2 - y1))
                    # Rounded, so that no platform's last bit decides a pixel.
                    if round(distance, 6) <= reach:
                        pixels[y][x] = "#"
    return ["".join(line) for line in pixels]


def _span(start: float, end: float, reach: float, limit: int) -> range:
    return range(max(0, int(min(start, end) - reach)), min(limit, int(max(start, end) + reach) + 1))
