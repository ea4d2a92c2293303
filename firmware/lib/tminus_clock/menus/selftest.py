"""The self-test: shows a builder each screen and button at work, and names what is miswired.

It keeps looking while it is open, so a fault goes away as soon as it is mended. It sounds even if
the clock is muted, since the buzzer is one of the things under test.
"""

from tminus_board import pins
from tminus_board.pins import GM, NO, PADS, PINS, UNDO, buttons_of, pin_name

from ..display import icons, widgets
from ..health import LOW_BATTERY_MV
from ..ui.mode import Dialog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tminus_board.board import Board

    from ..health import Health
    from ..play import Play

STUCK_MS = 3000
PAGE_MS = 3000
BEEP_EVERY_MS = 5000
# With no screen at all: how many beeps, by what is wrong with the GM's.
BEEPS = {"no multiplexer": 2, "bus stuck": 3, "no display": 4}
LABELS = ("GO", "+", "STAKE", "YES", "NO", "UNDO", "PAUSE")

_LOOK_MS = 1000
_TOGETHER_MS = 1  # joined pins change at the same instant, and fingers hardly ever do
_LOW_USB_MV = 4300
_HIGHEST_MV = 5500
_SCALE = (100, 120, 125, 120, 150, 120, 200, 120, 300, 240)
_BEEP = (200, 200, 0, 300)
_MARKS = {"ok": icons.TICK, "untested": "   ", "stuck": icons.WARNING, "joined": icons.WARNING}
_NO_ACKNOWLEDGE = "Some screens lack ACK: bridge D2 on a 2.42in, or ribbon pins 19 and 20"
_LEFT = 4
_INSIDE = 120


def pad_name(pad: int) -> str:
    return "pad %d" % pad if pad else "GM pad"


