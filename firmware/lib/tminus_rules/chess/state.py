"""A game on the chess clock: whose turn it is, how time passes, and what running out does."""

from ..state import BaseState, dump_fields, restore_fields
from .control import HOURGLASS, SCRABBLE, Control, seat_controls
from .timer import Timer
from .turns import ACTIONS, NOBODY, OVER, PLAYING, READY, press

_HANDING_ON = ("start", "press", "end", "pass", "give", "share", "round", "react", "out")
_AFTER_THE_END = ("correct", "add", "in", "win", "draw", "places", "scores", "white", "match")


class State(BaseState):
    def __init__(self, players: int, options: dict) -> None:
        super().__init__(players, options)
        self.timers = [Timer(control, options) for control in seat_controls(options, players)]
        self.flags_put_out = options["on_flag"] != "continue"
        self.phase = READY
        self.ended = False  # by the players' word, rather than by flags
        self.turn = NOBODY
        self.turn_ms = 0  # used so far in this turn, or in this stretch of shared time
        self.delay_ms = 0  # what is left of the mover's US delay
        self.shared_ms = 0
        self.round = 1
        self.order = list(self.seats)
        self.flagged: list[int] = []
        self.passed: list[int] = []
        self.out: list[int] = []  # taken out by the players' word, with no flag
        self.waiting: list[tuple] = []  # (turn, turn_ms, delay_ms), for each turn reacted to
        self.nudge_ms = options["nudge_s"] * 1000
        self.round_bonus_ms = options["round_bonus_s"] * 1000
        self.white = NOBODY  # in a game of two, whoever moves first
        self.match = [0, 0]  # their half points before this game
        self.places: list[int] = []  # the result: a place for each seat
        self.scores: list[int] = []

    def running(self) -> bool:
        return self.phase == PLAYING

    pausable = running

    def allowed_while_paused(self, action: tuple) -> bool:
        return action[0] not in ("press", "pass", "react")

    def undo_reruns_time(self, action: tuple) -> bool:
        """Whatever handed the turn on comes back with every clock as it stood just before."""
        return action[0] not in _HANDING_ON

    def is_out(self, seat: int) -> bool:
        return seat in self.out or (self.flags_put_out and seat in self.flagged)

    def is_waiting(self, seat: int) -> bool:
        """Whether the turn will come back to this seat, once a reaction ends."""
        return bool(self.waiting) and seat in [turn[0] for turn in self.waiting]

    def is_slow(self) -> bool:
        """Whether this turn has reached the nudge, or run past its limit."""
        timer = self.timers[self.turn - 1]
        return 0 < self.nudge_ms <= self.turn_ms or (
            timer.life_ms <= 0 and bool(timer.control.overrun)
        )

    def others(self, seat: int) -> list[int]:
        """The other seats that are still in, in the order in which they follow this one."""
        index = self.order.index(seat)
        following = self.order[index + 1 :] + self.order[:index]
        gone = self.out + self.flagged if self.flags_put_out else self.out
        return [other for other in following if other not in gone] if gone else following

    def next_seat(self, seat: int) -> int:
        """Who follows: the same seat if all others have passed, and NOBODY once it has too."""
        for other in self.others(seat):
            if other not in self.passed:
                return other
        return NOBODY if seat in self.passed or self.is_out(seat) else seat

    def has_colours(self) -> bool:
        """Whether the first to move is called White, unlike in go, Scrabble or a board game."""
        control = self.timers[0].control
        other_game = self.options["board_game"] or control.count or control.method == SCRABBLE
        return self.players == 2 and not other_game

    def suggested_winner(self) -> int:
        """The one seat that has neither flagged nor been taken out, if there is just one."""
        left = [seat for seat in self.order if seat not in self.flagged + self.out]
        return left[0] if len(left) == 1 else NOBODY

    def points(self) -> list[int]:
        """The two players' half points in their match, with this game's."""
        first, second = self.places[:2] or (0, 0)
        won = (first <= second) + (first < second)
        return [self.match[0] + won, self.match[1] + 2 - won] if first else self.match

    def seat_refusal(self, seat: int) -> str | None:
        if seat not in self.order:
            return "There is no seat %d" % seat
        return "Seat %d is out" % seat if self.is_out(seat) else None

    def refusal(self, action: tuple) -> str | None:
        verb = action[0]
        if self.phase == OVER and verb not in _AFTER_THE_END:
            return "The game is over"
        row = rule(verb)
        return row[0](self, *action[1:]) if row else "The chess clock has no '%s'" % verb

    def apply(self, action: tuple) -> None:
        rule(action[0])[1](self, *action[1:])
        if self.turn and self.timers[self.turn - 1].life_ms <= 0:
            self.run(0)  # a clock that was corrected to zero falls as soon as it is on turn

    def run(self, elapsed_ms: int) -> int:
        left_ms = elapsed_ms
        while self.turn:
            timer = self.timers[self.turn - 1]
            until_ms = self.delay_ms + timer.life_ms - timer.floor_ms
            if left_ms < until_ms or not timer.can_expire() or self.turn in self.flagged:
                self._spend(timer, left_ms)
                return elapsed_ms
            self._spend(timer, until_ms)
            left_ms -= until_ms
            if timer.control.overrun:
                press(self, self.turn)
            elif timer.expire():
                self.flagged.append(self.turn)
                if self.flags_put_out:
                    self.drop(self.turn)
        if self.phase != PLAYING:
            return elapsed_ms - left_ms
        self.turn_ms += left_ms
        self.shared_ms += left_ms
        return elapsed_ms

    def trace(self) -> dict:
        timers, nothing = self.timers, [None] * self.players
        return {
            "phase": self.phase,
            "turn": self.turn or None,
            "flagged": list(self.flagged),
            "moves": [timer.moves for timer in timers],
            "life": [timer.life_ms for timer in timers],
            "periods": [timer.periods() for timer in timers],
            "block_moves": [timer.moves_due() for timer in timers],
            "penalty": [timer.penalty() for timer in timers],
            "delay": self.delay_ms,
            "used": [timer.used_ms for timer in timers],
            "shared": self.shared_ms,
            "round": self.round,
            "order": list(self.order),
            "passed": list(self.passed),
            "out": list(self.out),
            "interrupted": [turn[0] or None for turn in self.waiting],
            "turn_time": self.turn_ms,
            "controls": [timer.control.spelling for timer in timers],
            "stage": [timer.stage + 1 for timer in timers],
            "white": self.white or None,
            "places": list(self.places or nothing),
            "scores": list(self.scores or nothing),
            "match": [half / 2 for half in self.points()] if self.players == 2 else nothing,
        }

    def dump(self) -> dict:
        return dump_fields(self) | {"timers": [timer.dump() for timer in self.timers]}

    def restore(self, data: dict) -> None:
        restore_fields(self, data | {"timers": self.timers})
        self.waiting = list(map(tuple, self.waiting))
        for index, values in enumerate(data["timers"]):
            if values[-1] != self.timers[index].control.spelling:
                control = Control(values[-1], self.players, index + 1)
                self.timers[index] = Timer(control, self.options)
            self.timers[index].restore(values)

    def begin_turn(self, seat: int) -> None:
        self.turn, self.turn_ms = seat, 0
        self.delay_ms = self.timers[seat - 1].delay_ms() if seat and seat not in self.flagged else 0

    def take_turn(self, seat: int) -> None:
        """Begin a turn out of order. Reactions are over, and every limit on a turn is full."""
        self.waiting = []
        for timer in self.timers:
            if timer.control.overrun:
                timer.refill()
        self.begin_turn(seat)

    def hand_on(self) -> None:
        """Go back to the turn that was reacted to, just as it stood, or else on to the next."""
        while self.waiting:
            self.turn, self.turn_ms, self.delay_ms = self.waiting.pop()
            if not self.is_out(self.turn):
                return
        self.begin_turn(self.next_seat(self.turn))

    def drop(self, seat: int) -> None:
        """Play on without a seat that has just gone out, unless only one is left."""
        if len(self.others(seat)) == 1:
            self.stop()
        elif seat == self.turn:
            self.hand_on()

    def _spend(self, timer: Timer, time_ms: int) -> None:
        free_ms = min(time_ms, self.delay_ms)
        self.delay_ms -= free_ms
        timer.charge(time_ms - free_ms)
        timer.used_ms += time_ms
        if timer.control.method == HOURGLASS:
            self._pour(time_ms)
        self.turn_ms += time_ms

    def _pour(self, time_ms: int) -> None:
        """Share out the turn's total, less what was shared before, so no rounding builds up."""
        others = self.others(self.turn)
        count = len(others)
        for place, seat in enumerate(others):
            before_ms = self.turn_ms + count - 1 - place
            self.timers[seat - 1].life_ms += (before_ms + time_ms) // count - before_ms // count

    def stop(self) -> None:
        self.phase = OVER
        self.take_turn(NOBODY)


def rule(verb: str) -> tuple:
    """The verb's row of a table, or () if there is none. Amendments are loaded only when made."""
    if verb in ACTIONS:
        return ACTIONS[verb]
    from .corrections import AMENDMENTS
    from .results import RESULTS  # not from there: the stack has no room for an import in an import

    return AMENDMENTS.get(verb) or RESULTS.get(verb, ())
