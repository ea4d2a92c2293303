"""Sends each press to whatever has the pad, and keeps the buttons that every game shares."""

from tminus_board.pins import GM, GO, NO, PAUSE, PLUS, STAKE, UNDO, YES

from .display import icons
from .lazy import borrow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .clock import Clock
    from .mode import Game

UNDO_WINDOW_MS = 5000

_AS_SEAT = {YES: GO, PLUS: PLUS, NO: STAKE}  # the GM's buttons, while acting for a seat


class Controls:
    def __init__(self, clock: "Clock") -> None:
        self._clock = clock
        self.acting_for = GM  # the seat whose screen and buttons the GM's pad has taken on
        self._undo_until_ms = -1

    def holds(self, pad: int, button: int) -> bool:
        clock = self._clock
        if clock.dialogs:
            return clock.dialogs[-1].holds(pad, button)
        if not clock.game:
            return False
        if pad != GM:
            return pad <= clock.game.session.setup["players"] and clock.game.holds(pad, button)
        if button == UNDO:
            return not self.acting_for and bool(clock.missing_seats())
        if self.acting_for:
            return button != PAUSE and clock.game.holds(self.acting_for, _AS_SEAT[button])
        return clock.game.holds(pad, button)

    def repeats(self, pad: int, button: int) -> bool:
        clock = self._clock
        if clock.dialogs:
            return clock.dialogs[-1].takes(pad) and clock.dialogs[-1].repeats(pad, button)
        return clock.game is not None and clock.game.repeats(pad, button)

    def context(self) -> object:
        mode = self._clock.top()
        return mode and (mode, self.acting_for, mode.context())

    def press(self, pad: int, button: int, held: bool) -> None:
        clock = self._clock
        clock.note_press(pad)
        asked_to_undo = clock.now_ms <= self._undo_until_ms
        if pad == GM:
            self._undo_until_ms = -1
        if clock.dialogs:
            if clock.dialogs[-1].takes(pad):
                clock.dialogs[-1].press(pad, button, held)
            else:
                clock.refuse(pad, "Wait for the GM's pad")
        elif clock.game:
            if pad == GM:
                self._gm_press(clock.game, button, held, asked_to_undo)
            elif pad <= clock.game.session.setup["players"]:
                clock.game.press(pad, button, held)
        clock.refresh()

    def cancel_undo(self) -> None:
        """The action that UNDO named is no longer the last one."""
        if self._clock.now_ms <= self._undo_until_ms:
            self._clock.views.clear_notice(GM)
        self._undo_until_ms = -1

    def act_for(self, seat: int) -> None:
        clock = self._clock
        self.acting_for = seat
        clock.dialogs.clear()
        clock.upkeep.review()

    def _gm_press(self, game: "Game", button: int, held: bool, asked_to_undo: bool) -> None:
        clock, session = self._clock, game.session
        if button == PAUSE:
            if session.paused:
                clock.act(GM, ("resume",))
            elif session.state.pausable():
                clock.act(GM, ("pause",))
            else:
                self._open_menu()
        elif button == UNDO and (held or self.acting_for):
            later = [seat for seat in clock.missing_seats() if seat > self.acting_for]
            self.act_for(later[0] if later else GM)
        elif self.acting_for:
            game.press(self.acting_for, _AS_SEAT[button], held)
        elif button == UNDO:
            self._undo(game, asked_to_undo)
        elif button == PLUS and session.paused:
            self._open_menu()
        else:
            game.press(GM, button, held)

    def _undo(self, game: "Game", confirmed: bool) -> None:
        clock, action = self._clock, game.session.last_action()
        if action is None:
            clock.refuse(GM, "Nothing to undo")
            return
        what = game.describe(action)
        if not confirmed:
            self._undo_until_ms = clock.now_ms + UNDO_WINDOW_MS
            clock.tell(GM, "Undo: %s\n%s again to confirm" % (what, icons.UNDO), UNDO_WINDOW_MS)
            clock.sound("tap")
        elif clock.act(GM, ("undo",)):
            clock.tell(GM, "Undone: " + what)

    def _open_menu(self) -> None:
        borrow("tminus_clock.menus").open_game_menu(self._clock)
