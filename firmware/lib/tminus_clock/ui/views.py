"""Decides what each screen shows: the game or a dialog, with notices and faults laid over it."""

from tminus_board.pins import GM, PADS

from .. import NEVER_MS, Now
from ..display import icons, widgets
from ..display.screens import Screens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tminus_board.board import Board

    from .notices import Notices
    from .stack import ModeStack

_BLINK_MS = 3000  # banners take turns with the row that they cover
_AS_SEAT = "%s=%s %s=%s %s exit" % (icons.YES, icons.GO, icons.NO, icons.STAKE, icons.UNDO)


class Views:
    def __init__(self, now: Now, modes: "ModeStack", notices: "Notices", board: "Board") -> None:
        self._now, self._modes, self._notices = now, modes, notices
        self._present = board.displays.present
        self.screens = Screens(board.displays, board.buttons.waiting)
        self._banners_of: object = None  # the faults, or the seat that the GM acts for
        self._banner_turn = 0  # an index into the banners, or one past them to show none
        self._blink_ms = 0

    def draw_one(self) -> bool:
        """Draw one stale pad, so that a press never waits for all of them. False if none was."""
        modes = self._modes
        pad = modes.last_pad
        while modes.stale:
            if modes.stale >> pad & 1:
                modes.stale ^= 1 << pad
                if self._present(pad) and not modes.asleep:
                    self.screens.show(pad, self._view(pad), self._now.ms)
                    return True
            pad = (pad + 1) % PADS
        return False

    def stamp(self, text: str) -> None:
        """Lay a line over the bottom row of every screen as it stands, at once."""
        screens = self.screens
        for pad in filter(self._present, range(PADS)):
            screens.show(pad, _with_banner(screens.shown[pad], text, 7), self._now.ms)
        self._modes.refresh()  # so that it goes again, should this boot go on

    def blink(self, now_ms: int) -> int:
        """Give the next banner its turn, and return how long until the one after."""
        if not self._banners_of:
            return NEVER_MS
        if now_ms >= self._blink_ms:
            self._banner_turn += 1
            self._blink_ms = now_ms + _BLINK_MS
            self._modes.redraw(GM)
        return self._blink_ms - now_ms

    def bare_view(self, pad: int) -> tuple:
        """The mode that has the pad, the seat that the pad stands for, and that mode's widgets."""
        modes = self._modes
        view = modes.dialogs[-1].view(pad) if modes.dialogs else None
        if view is not None:
            return modes.dialogs[-1], pad, view
        game, seat = modes.game, pad or modes.acting_for
        if game is None:
            return None, seat, title_view(seat, not modes.dialogs)
        if seat <= game.session.setup["players"]:
            return game, seat, game.view(seat) or ()
        words = "Seat %d is not in this game" % seat
        return None, seat, (widgets.text(3, words, align=widgets.CENTRE),)

    def _view(self, pad: int) -> tuple:
        modes, notices = self._modes, self._notices.texts
        _, seat, view = self.bare_view(pad)
        notice = notices[pad] or notices[seat]
        if pad == GM:
            view = self._with_banners(view)
            for seat in range(1, PADS) if modes.screenless else ():
                if notices[seat] and modes.screenless >> seat & 1:
                    notice = notice or "Seat %d: %s" % (seat, notices[seat])
        if notice:
            lines = widgets.wrap(notice, 124)[:4]
            for index, line in enumerate(lines):
                view = _with_banner(view, line, 7 - len(lines) + index)
        return view

    def _with_banners(self, view: tuple) -> tuple:
        seat, faults = self._modes.acting_for, self._notices.faults
        if (seat or faults) != self._banners_of:
            self._banners_of, self._banner_turn = seat or faults, 0
            self._blink_ms = self._now.ms + _BLINK_MS
        if seat and self._banner_turn % 2 == 0:
            return _with_banner(view, "Seat %d: %s" % (seat, _AS_SEAT), 4)  # clear of its clock
        turn = self._banner_turn % (len(faults) + 1)
        if not seat and turn < len(faults):
            return _with_banner(view, icons.WARNING + " " + faults[turn], 0)
        return view


def title_view(pad: int, loading: bool = False) -> tuple:
    return (
        widgets.title(2, "T-MINUS"),
        widgets.text(5, "Seat %d" % pad if pad else "Game master", align=widgets.CENTRE),
        widgets.hints("Loading" if loading else ""),
    )


def _with_banner(view: tuple, text: str, row: int) -> tuple:
    return widgets.overlay(view, (widgets.text(row, text, align=widgets.CENTRE, invert=True),))
