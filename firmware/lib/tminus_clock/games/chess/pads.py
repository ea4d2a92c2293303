"""The chess clock's game: which scene has the pads, and the sounds that time makes by itself."""

from tminus_board.pins import GM, YES
from tminus_rules.chess.state import OVER, PLAYING, READY, State
from tminus_rules.session import Session
from tminus_rules.times import MINUTE_MS

from ... import NEVER_MS
from ...display import icons
from ..api import GameApi
from ..scene import SceneGame
from . import alerts, screens
from .scenes import ChessScene, Over, Paused, Ready, Shared, Turns

_SCENES: dict = {READY: Ready, PLAYING: Turns, "shared": Shared, "paused": Paused, OVER: Over}


class Pads(SceneGame):
    state: State
    plays_on_the_hub = True
    needs_gm = False

    def __init__(self, api: GameApi, session: Session) -> None:
        state = session.trace()  # a script may hold passes and rounds without the option
        self.board_game = session.setup["players"] > 2 or bool(
            session.setup["options"]["board_game"] or state["passed"] or state["round"] > 1
        )
        super().__init__(api, session)
        self._remember()

    def turn(self) -> int:
        return self.state.turn

    def phase(self) -> object:
        state = self.state
        if self.session.paused:
            return "paused"
        return "shared" if state.phase == PLAYING and not state.turn else state.phase

    def new_scene(self) -> ChessScene:
        return _SCENES[self.phase()](self)

    def name(self, seat: int) -> str:
        return self.api.name(seat, 66)  # short enough to go inside a sentence

    def hub_alone(self) -> bool:
        """Whether the GM's screen is the only one. The seats may still have buttons."""
        return not any(map(self.api.has_screen, self.state.order))

    def lacks_result(self) -> bool:
        """A game of two is asked for one, so that none goes missing from their match."""
        return self.state.players == 2 and not self.state.places

    def describe(self, action: tuple) -> str:
        from tminus_rules.chess.wording import action_in_words

        return action_in_words(self.session, action)

    def summary(self) -> str:
        state = self.state
        where = "move %d" % (min(timer.moves for timer in state.timers) + 1)
        where = "round %d" % state.round if state.round > 1 else where
        how = screens.ending(self) + " at" if state.over() else "At"
        where = "Not started" if state.phase == READY else how + " " + where
        return "%s\n%s, %s" % (screens.times(state), where, screens.label(state))

    def menu(self) -> list:
        from .menu import entries

        return entries(self)

    def due_in_ms(self) -> int:
        moving = self.state.turn and not self.session.paused
        return alerts.due_in_ms(self.state) if moving else NEVER_MS

    def changed(self, action: tuple | None) -> None:
        api, state, before = self.api, self.state, self._turn
        if action == ("pause",):
            for seat in state.order:
                api.tell(seat, "")
        elif state.turn and state.turn != before:
            api.tell(state.turn, "")  # such as "It is Ana's turn"
        if action is None and state.turn != before:
            api.guard(GM, (YES,))  # a late press on the hub was meant for the turn that is over
        if len(state.flagged) > self._flags:
            api.sound("alarm", state.flagged[-1])
        elif action is None and before and not self.session.paused:
            pad, timer = before if api.has_screen(before) else GM, state.timers[before - 1]
            if state.turn != before or not state.turn_ms:
                api.sound("out", before)
                api.tell(pad, "Time: the turn has passed")
            elif timer.stage != self._stage:
                api.sound("out", before)
                words = "%s Stage %d ended, %d moves" % (icons.FLAG, timer.stage, timer.moves)
                api.tell(pad, words, MINUTE_MS)
            elif cue := alerts.cue(state):
                api.sound(cue, before)
        self._remember()
        super().changed(action)

    def _remember(self) -> None:
        """What `changed` compares with, to tell what time has done."""
        state = self.state
        self._flags, self._turn = len(state.flagged), state.turn
        self._stage = state.timers[state.turn - 1].stage
