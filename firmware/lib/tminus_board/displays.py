"""The pads' screens. Draw in a pad's buffer and send the part that changed; the rest is done here.

The buffer is the truth. A panel that goes missing is passed over, and one that turns up, or has
lost its set-up, gets the whole buffer again, a little in each `service` so that presses go first.
"""

from time import ticks_add, ticks_diff, ticks_ms

from micropython import const

from .bus import STUCK, Bus
from .panel import CONTRAST, INVERSION, LOOKS, OFFSET, Panel
from .pins import DISPLAY_ADDRESS, GM, I2C_HZ, PADS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_PAGES = const(8)
_WIDTH = const(128)
_PLAIN, _INVERTED = 0xA6, 0xA7  # commands
_ROUND_MS = const(1000)  # between looks at every socket
_RECHECK_MS = const(50)  # after a failed probe, which may have been noise or a knock
_FILL_PAGES = const(2)  # sent by one `service`: 6 ms


class Displays:
    def __init__(self, numbers: "dict[str, int]", settings: dict) -> None:
        from .driver import set_ups

        self._set_ups = set_ups()
        self._bus = Bus(numbers, settings.get("bus_khz", I2C_HZ // 1000) * 1000)
        self._settings = settings
        self._panels: list[Panel | None] = [None] * PADS
        self._looks = [bytearray(LOOKS) for _ in range(PADS)]
        self._filled = bytearray(PADS)  # pages sent since each panel was set up
        self._contrasts = bytearray((LOOKS[CONTRAST],) * PADS)
        self._asleep = False
        self._rounds = 0
        # Each of these has a bit for each pad.
        self._present = 0
        self._working = 0  # present, and no transfer has failed since
        self._filling = 0
        self._shorted = 0
        self._doubted = 0  # was working, and failed the last probe
        self._retried = 0  # has had its second chance in this round
        self._round_at = ticks_ms()
        self._look()
        self._reported = self._present

    def buffer(self, pad: int) -> memoryview:
        return self._panel(pad).pixels

    def present(self, pad: int) -> bool:
        return bool(self._present >> pad & 1)

    def fault(self, pad: int) -> "str | None":
        if self._present >> pad & 1:
            return None
        return self._bus.fault or (STUCK if self._shorted >> pad & 1 else "no display")

    def controller(self, pad: int) -> str:
        """Which chip a pad that is present turned out to have."""
        return self._panel(pad).kind

    def finds(self, pad: int, address: int) -> bool:
        """For the self-test: whether a chip answers at an address where none should be."""
        self._bus.select(pad)
        return self._bus.answers(address)

    def send(self, pad: int, page: int, pages: int, left: int, right: int) -> None:
        if self._working >> pad & 1 and page < self._filled[pad]:
            self._talk(pad, Panel.write_window, (page, pages, left, right))
        if self._filling >> pad & 1:
            self._fill(pad, _PAGES)

    def relight(self) -> None:
        """After a restart the panels still hold their pictures: show those until the refill."""
        for pad in range(PADS):
            if self._working >> pad & 1:
                self._talk(pad, Panel.light)

    def style(self, pad: int, contrast: int, shift: int) -> None:
        """`shift` moves the picture up by rows. What leaves one edge comes in at the other."""
        self._contrasts[pad], self._looks[pad][OFFSET] = contrast, shift & 63
        self.invert(pad, self._looks[pad][INVERSION] == _INVERTED)

    def invert(self, pad: int, on: bool) -> None:
        """An inverted screen lights some four times the pixels, so it gets a third the contrast."""
        looks, level = self._looks[pad], self._contrasts[pad]
        looks[CONTRAST], looks[INVERSION] = ((level + 2) // 3, _INVERTED) if on else (level, _PLAIN)
        if self._working >> pad & 1:
            self._talk(pad, Panel.write_looks)

    def sleep(self, asleep: bool) -> None:
        """Turn the panels off. On waking they are set up and filled, as if just plugged in."""
        self._asleep = asleep
        for pad in range(PADS):
            if self._working >> pad & 1:
                self._talk(pad, Panel.sleep)
        self._working = self._filling = self._retried = 0

    def due_in_ms(self) -> int:
        if self._asleep:
            return _ROUND_MS
        if self._filling or self._working != self._present or self._present != self._reported:
            return 0
        return max(0, _ROUND_MS - ticks_diff(ticks_ms(), self._round_at))

    def service(self) -> bool:
        """Do the upkeep that is due. True if a pad has come or gone since the last call."""
        if self._asleep:
            return False
        if not 0 <= ticks_diff(ticks_ms(), self._round_at) < _ROUND_MS:
            self._round_at = ticks_ms()
            self._rounds = (self._rounds + 1) % (2 * _PAGES)
            self._retried = 0
            self._look()
        elif self._working != self._present:
            self._look()
        elif self._filling:
            pad = 0
            while not self._filling >> pad & 1:
                pad += 1
            self._fill(pad, _FILL_PAGES)
        if self._present == self._reported:
            return False
        self._reported = self._present
        return True

    def _panel(self, pad: int) -> Panel:
        panel = self._panels[pad]
        if panel is None:
            settings = self._settings
            kind = settings.get("gm_type", "same")
            if pad != GM or kind == "same":
                kind = settings["type"]
            setup = self._set_ups[(pad or "gm") in settings.get("turned", ())]
            panel = self._panels[pad] = Panel(self._bus.i2c, kind, setup, self._looks[pad])
        return panel

    def _talk(self, pad: int, method: "Callable[..., None]", what: object = None) -> bool:
        """Call a method of a pad's panel. If the bus fails, free it at once for the other pads."""
        bus = self._bus
        try:
            if bus.select(pad):
                panel = self._panels[pad]
                method(panel) if what is None else method(panel, what)
                return True
        except OSError:
            pass
        bit = 1 << pad
        self._working &= ~bit
        self._filling &= ~bit
        # It counts as present until a second try fails too: the multiplexer may only have reset.
        if self._retried & bit:
            self._present &= ~bit
        self._retried |= bit
        bus.open(True)
        bus.survey()
        bus.open(False)
        return False

    def _look(self) -> None:
        """Try every socket. It allocates nothing unless a panel needs work."""
        bus = self._bus
        bus.open(True)
        bus.survey()
        trusted = self._working & ~self._doubted
        self._shorted = self._doubted = to_start = to_refresh = 0
        for pad in range(PADS):
            bit = 1 << pad
            panel = self._panels[pad]
            if not (bus.select(pad) and bus.answers(DISPLAY_ADDRESS)):
                if trusted & bit:
                    self._doubted |= bit
                    self._round_at = ticks_add(ticks_ms(), _RECHECK_MS - _ROUND_MS)
                else:
                    self._present &= ~bit
                if not (bus.fault or bus.deselect()):
                    self._shorted |= bit
            elif panel is None or not self._working & bit:
                if self._present & bit or not self._retried & bit:
                    to_start |= bit
            elif self._filling & bit:
                pass
            elif not panel.tells_status:
                to_refresh |= bit
            else:
                try:
                    if panel.went_dark():
                        to_start |= bit
                except OSError:
                    to_start |= bit
        self._working &= self._present
        self._filling &= self._present
        bus.open(False)
        if to_start or to_refresh:
            for pad in range(PADS):
                if to_start >> pad & 1:
                    self._start(pad)
                elif to_refresh >> pad & 1 and (self._rounds + pad) & 1:
                    self._talk(pad, Panel.refresh, self._rounds >> 1)

    def _start(self, pad: int) -> None:
        self._panel(pad)
        if self._talk(pad, Panel.start):
            bit = 1 << pad
            self._filled[pad] = 0
            self._present |= bit
            self._working |= bit
            self._filling |= bit

    def _fill(self, pad: int, pages: int) -> None:
        page = self._filled[pad]
        end = self._filled[pad] = min(page + pages, _PAGES)
        if self._talk(pad, Panel.write_window, (page, end - page, 0, _WIDTH)) and end == _PAGES:
            self._filling &= ~(1 << pad)
            self._talk(pad, Panel.light)
