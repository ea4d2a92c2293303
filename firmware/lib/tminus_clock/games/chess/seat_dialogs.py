"""What the menu and the set-up share. A player can use their dialogs from a seat, with no GM."""

from tminus_board.pins import GM, GO, NO, PAUSE, PLUS, UNDO, YES
from tminus_rules.chess.control import LONGEST_SETTING_S
from tminus_rules.times import MINUTE_MS, write_time

from ...display import icons, widgets
from ...ui.dialogs import Dial
from ...ui.mode import Dialog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..api import GameApi
    from .pads import Pads

NUDGE = "Nudge a slow turn"
ROUND_BONUS = "Add each round"

_AS_GM = ((YES, PLUS, NO), (YES, UNDO, PAUSE))  # GO, + and STAKE: tapped, and then held
_AS_SEAT = (
    (icons.YES, icons.GO),
    (icons.NO, icons.STAKE),
    (icons.UNDO, "hold " + icons.PLUS),
    (icons.PAUSE, "hold " + icons.STAKE),
)


class SeatDialog(Dialog):
    """Shows a dialog of the GM's on one seat's pad as well, with that pad's buttons."""

    def __init__(self, dialog: Dialog, seat: int) -> None:
        self._dialog, self.seat = dialog, seat

    def takes(self, pad: int) -> bool:
        return pad in (GM, self.seat)

    def holds(self, pad: int, button: int) -> bool:
        return pad != GM and button != GO

    def view(self, pad: int) -> tuple | None:
        view = self._dialog.view(GM) if self.takes(pad) else None
        if not (view and pad):
            return view
        rows = [widgets.Widget(*row[:5] + (_for_a_seat(row[5]),) + row[6:]) for row in view[:-1]]
        return tuple(rows) + (widgets.hints(*map(_for_a_seat, view[-1].content)),)

    def captions(self, pad: int) -> tuple:
        captions = self._dialog.captions(GM)
        return tuple(map(_for_a_seat, captions)) if pad else captions

    def menu_on(self, pad: int) -> object:
        return self._dialog.menu_on(GM) if self.takes(pad) else None

    def press(self, pad: int, button: int, held: bool) -> None:
        self._dialog.press(GM, _AS_GM[held][button] if pad else button, False)


def show(api: "GameApi", dialog: Dialog, seat: int = GM) -> None:
    """Open the dialog for this seat, or else for whoever is using the one beneath it."""
    seat = seat or pad_in_use(api)
    opened = SeatDialog(dialog, seat) if seat else dialog
    api.open(opened)
    dialog.modes = opened.modes


def pad_in_use(api: "GameApi") -> int:
    return getattr(api.top(), "seat", GM)


def take(pads: "Pads", action: tuple) -> bool:
    """Act from a menu, and close it."""
    api, was_running = pads.api, pads.session.running()
    if not api.act(pad_in_use(api), action):
        return False
    if not was_running:
        api.pause()  # a seat that comes back may reopen the game
    api.close_all()
    return True


def time_item(api: "GameApi", label: str, time_ms: int, done: "Callable[[int], object]") -> tuple:
    """A menu's item that shows a time which may be off, and opens a dial for it."""

    def write(time_ms: int) -> str:
        return write_time(time_ms) if time_ms else "off"

    def ask() -> None:
        limits, steps = (0, LONGEST_SETTING_S * 1000), (30_000, 5000, 5 * MINUTE_MS)
        show(api, Dial(label, time_ms, limits, done, steps, write))

    return "%s: %s" % (label, write(time_ms)), ask


def _for_a_seat(words: str) -> str:
    for gms, seats in _AS_SEAT:
        words = words.replace(gms, seats)
    return words