class SelfTest(Dialog):
    """A key is a (pad, button), and a fault a (pad, text): the GM's, if it is no one pad's."""

    def __init__(self, board: "Board", play: "Play", health: "Health", moved_pins: dict) -> None:
        self._now, self._sounds, self._board, self._health = play.now, play.sounds, board, health
        self._pins = moved_pins
        self._players = play.session.setup["players"] if play.session else 0
        self._keys = [(pad, button) for pad in range(PADS) for button in buttons_of(pad)]
        self._pressed: set[tuple] = set()
        self._down_since_ms: dict[tuple, int] = {}
        self._joined: list[tuple] = []  # pairs of keys
        self._last_key: tuple = ()
        self._last_press_ms = 0
        self._opened_ms = self._now.ms
        self._beep_ms = self._now.ms + 1500  # after the scale
        self._look()
        self._now.active_ms = self._now.ms
        self._sounds.play(_SCALE, GM, False)

    def takes(self, pad: int) -> bool:
        return True

    def due_in_ms(self) -> int:
        return _LOOK_MS - (self._now.ms - self._opened_ms) % _LOOK_MS

    def changed(self, action: tuple | None) -> None:
        self._look()
        displays = self._board.displays
        if self._now.ms >= self._beep_ms and not any(map(displays.present, range(PADS))):
            self._beep_ms = self._now.ms + BEEP_EVERY_MS
            self._sounds.play(_BEEP * BEEPS.get(displays.fault(GM) or "", 4), GM, False)

    def press(self, pad: int, button: int, held: bool) -> None:
        key = (pad, button)
        self._sounds.play("charge", pad, False)
        if key == (GM, self._exit_button()) and key in self._pressed:
            self.modes.close()
            return
        # If it is still joined to another, that one's press has just come, or comes next.
        self._joined = [pair for pair in self._joined if key not in pair]
        if self._last_key and self._now.ms - self._last_press_ms <= _TOGETHER_MS:
            self._joined.append((self._last_key, key))
        self._last_key, self._last_press_ms = key, self._now.ms
        self._pressed.add(key)
        self._down_since_ms[key] = self._now.ms
        self._look()

    def view(self, pad: int) -> tuple:
        marks = self._marks(pad)
        # The GM's screen tells of every fault, and so do the others if it has none.
        hears_all = pad == GM or not self._board.displays.present(GM)
        pages = [text for about, text in self._faults if hears_all or about == pad]
        if ": no display" in "".join(pages):
            pages.append(_NO_ACKNOWLEDGE)
        if pad == GM:
            pages += [self._no_screen(seat) for seat in self._screenless]
        if pad == GM or not pages:
            pages.append(self._advice(pad))
        page = pages[(self._now.ms - self._opened_ms) // PAGE_MS % len(pages)]
        row = 5 if len(widgets.wrap(page, _INSIDE)) < 3 else 4
        return (
            widgets.border()
            + self._heading(pad)
            + (widgets.text(3, ("   " if pad else " ").join(marks), 2, 124, widgets.CENTRE),)
            + widgets.paragraph(row, page, 7 - row, widgets.CENTRE, _LEFT, _INSIDE)
        )

    def closed(self) -> None:
        self._report["open"] = False

    def _make_report(self) -> dict:
        """What the last look found. docs/self-test.md describes the fields."""
        displays = self._board.displays
        pads = [
            {
                "display": displays.controller(pad) if displays.present(pad) else None,
                "expected": pad <= self._last_seat,
                "screenless": pad in self._screenless,
                "buttons": {
                    pins.BUTTON_NAMES[button]: self._verdicts[pad, button]
                    for button in buttons_of(pad)
                },
            }
            for pad in range(PADS)
        ]
        return {
            "open": True,
            "pads": pads,
            "supply_mv": self._supply_mv,
            "on_usb": self._on_usb,
            "faults": [text for _, text in self._faults],
        }

    def _heading(self, pad: int) -> tuple:
        if pad != GM:
            return (widgets.title(1, "SEAT %d" % pad, _LEFT, _INSIDE),)
        seats = " ".join([str(seat) for seat in range(1, PADS) if self._health.plugged_in(seat)])
        supply = ("USB " if self._on_usb else "Battery ") + self._volts()
        return (
            widgets.title(1, "GM", _LEFT, 30, widgets.LEFT),
            widgets.text(1, supply, 36, 88, widgets.RIGHT),
            widgets.text(2, "Pads " + seats if seats else "No pads", 36, 88, widgets.RIGHT),
        )

    def _marks(self, pad: int) -> list[str]:
        return [LABELS[button] + _MARKS[self._verdicts[pad, button]] for button in buttons_of(pad)]

    def _no_screen(self, seat: int) -> str:
        ticked = [mark for mark in self._marks(seat) if icons.TICK in mark]
        return "Pad %d has no screen\n%s" % (seat, " ".join(ticked))

    def _advice(self, pad: int) -> str:
        waiting = [
            key[0]
            for key in self._keys
            if key not in self._pressed
            and key[0] not in self._screenless
            and (key[0] == pad or (pad == GM and key[0] <= self._last_seat))
        ]
        if pad in waiting:
            text = "Press each button"
        elif waiting:
            text = "Now pad %d's buttons" % waiting[0]
        elif pad != GM:
            text = "This pad works"
        else:
            text = "Faults found: %d" % len(self._faults) if self._faults else "Everything works"
        if pad != GM:
            return text
        leave = self._exit_button()
        how = "%s leaves" if (GM, leave) in self._pressed else "%s twice leaves"
        return "%s\n%s" % (text, how % LABELS[leave])

    def _exit_button(self) -> int:
        """A stuck NO opens the self-test at every power-on, so it must not be the only way out."""
        return UNDO if self._verdicts[GM, NO] == "stuck" else NO

    def _verdict(self, key: tuple) -> str:
        now_ms = self._now.ms
        if now_ms - self._down_since_ms.get(key, now_ms) >= STUCK_MS:
            return "stuck"
        for pair in self._joined:
            if key in pair:
                return "joined"
        return "ok" if key in self._pressed else "untested"

    def _look(self) -> None:
        board = self._board
        for key in self._keys:
            if board.buttons.is_down(*key):
                self._down_since_ms.setdefault(key, self._now.ms)
            else:
                self._down_since_ms.pop(key, None)
        self._verdicts = {key: self._verdict(key) for key in self._keys}
        self._supply_mv = board.power.millivolts()
        self._on_usb = board.power.on_usb()
        # An empty socket is a fault only if a pad should be there: pads are plugged in from 1 up.
        alone = board.displays.fault(1) == "no multiplexer"
        self._last_seat = max(
            [pad for pad in range(PADS) if board.displays.present(pad)]
            + [pad for pad, _ in self._pressed]
            + [0 if alone else self._players]
        )
        # A seat that has pressed a button needs no screen, and no more buttons than that one.
        heard = {pad for pad, _ in self._pressed if pad and not board.displays.present(pad)}
        self._screenless = sorted(heard)
        self._faults = self._display_faults() + self._button_faults() + self._supply_faults()
        self._health.selftest_report = self._report = self._make_report()

    def _display_faults(self) -> list[tuple]:
        displays = self._board.displays
        causes = [displays.fault(pad) for pad in range(PADS)]
        wires = "SDA (%s) and SCL (%s)" % (self._gpio("sda"), self._gpio("scl"))
        if causes.count("bus stuck") == PADS:
            return [(GM, "bus stuck; check %s for a short" % wires)]
        if "display before the multiplexer" in causes:
            return [(GM, "a display is wired to the Pico; move it behind the multiplexer")]
        if "no multiplexer" in causes:
            for address in range(pins.MUX_ADDRESS + 1, pins.MUX_ADDRESS + 8):
                if displays.finds(GM, address):
                    return [(GM, "multiplexer at 0x%02X; join A0, A1 and A2 to ground" % address)]
            if causes[GM]:
                return [(GM, "no display and no multiplexer; check 3V3, GND, %s" % wires)]
            return []  # one screen needs none
        faults = []
        for pad, cause in enumerate(causes):
            if cause == "bus stuck":
                text = "bus stuck; check for a short, or VCC and GND swapped"
            elif cause and displays.finds(pad, pins.DISPLAY_ADDRESS + 1):
                text = "display at 0x3D; move its address link to 0x3C (0x78)"
            elif cause and pad <= self._last_seat and pad not in self._screenless:
                text = "no display; check SDA and SCL"
            else:
                continue
            faults.append((pad, "%s: %s" % (pad_name(pad), text)))
        return faults

    def _button_faults(self) -> list[tuple]:
        faults = []
        for key in self._keys:
            if self._verdicts[key] == "stuck":
                words = (pad_name(key[0]), LABELS[key[1]], self._gpio(pin_name(*key)))
                faults.append((key[0], "%s: %s is stuck; check %s for a short to ground" % words))
        for first, second in self._joined:
            other = "" if second[0] == first[0] else pad_name(second[0]) + "'s "
            which = (pad_name(first[0]), LABELS[first[1]], other + LABELS[second[1]])
            wires = (self._gpio(pin_name(*first)), self._gpio(pin_name(*second)))
            faults.append((first[0], "%s: %s is joined to %s; check %s and %s" % (which + wires)))
        return faults

    def _supply_faults(self) -> list[tuple]:
        supply_mv = self._supply_mv
        if supply_mv is None:
            return [(GM, "no supply reading; is this board a Pico?")]
        if supply_mv > _HIGHEST_MV:
            text = "too high; switch off, and use three cells"
        elif self._on_usb and supply_mv < _LOW_USB_MV:
            text = "low for USB; try another cable"
        elif supply_mv < LOW_BATTERY_MV:
            text = "low; change the cells"
        else:
            return []
        return [(GM, "supply of %s is %s" % (self._volts(), text))]

    def _volts(self) -> str:
        if self._supply_mv is None:
            return "? V"
        return "%d.%d V" % divmod((self._supply_mv + 50) // 100, 10)

    def _gpio(self, name: str) -> str:
        return "GP%d" % self._pins.get(name, PINS[name])
