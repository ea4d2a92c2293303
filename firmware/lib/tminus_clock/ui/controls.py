"""Sends each press to whatever has the pad, and keeps the buttons that every game shares."""

from tminus_board.pins import GM, GO, NO, PAUSE, PLUS, STAKE, UNDO, YES

from ..display import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .. import Now
    from .mode import Game
    from .notices import Notices
    from .stack import ModeStack

_AS_SEAT = {YES: GO, PLUS: PLUS, NO: STAKE}  # the GM's buttons, while acting for a seat


class Controls:
    def __init__(
        self,
        now: "Now",
        modes: "ModeStack",
        notices: "Notices",
        act: "Callable[[int, tuple], bool]",
        missing_seats: "Callable[[], list[int]]",
        heard_from: "Callable[[int], None]",
        open_menu: "Callable[[], None]",
    ) -> None:
        self._now, self._modes, self._notices = now, modes, notices
        self._act, self._missing_seats, self._open_menu = act, missing_seats, open_menu
        self._heard_from = heard_from

    def accepts(self, pad: int, button: int) -> bool:
        """Ask at each contact. If not, the press has woken the screens or was a slip."""
        modes = self._modes
        self._now.active_ms = self._now.ms
        self._heard_from(pad)
        return not modes.asleep and modes.is_meant(pad, button)

    def holds(self, pad: int, button: int) -> bool:
        modes = self._modes
        if modes.dialogs:
            return modes.dialogs[-1].holds(pad, button)
        if modes.game is None:
            return False
        if pad == GM and button == UNDO:
            return not modes.acting_for and bool(self._missing_seats())
        if pad == GM and modes.acting_for:
            if button == PAUSE:
                return False
            pad, button = modes.acting_for, _AS_SEAT[button]
        if pad > modes.game.session.setup["players"] or modes.is_stray(pad, button):
            return False
        return modes.game.holds(pad, button)

    def repeats(self, pad: int, button: int) -> bool:
        modes = self._modes
        if modes.dialogs:
            return modes.dialogs[-1].takes(pad) and modes.dialogs[-1].repeats(pad, button)
        if modes.game is None or pad > modes.game.session.setup["players"]:
            return False
        return modes.game.repeats(pad, button)

    def context(self) -> object:
        mode = self._modes.top()
        return mode and (mode, self._modes.acting_for, mode.context())

    def press(self, pad: int, button: int, held: bool) -> None:
        now, modes, notices = self._now, self._modes, self._notices
        now.pressed_ms = now.active_ms = now.ms
        modes.last_pad, modes.last_button = pad, button
        game, seat = modes.game, pad or modes.acting_for
        notices.texts[pad] = notices.texts[seat] = None
        if modes.dialogs:
            why = modes.dialogs[-1].refusal(pad, button, held)
            if why:
                notices.refuse(pad, why)
                return
            modes.dialogs[-1].press(pad, button, held)
        elif game is not None and (pad != GM or not self._shared_press(game, button, held)):
            if seat != pad:
                button = _AS_SEAT[button]
            if self._counts(game, seat, button):
                game.press(seat, button, held)  # from here, since the rules go deep
        notices.after_press(seat)
        modes.refresh()

    def _shared_press(self, game: "Game", button: int, held: bool) -> bool:
        """False if this press of the GM's is the game's own."""
        modes, session = self._modes, game.session
        if button == PAUSE:
            if session.paused:
                self._act(GM, ("resume",))
            elif session.state.pausable():
                self._act(GM, ("pause",))
            else:
                modes.soon(self._open_menu)
        elif button == UNDO and (held or modes.acting_for):
            later = [seat for seat in self._missing_seats() if seat > modes.acting_for]
            modes.act_for(later[0] if later else GM)
        elif button == UNDO:
            self._undo(game)
        elif button == PLUS and session.paused and not modes.acting_for:
            modes.soon(self._open_menu)
        else:
            return False
        return True

    def _counts(self, game: "Game", pad: int, button: int) -> bool:
        if pad > game.session.setup["players"]:
            return False
        stray = self._modes.is_stray(pad, button)
        if stray:
            self._notices.tell(pad, "Too soon: press again", 1000)  # silent, to spare any tune
        return not stray

    def _undo(self, game: "Game") -> None:
        notices, action = self._notices, game.session.last_action()
        if action is None:
            notices.refuse(GM, "Nothing to undo")
            return
        what = game.describe(action)
        question = "Undo: %s\n%s again to confirm" % (what, icons.UNDO)
        if notices.confirmed(GM, "undo", question) and self._act(GM, ("undo",)):
            notices.tell(GM, "Undone: " + what)
