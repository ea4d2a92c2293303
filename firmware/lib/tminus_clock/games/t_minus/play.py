"""T-Minus as the clock sees it: picks the scene, guards against stray presses, tells results."""

from tminus_board.pins import GM, GO, YES
from tminus_rules.t_minus.state import State

from ...display import icons, widgets
from ...lazy import borrow, forget
from ...mode import NEVER_MS, Game
from . import alarms, wording
from .scene import Scene, lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tminus_rules.session import Session

    from ...clock import Clock

GUARD_MS = 500  # after a roll closes, a phase changes or a GO, when a press is taken for a stray
RESULT_MS = 8000

_PACKAGE = "tminus_clock.games.t_minus."
_RESHAPING = ("undo", "pass", "correct", "away", "back")  # these may change who is due


class Play(Game):
    def __init__(self, clock: "Clock", session: "Session") -> None:
        super().__init__(clock, session)
        assert isinstance(session.state, State)
        self.state: State = session.state
        self._context = 0
        self._guarded_until_ms = [0] * (self.state.players + 1)
        self._phase, self._roller = self._position()
        self._levels = alarms.levels(self.state)
        self._result = ("", GM)  # the last roll's outcome in a word or two, and who narrates it
        self._result_until_ms = 0
        self._code: dict = {}  # by phase: the heap holds only this one's module and the next's
        self.scene = self._new_scene()

    def _position(self) -> tuple[tuple, int]:
        state = self.state
        return (state.part, state.phase, state.moments), state.roll.seat if state.roll else 0

    def _new_scene(self) -> Scene:
        phase = self.state.phase
        if phase not in self._code:
            self._code[phase] = borrow(_PACKAGE + ("ending" if phase == "over" else phase))
        code = self._code[phase]
        self._code = {phase: code}
        if phase == "moment":
            return code.MomentScene(self)
        if phase == "committee":
            return code.Committee(self)
        if phase == "framing":
            return code.framing_scene(self)
        return code.Draft(self) if phase == "draft" else code.Ending(self)

    def prepare(self) -> None:
        phase = self.scene.next_phase()
        if phase and phase not in self._code:
            self._code[phase] = borrow(_PACKAGE + phase)
        forget("tminus_rules.t_minus.options")
        forget("tminus_rules.options")

    def move_to(self, scene: Scene) -> None:
        self.scene = scene
        self._context += 1
        self._guard_all()

    def _guard_all(self) -> None:
        self._guarded_until_ms = [self.clock.now_ms + GUARD_MS] * (self.state.players + 1)
        for seat in self.state.seats:  # a refusal from before would cover the news
            self.clock.views.clear_notice(seat)

    def last_face(self) -> int | None:
        """The face of the throw just made, if the clock threw it."""
        action = self.session.last_action()
        return action[1] if action and action[0] == "throw" and isinstance(action[1], int) else None

    # Presses

    def context(self) -> object:
        return self._context

    def holds(self, pad: int, button: int) -> bool:
        return self.clock.now_ms >= self._guarded_until_ms[pad] and self.scene.holds(pad, button)

    def press(self, pad: int, button: int, held: bool) -> None:
        clock = self.clock
        if clock.now_ms < self._guarded_until_ms[pad]:
            clock.tell(pad, "Too soon: press again", 1000)  # silent, to spare a result's tune
            return
        if self.state.phase != "moment":
            self._result_until_ms = 0  # it covers what is on offer
        if pad != GM and self.state.away[pad - 1] and self.state.phase != "draft":
            clock.refuse(pad, "You are marked away")
        elif pad != GM:
            self.scene.player_press(pad, button, held)
        else:
            self.scene.gm_press(button, held)
        if button == GO or (button == YES and self.state.phase == "draft"):
            self._guarded_until_ms[pad] = clock.now_ms + GUARD_MS

    def quiet(self) -> bool:
        """Just after a press its owner is reading; in a long lull nobody is about to press."""
        since_ms = self.clock.now_ms - self.clock.pressed_ms
        return 150 < since_ms < 350 or (since_ms > 2000 and not self.state.roll)

    # What follows from an action, or from time

    def due_in_ms(self) -> int:
        result_ms = self._result_until_ms - self.clock.now_ms
        return min(
            self.scene.due_in_ms(),
            result_ms if result_ms > 0 else NEVER_MS,
            alarms.next_in_ms(self.state) if self.session.running() else NEVER_MS,
        )

    def changed(self, action: tuple | None) -> None:
        verb = action[0] if action else None
        phase, roller = self._position()
        levels = alarms.levels(self.state)
        closed_by = self._roller if not roller else 0
        if verb == "undo" or roller:
            self._result_until_ms = 0
        elif closed_by:
            self._result = self._outcome(closed_by)
            self._result_until_ms = self.clock.now_ms + RESULT_MS
        if verb != "undo":
            self._sound(closed_by, levels, phase != self._phase)
        if phase != self._phase or (phase[1] == "framing" and verb in _RESHAPING):
            self.move_to(self._new_scene())
        elif roller != self._roller or verb in ("undo", "pause"):
            self._context += 1
            if closed_by:
                self._guard_all()
        self._phase, self._roller, self._levels = phase, roller, levels

    def _sound(self, closed_by: int, levels: list[int], new_phase: bool) -> None:
        clock, state = self.clock, self.state
        if closed_by:
            clock.sound(state.result or "fail", closed_by)
        ended = new_phase and state.phase in ("committee", "over")
        news = alarms.worst_news(self._levels, levels) if ended or not new_phase else None
        if news and (news[0] in ("dry", "dead") or (state.phase == "moment" and not ended)):
            clock.sound(news[0], news[1], after=True)
        if ended:
            clock.sound("over", GM, after=True)

    # Screens

    def view(self, pad: int) -> tuple:
        scene, session = self.scene, self.session
        running = session.running()
        telling = self.clock.now_ms < self._result_until_ms
        if pad == GM:
            view = scene.gm_heading() + scene.gm_clocks(running)
            view += lines(5, *self._result_lines(GM)) if telling else scene.gm_rows()
            paused = (icons.PAUSE + " resume", icons.PLUS + " menu", icons.UNDO + " undo")
            return view + (widgets.hints(*(paused if session.paused else scene.gm_hints())),)
        view = scene.player_clocks(pad, running)
        if telling:
            outcome, narrator = self._result_lines(pad)
            view += (widgets.title(4, outcome),) + lines(6, narrator)
        else:
            view += scene.player_rows(pad)
        if session.paused or (self.state.away[pad - 1] and self.state.phase != "draft"):
            return view
        return view + (widgets.hints(*scene.player_hints(pad)),)

    def _outcome(self, roller: int) -> tuple[str, int]:
        """Rule 14: the GM narrates a win, and the player a failure."""
        if not self.state.in_moment(roller):
            return "FAILED: TIME", roller
        face = self.last_face()
        thrown = " ON %d" % face if face else ""
        return ("WON" + thrown, GM) if self.state.result == "win" else ("FAILED" + thrown, roller)

    def _result_lines(self, pad: int) -> tuple[str, str]:
        outcome, narrator = self._result
        if narrator == pad:
            return outcome, "You narrate"
        return outcome, self.scene.name(narrator, 70) + " narrates"

    def describe(self, action: tuple) -> str:
        return borrow(_PACKAGE + "actions").describe(self.session, action)

    def summary(self) -> str:
        state = self.state
        names = ", ".join([self.scene.name(seat, 34) for seat in state.seats])
        if state.phase == "over":
            return "This game is over\n" + names
        where = "" if state.part == "final" or not state.moments else ", Moment %d" % state.moments
        return "%s%s\n%s" % (wording.PARTS[state.part], where, names)

    def menu(self) -> list:
        return borrow(_PACKAGE + "menu").items(self)
