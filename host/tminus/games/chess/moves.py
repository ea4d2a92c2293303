"""Each move's time, from the history that stands."""

from dataclasses import dataclass
from typing import cast

from tminus.history import History
from tminus_rules.chess.state import State


@dataclass(frozen=True)
class Move:
    seat: int
    number: int  # the seat's own count, with any correction
    used_ms: int  # all the seat's time since its last move, a US delay included
    life_ms: int  # after the press, with its bonus
    round: int
    ending: str  # "press" or "pass"; with no press, "flag" or "open"


def moves_of(history: History) -> list[Move]:
    """In the order played. Time that no press ended comes last, as a move for each such seat."""
    moves = []
    counted_ms = [0] * history.log.setup["players"]

    def add(state: State, seat: int, ending: str, ahead: int = 0) -> None:
        timer = state.timers[seat - 1]
        used_ms = timer.used_ms - counted_ms[seat - 1]
        counted_ms[seat - 1] = timer.used_ms
        moves.append(Move(seat, timer.moves + ahead, used_ms, timer.life_ms, state.round, ending))

    for when, step, state in history.walk():
        if when == "acted" and step.action[0] in ("press", "pass"):
            add(state, step.action[1], step.action[0])
    end = cast(State, history.session.state)
    for seat, timer in enumerate(end.timers, 1):
        if timer.used_ms > counted_ms[seat - 1]:
            add(end, seat, "flag" if end.is_out(seat) else "open", ahead=1)
    return moves
