"""Panels that show only what is sent to them, and two typical views. Runs on MicroPython too."""

from tminus_clock.display import icons, widgets
from tminus_clock.display.screens import Screens


class Glass:
    def __init__(self):
        self.buffers = [memoryview(bytearray(1024)) for _ in range(7)]
        self.frames = [bytearray(1024) for _ in range(7)]
        self.windows = []

    def buffer(self, pad):
        return self.buffers[pad]

    def send(self, pad, page, pages, left, right):
        assert 0 <= page < page + pages <= 8
        assert 0 <= left < right <= 128
        self.windows.append((pad, page, pages, left, right))
        for start in range(page * 128, (page + pages) * 128, 128):
            sent = self.buffers[pad][start + left : start + right]
            self.frames[pad][start + left : start + right] = sent


def painted(*view):
    glass = Glass()
    Screens(glass).show(0, view, 0)
    return bytes(glass.frames[0])


def player_view(life_ms=21_300_000, allotment_ms=1_500_000, win_from=7, name="Ana", frozen=False):
    rate = 0 if frozen else -1
    return (
        widgets.digits(0, life_ms, widgets.LARGE, 0, 87, rate, frozen),
        widgets.text(0, name, 89, 39, widgets.RIGHT),
        widgets.digits(1, allotment_ms, widgets.MEDIUM, 89, 39, rate, frozen),
        widgets.text(3, "ROLL", 89, 39, widgets.CENTRE, True),
        widgets.faces(4, 2, win_from),
        widgets.text(5, f"Your roll: {(11 - win_from) * 10}% to win"),
        widgets.text(6, f"Spent {9 - win_from}m so far"),
        widgets.hints(icons.GO + " again 2m", icons.PLUS + " boost 1m", icons.STAKE + " free"),
    )


def gm_view(life_ms=21_300_000):
    return tuple(widgets.digits(row, life_ms, widgets.SMALL, 60, 40, -1) for row in range(1, 6))
