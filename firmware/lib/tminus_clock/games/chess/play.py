"""The chess clock's buttons and sounds."""

from tminus_board.pins import GM, GO, NO, PLUS, YES
from tminus_rules import BadInput
from tminus_rules.chess.state import OVER, READY

from ...display import icons, widgets
from ...lazy import borrow, forget
from ...mode import NEVER_MS, Game
from . import alerts, screens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tminus_rules.chess.state import State
    from tminus_rules.session import Session

    from ...clock import Clock

REMATCH_WINDOW_MS = 5000


class Play(Game):
    def __init__(self, clock: "Clock", session: "Session") -> None:
        super().__init__(clock, session)
        state: "Any" = session.state
        self.state: "State" = state
        self._names = [widgets.fit(session.player(seat), 48) for seat in sorted(state.order)]
        self.label, self.echo = self.part("menu").introduce(session)
        self._flags = len(state.flagged)
        self._lit = GM  # the seat whose panel is inverted, if any
        self._rematch_until_ms = -1
        for name in ("reader", "tokens", "spelling", "wording"):
            forget("tminus_rules.chess." + name)
        self._light()

    def part(self, name: str) -> "Any":
        """One of the modules that are not kept during play."""
        return borrow("tminus_clock.games.chess." + name)

    def name(self, seat: int) -> str:
        """Short enough to go inside a sentence."""
        return self._names[seat - 1]

    def view(self, pad: int) -> tuple:
        return screens.seat_view(self, pad) if pad else screens.gm_view(self)

    def describe(self, action: tuple) -> str:
        from tminus_rules.chess.wording import action_in_words

        return action_in_words(self.session, action)

    def summary(self) -> str:
        return self.part("menu").summary(self)

    def menu(self) -> list:
        return self.part("menu").entries(self)

    def holds(self, pad: int, button: int) -> bool:
        if not self.state.running():
            return False
        if pad != GM:
            return button == PLUS
        if self.session.paused:
            return button in (YES, NO)
        return button in (PLUS, NO) and bool(self.state.turn)

    def context(self) -> object:
        return self.state.phase, self.state.turn, self.session.paused

    def press(self, pad: int, button: int, held: bool) -> None:
        phase = self.state.phase
        if phase == READY:
            self._press_when_ready(pad, button)
        elif phase == OVER:
            self._press_when_over(pad, button)
        elif pad == GM:
            self._gm_press(button, held)
        elif button == GO:
            self._go(pad)
        elif button == PLUS:
            self._pass_or_take(pad, held)

    def due_in_ms(self) -> int:
        return (
            alerts.due_in_ms(self.state)
            if self.state.turn and not self.session.paused
            else NEVER_MS
        )

    def changed(self, action: tuple | None) -> None:
        state = self.state
        if len(state.flagged) > self._flags:
            self.clock.sound("alarm", state.flagged[-1])
        elif action is None and state.turn and not self.session.paused:
            cue = alerts.cue(state.timers[state.turn - 1])
            if cue:
                self.clock.sound(cue, state.turn)
        self._flags = len(state.flagged)
        self._rematch_until_ms = -1
        self._light()

    def rematch(self) -> None:
        """A new game from this one's set-up. This one is ended, and stays among the saved games."""
        setup = self.session.setup
        if self.state.running():
            self.clock.record(("end",))
        try:
            self.clock.start("chess", setup["players"], setup["options"], names=setup["names"])
        except BadInput as error:
            self.clock.refuse(GM, str(error))

    def _light(self) -> None:
        seat = GM if self.session.paused else self.state.turn
        if seat != self._lit:
            displays = self.clock.board.displays
            if self._lit:
                displays.invert(self._lit, False)
            if seat:
                displays.invert(seat, True)
                self.clock.views.clear_notice(seat)
            self._lit = seat

    def _press_when_ready(self, pad: int, button: int) -> None:
        first = pad or self.state.order[0]
        if pad == GM and button == PLUS:
            self.part("setup").open_setup(self)
        elif button in (GO, PLUS, YES):
            if button == GO and self.state.players == 2:
                first = 3 - pad  # as on any chess clock, Black's press starts White's time
            self.clock.act(pad, ("start", first), "start")

    def _press_when_over(self, pad: int, button: int) -> None:
        clock = self.clock
        if button != (PLUS if pad else YES):
            clock.tell(pad, "The game is over")  # in silence, so that a late GO leaves the alarm
        elif clock.now_ms <= self._rematch_until_ms:
            clock.soon(self.rematch)
        else:
            self._rematch_until_ms = clock.now_ms + REMATCH_WINDOW_MS
            icon = icons.PLUS if pad else icons.YES
            clock.tell(pad, icon + " again for a rematch", REMATCH_WINDOW_MS)
            clock.sound("tap", pad)

    def _go(self, seat: int) -> None:
        turn, paused = self.state.turn, self.session.paused
        if paused or turn == seat:
            self.clock.act(seat, ("press", seat))
        elif turn:
            self.clock.refuse(seat, "It is %s's turn" % self.name(turn))
        else:
            self.clock.act(seat, ("round", seat))

    def _pass_or_take(self, seat: int, held: bool) -> None:
        moving = seat == self.state.turn
        if self.session.paused:
            self.clock.refuse(seat, "The game is paused")
        elif held:
            self.clock.act(seat, ("pass" if moving else "give", seat), "charge")
        else:
            what = "pass for the round" if moving else "take the turn"
            self.clock.tell(seat, "Hold %s to %s" % (icons.PLUS, what))

    def _gm_press(self, button: int, held: bool) -> None:
        clock, paused = self.clock, self.session.paused
        if not paused and not self.state.turn:
            if button == YES:
                clock.act(GM, ("round", None), "start")
            elif button == PLUS:
                self.part("menu").open_turns(self)
        elif button == YES and not paused:
            clock.tell(GM, "For a rematch: %s, then hold %s" % (icons.PAUSE, icons.YES))
        elif not held:
            what = {YES: "for a rematch", PLUS: "to reverse the order"}.get(
                button, "to end the game" if paused else "for shared time"
            )
            clock.tell(GM, "Hold it " + what)
        elif button == YES:
            clock.soon(self.rematch)
        elif paused:
            clock.act(GM, ("end",), "over")
        else:
            clock.act(GM, ("reverse",) if button == PLUS else ("share",), "charge")
