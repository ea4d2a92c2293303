"""T-Minus as the clock sees it: picks the scene, sounds the alarms and tells results."""

from tminus_board.pins import GM, GO, STAKE, YES
from tminus_rules.session import Session
from tminus_rules.t_minus.moments import due
from tminus_rules.t_minus.state import State
from tminus_rules.times import MINUTE_MS, write_countdown

from ... import NEVER_MS
from ...display import icons, widgets
from ..api import GameApi
from ..scene import SceneGame
from . import wording
from .scene import NOBODY, Scene, lines

RESULT_MS = 8000

_TIME_UP_MS = 3000
_LOW_MS, _LOWER_MS = 5 * MINUTE_MS, MINUTE_MS
_CUES = ("", "low", "lower", "out", "dry", "dead")  # by level, each worse than the last
_PAUSED_HINTS = (icons.PAUSE + " resume", icons.PLUS + " menu", icons.UNDO + " undo")
_TIMED_OUT = "FAILED: TIME"
_IN_A_ROLL = ("boost", "oppose", "use", "emotion", "throw")
_HERE, _SHOPPING = "tminus_clock.games.t_minus.", "tminus_rules.t_minus.committee"
_AHEAD = {
    "draft": (_HERE + "framing", "tminus_clock.display.fonts.digits4"),
    "framing": (_HERE + "framing", _HERE + "moment"),
    "moment": (_SHOPPING, _HERE + "committee"),
    "committee": (_SHOPPING, _HERE + "framing", _HERE + "vote"),
}


