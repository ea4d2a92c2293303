"""A seeded slice of the random pin changes that `make torture` makes, and its checks at work."""

import pytest

from tminus_rules import GAMES
from tminus_rules.chess.state import State
from tminus_rules.session import Session
from tools.torture import monkey


@pytest.mark.parametrize("game", GAMES)
def test_random_pin_changes_with_faults(game):
    figures = monkey.run(GAMES.index(game), 10_000)
    assert figures["pin changes"] >= 10_000
    assert figures["faults"] >= 10
    assert figures[f"replays of {game}"] >= 5


def test_an_exception_in_the_firmware_is_noticed(monkeypatch):
    monkeypatch.setattr(Session, "last_action", lambda _: 1 // 0)
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        monkey.run(1, 10_000)


def test_a_game_that_differs_from_its_log_is_noticed(monkeypatch):
    run = State.run
    monkeypatch.setattr(State, "run", lambda state, time_ms: run(state, time_ms + 1) and time_ms)
    with pytest.raises(AssertionError, match="the log is another game"):
        monkey.run(1, 10_000)
