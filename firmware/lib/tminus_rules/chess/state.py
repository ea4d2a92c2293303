"""A game on the chess clock: whose turn it is, flags, rounds and corrections.

The actions:
    ("start", seat)  ("press", seat)  ("end",)
    ("pass", seat)  ("give", seat)  ("share",)  ("round", seat or None)
    ("order", seat, seat, ...)  ("reverse",)
    ("correct", "life" or "moves" or "periods", seat, value)
"""

from ..state import BaseState
from .control import (
    CANADIAN,
    HOURGLASS,
    JAPANESE,
    LONGEST_MS,
    MOST_MOVES,
    SCRABBLE,
    seat_controls,
)
from .timer import Timer

READY, PLAYING, OVER = "ready", "playing", "over"
NOBODY = 0  # on turn before the start, after the end, and during shared time


class State(BaseState):
    def __init__(self, players: int, options: dict) -> None:
        super().__init__(players, options)
        self.timers = [
            Timer(control, options["bonus_first"]) for control in seat_controls(options, players)
        ]
        self.flags_put_out = options["on_flag"] != "continue"
        self.phase = READY
        self.ended = False  # by the players' word, rather than by flags
        self.turn = NOBODY
        self.turn_ms = 0  # used so far in this turn, or in this stretch of shared time
        self.delay_ms = 0  # what is left of the mover's US delay
        self.shared_ms = 0
        self.round = 1
        self.order = list(range(1, players + 1))
        self.flagged: list[int] = []
        self.passed: list[int] = []

    def over(self) -> bool:
        return self.phase == OVER

    def running(self) -> bool:
        return self.phase == PLAYING

    def pausable(self) -> bool:
        return self.phase == PLAYING

    def allowed_while_paused(self, action: tuple) -> bool:
        return action[0] not in ("press", "pass")

    def undo_reruns_time(self, action: tuple) -> bool:
        """Whatever handed the turn on comes back with every clock as it stood just before."""
        return action[0] in ("correct", "order", "reverse")

    def is_out(self, seat: int) -> bool:
        return self.flags_put_out and seat in self.flagged

    def others(self, seat: int) -> list[int]:
        """The other seats that are still in, in the order in which they follow this one."""
        index = self.order.index(seat)
        following = self.order[index + 1 :] + self.order[:index]
        if self.flagged:
            return [other for other in following if not self.is_out(other)]
        return following

    def next_seat(self, seat: int) -> int:
        """Who follows: the same seat if all others have passed, and NOBODY once it has too."""
        for other in self.others(seat):
            if other not in self.passed:
                return other
        return NOBODY if seat in self.passed or self.is_out(seat) else seat

    def refusal(self, action: tuple) -> str | None:
        verb = action[0]
        if verb == "correct":
            return self._correction_refusal(*action[1:])
        if self.phase == OVER:
            return "The game is over"
        if verb == "order":
            return self._order_refusal(action[1:])
        if verb == "reverse":
            return None
        if verb == "start":
            if self.phase != READY:
                return "The game has already started"
            return self._seat_refusal(action[1])
        if self.phase == READY:
            return "The game has not started"
        if verb in ("press", "pass"):
            if self.turn == NOBODY:
                return "It is shared time, and nobody's turn"
            if action[1] != self.turn:
                return self._seat_refusal(action[1]) or "It is seat %d's turn" % self.turn
            return "Already passed" if verb == "pass" and self.turn in self.passed else None
        if verb == "give":
            why = self._seat_refusal(action[1])
            return why or ("Seat %d has the turn" % self.turn if action[1] == self.turn else None)
        if verb == "share":
            return "It is already shared time" if self.turn == NOBODY else None
        if verb == "round":
            return None if action[1] is None else self._seat_refusal(action[1])
        return None if verb == "end" else "The chess clock has no '%s'" % verb

    def apply(self, action: tuple) -> None:
        verb = action[0]
        if verb in ("press", "pass"):
            self._finish_move(verb == "pass")
        elif verb in ("start", "give"):
            self.phase = PLAYING
            self._begin_turn(action[1])
        elif verb == "share":
            self._begin_turn(NOBODY)
        elif verb == "round":
            self.round += 1
            self.passed = []
            self._begin_turn(action[1] or self.next_seat(self.order[-1]))
        elif verb == "order":
            self.order = list(action[1:]) + [seat for seat in self.order if seat not in action]
        elif verb == "reverse":
            self.order.reverse()
        elif verb == "correct":
            self._correct(*action[1:])
        else:
            self.ended = True
            self._stop()
        if self.turn and self.timers[self.turn - 1].life_ms <= 0:
            self.run(0)  # a clock that was corrected to zero falls as soon as it is on turn

    def run(self, elapsed_ms: int) -> int:
        left_ms = elapsed_ms
        while self.turn:
            timer = self.timers[self.turn - 1]
            until_ms = self.delay_ms + timer.life_ms
            if left_ms < until_ms or not timer.can_expire() or self.turn in self.flagged:
                self._spend(timer, left_ms)
                return elapsed_ms
            self._spend(timer, until_ms)
            left_ms -= until_ms
            if timer.expire():
                self._flag()
        if self.phase != PLAYING:
            return elapsed_ms - left_ms
        self.turn_ms += left_ms
        self.shared_ms += left_ms
        return elapsed_ms

    def trace(self) -> dict:
        timers = self.timers
        return {
            "phase": self.phase,
            "turn": self.turn or None,
            "flagged": list(self.flagged),
            "moves": [timer.moves for timer in timers],
            "life": [timer.life_ms for timer in timers],
            "periods": [
                timer.left if timer.control.method == JAPANESE else None for timer in timers
            ],
            "block_moves": [
                timer.left if timer.control.method == CANADIAN and timer.overtime else None
                for timer in timers
            ],
            "penalty": [timer.penalty() for timer in timers],
            "delay": self.delay_ms,
            "used": [timer.used_ms for timer in timers],
            "shared": self.shared_ms,
            "round": self.round,
            "order": list(self.order),
            "passed": list(self.passed),
            "controls": [timer.control.spelling for timer in timers],
        }

    def dump(self) -> list:
        return [
            [self.phase, self.ended, self.round, self.shared_ms],
            [self.turn, self.turn_ms, self.delay_ms],
            [list(self.order), list(self.flagged), list(self.passed)],
            [timer.dump() for timer in self.timers],
        ]

    def restore(self, data: list) -> None:
        self.phase, self.ended, self.round, self.shared_ms = data[0]
        self.turn, self.turn_ms, self.delay_ms = data[1]
        self.order, self.flagged, self.passed = (list(seats) for seats in data[2])
        for timer, values in zip(self.timers, data[3]):
            timer.restore(values)

    def _begin_turn(self, seat: int) -> None:
        self.turn = seat
        self.turn_ms = self.delay_ms = 0
        if seat and seat not in self.flagged:
            self.delay_ms = self.timers[seat - 1].delay_ms()

    def _finish_move(self, passing: bool) -> None:
        seat = self.turn
        timer = self.timers[seat - 1]
        timer.moves += 1
        if seat not in self.flagged:
            timer.reward(self.turn_ms)
        if passing:
            self.passed.append(seat)
        self._begin_turn(self.next_seat(seat))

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

    def _flag(self) -> None:
        self.flagged.append(self.turn)
        if self.flags_put_out and len(self.flagged) == self.players - 1:
            self._stop()
        elif self.flags_put_out:
            self._begin_turn(self.next_seat(self.turn))

    def _stop(self) -> None:
        self.phase = OVER
        self._begin_turn(NOBODY)

    def _correct(self, what: str, seat: int, value: int) -> None:
        timer = self.timers[seat - 1]
        if what == "moves":
            timer.moves = value
            if seat not in self.flagged:
                timer.reach_stages()
        elif what == "periods":
            timer.left = value
        else:
            timer.life_ms = value
            if value > 0 and seat in self.flagged:
                self._reinstate(seat, timer)

    def _reinstate(self, seat: int, timer: Timer) -> None:
        """Time given to a flagged seat takes its flag back, and reopens a game that flags ended."""
        self.flagged.remove(seat)
        if timer.control.method == JAPANESE:
            timer.left = 1
        if self.phase == OVER and not self.ended:
            self.phase = PLAYING
            self.turn = seat

    def _seat_refusal(self, seat: int) -> str | None:
        if not 1 <= seat <= self.players:
            return "There is no seat %d" % seat
        return "Seat %d is out" % seat if self.is_out(seat) else None

    def _order_refusal(self, seats: tuple) -> str | None:
        for seat in seats:
            if seat not in self.order:
                return self._seat_refusal(seat)
            if seats.count(seat) > 1:
                return "Seat %d is in the order twice" % seat
        for seat in self.order:
            if seat not in seats and not self.is_out(seat):
                return "The order leaves out seat %d" % seat
        return None

    def _correction_refusal(self, what: str, seat: int, value: int) -> str | None:
        if seat not in self.order:
            return self._seat_refusal(seat)
        control = self.timers[seat - 1].control
        if what == "moves":
            return None if 0 <= value <= MOST_MOVES else "A move count is 0 to %d" % MOST_MOVES
        if what == "periods":
            if control.method != JAPANESE:
                return "Seat %d has no periods" % seat
            if seat in self.flagged:
                return "Seat %d has flagged: give it time first" % seat
            return None if 1 <= value <= control.count else "Periods are 1 to %d" % control.count
        if what != "life":
            return "Only life, moves and periods can be corrected"
        if abs(value) > LONGEST_MS:
            return "A clock holds at most %d hours" % (LONGEST_MS // 3_600_000)
        runs_on = control.method == SCRABBLE or (seat in self.flagged and not self.flags_put_out)
        return "That clock cannot go below zero" if value < 0 and not runs_on else None