class Pads(SceneGame):
    state: State
    scene: Scene

    def __init__(self, api: GameApi, session: Session) -> None:
        super().__init__(api, session)
        self._roll, self._last = self.state.roll, session.last_action()
        self.levels = _levels(self.state)
        self._result = ("", GM)  # the last roll's outcome in a word or two, and who narrates it
        self._result_until_ms = 0
        self._picking = NOBODY  # a seat that has since pressed STAKE, and needs to see its Stake
        self._late: list[int] = []  # the pads that were about to press when the Moment ended

    def phase(self) -> object:
        state = self.state
        return state.part, state.phase, state.moments, state.wrapups is None, due(state)

    def new_scene(self) -> Scene:
        phase = self.state.phase
        self.ahead = _AHEAD.get(phase, ())
        if phase == "moment":
            from .moment import MomentScene

            return MomentScene(self)
        if phase == "committee":
            import tminus_rules.t_minus.committee  # noqa: F401 (here, where the stack has room)

            from .committee import Committee

            return Committee(self)
        if phase == "framing":
            return self._scene_before_a_moment()
        if phase == "draft":
            from .draft import Draft

            return Draft(self)
        from .ending import Ending

        return Ending(self)

    def _scene_before_a_moment(self) -> Scene:
        if not due(self.state):
            from .ending import Waiting

            return Waiting(self)
        from .framing import Framing  # first, as the others would load it deeper in the stack

        if self.state.wrapups is not None:
            from .wrapup import Wrapup

            return Wrapup(self)
        scene = Framing(self)
        if not scene.awaits_vote():
            return scene
        from .vote import Vote

        return Vote(self)

    def last_face(self) -> int | None:
        """The face of the throw just made, if the clock threw it."""
        action = self.session.last_action()
        return action[1] if action and action[0] == "throw" and isinstance(action[1], int) else None

    def timed_out(self) -> bool:
        """Whether time has only just failed a roll."""
        return self.api.now.ms < self._result_until_ms and self._result[0] == _TIMED_OUT

    # Presses

    def _must_be_told(self, pad: int) -> bool:
        """Whether the pad's next press may be meant for the Moment that has just ended."""
        fresh = self.api.now.ms < self._result_until_ms and pad in self._late
        return self.state.phase == "committee" and (fresh or self.api.asked(pad) == ("wrap",))

    def _is_away(self, pad: int) -> bool:
        return pad != GM and self.state.away[pad - 1] and self.state.phase != "draft"

    def press(self, pad: int, button: int, held: bool) -> None:
        api = self.api
        if button == STAKE and pad != GM:
            self._picking = pad
        if self._is_away(pad):
            api.refuse(pad, "You are marked away")
        elif self.session.paused and pad != GM:
            api.refuse(pad, "The game is paused")
        elif self._must_be_told(pad):
            self._late = [other for other in self._late if other != pad]
            api.sound("tap", pad)
            api.guard(pad, (), 1000)
        else:
            if pad == GM:
                self.scene.gm_press(button, held)
            else:
                self.scene.player_press(pad, button, held)
            if button == GO or (button == YES and self.state.phase == "draft"):
                api.guard(pad)

    def quiet(self) -> bool:
        """Just after a press its owner is reading; in a long lull nobody is about to press."""
        since_ms = self.api.now.ms - self.api.now.pressed_ms
        return 150 < since_ms < 350 or (since_ms > 2000 and not self.state.roll)

    # What follows from an action, or from time

    def due_in_ms(self) -> int:
        result_ms = self._result_until_ms - self.api.now.ms
        return min(
            result_ms if result_ms > 0 else NEVER_MS,
            _alarm_in_ms(self.state) if self.session.running() else NEVER_MS,
        )

    def changed(self, action: tuple | None) -> None:
        scene, roll, undone = self.scene, self.state.roll, action == ("undo",)
        super().changed(action)
        levels = _levels(self.state)
        closed_by = self._roll.seat if self._roll and not roll else 0
        if closed_by and not undone:
            self._result, self._late = self._outcome(closed_by), [GM, closed_by]
            self._result_until_ms, self._picking = self.api.now.ms + RESULT_MS, NOBODY
        elif not action and self.scene is not scene and self.state.phase == "committee":
            self._result, self._late = ("The Moment is over", NOBODY), list(self.state.seats)
            self._result_until_ms = self.api.now.ms + _TIME_UP_MS
        elif undone or roll or self.scene is not scene:
            self._result_until_ms = 0
        if not undone:
            self._sound(closed_by, levels, self.scene is not scene)
        elif self._last and self._last[0] in _IN_A_ROLL and not roll:
            news = "Took back %s, but the roller's time has run out, so the roll fails"
            news %= self.describe(self._last)
            self.api.soon(lambda: self.api.tell(GM, news, RESULT_MS))  # in place of "Undone"
        if closed_by or self.scene is not scene:
            self.api.guard()
            for seat in self.state.seats:  # a refusal from before would cover the news
                self.api.tell(seat, "")
        self._roll, self.levels, self._last = roll, levels, self.session.last_action()

    def _sound(self, closed_by: int, levels: list[int], new_phase: bool) -> None:
        api, state = self.api, self.state
        if closed_by:
            api.sound(state.result or "fail", closed_by)
        ended = new_phase and state.phase in ("committee", "over")
        may_be_news = levels != self.levels and (ended or not new_phase)
        news = _worst_news(self.levels, levels) if may_be_news else None
        if news and (news[0] in ("dry", "dead") or (state.phase == "moment" and not ended)):
            api.sound(news[0], news[1], after=True)
        if ended:
            api.sound("over", GM, after=True)

    # Screens

    def view(self, pad: int) -> tuple:
        scene, running = self.scene, self.session.running()
        if pad == GM:
            view = scene.gm_heading() + scene.gm_clocks(running) + self._rows(GM)
        else:
            view = scene.player_clocks(pad, running) + self._rows(pad)
        if self.session.paused and pad != GM:
            return view + (widgets.text(7, "PAUSED", align=widgets.CENTRE, invert=True),)
        if self.session.paused:
            hints: tuple = _PAUSED_HINTS
        elif self._is_away(pad):
            hints = ()
        elif self._must_be_told(pad):
            hints = ((icons.GO if pad else icons.YES) + " OK",)
        else:
            hints = scene.player_hints(pad) if pad else scene.gm_hints()
        return view + (widgets.hints(*hints),)

    def captions(self, pad: int) -> tuple:
        idle = self.session.paused or self._is_away(pad) or self._must_be_told(pad)
        return () if idle else self.scene.captions(pad)

    def _rows(self, pad: int) -> tuple:
        """The scene's own rows, or a fresh result. That keeps to one row if they have news too."""
        scene = self.scene
        if self.api.now.ms >= self._result_until_ms:
            return scene.player_rows(pad) if pad else scene.gm_rows()
        outcome, who = self._result
        if self.state.phase != "moment" or pad == self._picking or self.api.asked(pad):
            if who == pad:
                outcome += ". You narrate"
            banner = widgets.text(4 if pad else 5, outcome, align=widgets.CENTRE, invert=True)
            return widgets.overlay(scene.player_rows(pad) if pad else scene.gm_rows(), (banner,))
        narrator = "You narrate" if who == pad else scene.say("%s narrates", who)
        return ((widgets.title(4, outcome),) if pad else lines(5, outcome)) + lines(6, narrator)

    def _outcome(self, roller: int) -> tuple[str, int]:
        """Rule 14: the GM narrates a win, and the player a failure."""
        if not self.state.in_moment(roller):
            return _TIMED_OUT, roller
        face = self.last_face()
        thrown = " ON %d" % face if face else ""
        return ("WON" + thrown, GM) if self.state.result == "win" else ("FAILED" + thrown, roller)

    def describe(self, action: tuple) -> str:
        from .action_words import describe

        return describe(self.session, action)

    def summary(self) -> str:
        state = self.state
        where = "" if state.part == "final" or not state.moments else ", Moment %d" % state.moments
        stage = "This game is over" if state.over() else wording.PARTS[state.part] + where
        return "Life: %s\n%s" % (", ".join(map(write_countdown, state.life_ms)), stage)

    def menu(self) -> list:
        from .menu import items

        return items(self)


# Alarms: a seat runs low, is out, dry or dead. Each also shows in the seat's tag.


def _levels(state: State) -> list[int]:
    return [_level(state, seat) for seat in state.seats]


def _level(state: State, seat: int) -> int:
    if state.in_moment(seat):
        limit_ms = state.limit_ms(seat)
        return (limit_ms <= _LOW_MS) + (limit_ms <= _LOWER_MS)
    if not state.life_ms[seat - 1]:
        return 5 if state.part == "final" else 4
    return 0 if state.moment.allotment_ms[seat - 1] is None else 3


def _worst_news(before: list[int], now: list[int]) -> tuple[str, int] | None:
    """The cue and the seat of the gravest change for the worse."""
    news = [(worse, -index) for index, worse in enumerate(now) if worse > before[index]]
    return (_CUES[max(news)[0]], 1 - max(news)[1]) if news else None


def _alarm_in_ms(state: State) -> int:
    """How long the clocks can run before a level changes."""
    soonest_ms = state.until_zero_ms()
    for seat in state.seats:
        if state.in_moment(seat) and not state.away[seat - 1]:
            limit_ms = state.limit_ms(seat)
            if limit_ms > _LOWER_MS:
                next_ms = _LOW_MS if limit_ms > _LOW_MS else _LOWER_MS
                soonest_ms = min(soonest_ms, limit_ms - next_ms)
    return soonest_ms
