"""A two-player game as PGN: its TimeControl tag, and each move's %clk and %emt."""

import io
import re
from typing import TYPE_CHECKING, cast

from tminus.errors import Failure
from tminus.games.chess.moves import Move, moves_of
from tminus.history import History
from tminus.logfile import Log
from tminus.terminal import err, plain
from tminus_rules.chess.control import BRONSTEIN, COUNT_UP, DELAY, HOURGLASS, STAGES, Control
from tminus_rules.chess.spelling import spell_seconds
from tminus_rules.chess.state import State
from tminus_rules.chess.wording import explain_game

if TYPE_CHECKING:
    from chess.pgn import Game

UNKNOWN = "?"


def export(log: Log, moves_pgn: str | None) -> str:
    """The user's PGN with the clock's tags and times merged in; with none, the tags alone."""
    if log.setup["players"] != 2:
        raise Failure(f"PGN is for two players; this game has {log.setup['players']}", status=2)
    game = _read_game(moves_pgn)
    history = History(log)
    starter = next((step.action[1] for step in history.steps if step.action[0] == "start"), 1)
    white = starter if game.turn() else 3 - starter  # a set-up position may have Black to move
    _add_tags(game, history, white)
    if moves_pgn is not None:
        _add_times(game, history, white)
    from chess.pgn import StringExporter

    return plain(game.accept(StringExporter(columns=80))) + "\n"


def time_control_tag(control: Control) -> str:
    """One side's control in PGN's terms, or "?" where PGN has none for the method."""
    if control.method == COUNT_UP:
        return "-"
    if control.method != STAGES:
        return UNKNOWN
    fields = []
    for moves, time_ms, kind, bonus_ms in control.stages:
        if kind == BRONSTEIN or time_ms % 1000:
            return UNKNOWN
        # The standard has no delay; +5d is the usual spelling, and python-chess reads it.
        bonus = f"+{spell_seconds(bonus_ms)}{'d' if kind == DELAY else ''}" if kind else ""
        fields.append(f"{f'{moves}/' if moves else ''}{time_ms // 1000}{bonus}")
    return ":".join(fields)


def _read_game(text: str | None) -> "Game":
    try:
        import chess.pgn
    except ImportError as error:
        raise Failure(
            "PGN needs python-chess: in the project's checkout, run pip install '.[pgn]'"
        ) from error

    class Strict(chess.pgn.GameBuilder):
        def handle_error(self, error: Exception) -> None:
            raise error

    if text is None:
        return chess.pgn.Game()
    source = io.StringIO(text)
    try:
        game = chess.pgn.read_game(source, Visitor=Strict)
        following = chess.pgn.read_game(source, Visitor=Strict)
    except ValueError as error:
        raise Failure(f"cannot read the moves: {error}", status=2) from error
    if game is None or game.next() is None:
        raise Failure("the moves file holds no moves, such as 1. e4 e5", status=2)
    if following is not None and following.next() is not None:
        raise Failure("the moves file holds more than one game; give only this one", status=2)
    return game


def _add_tags(game: "Game", history: History, white: int) -> None:
    """What the clock knows. Names, a date and an ending that the user has given are kept."""
    session, tags = history.session, game.headers
    state = cast(State, session.state)
    sides = {"White": white, "Black": 3 - white}
    controls = {side: state.timers[seat - 1].control for side, seat in sides.items()}
    own = {side: time_control_tag(control) for side, control in controls.items()}
    tags["TimeControl"] = own["White"] if own["White"] == own["Black"] else UNKNOWN
    if own["White"] != own["Black"]:
        tags.update({f"{side}TimeControl": tag for side, tag in own.items()})
    if controls["White"].method == HOURGLASS:
        sand_ms = sum(control.stages[0][1] for control in controls.values())
        tags["TimeControl"] = f"*{spell_seconds(sand_ms)}"
    if tags["TimeControl"] == UNKNOWN:
        tags["ClockControl"] = ". ".join(explain_game(session.setup["options"]))
    names = session.setup["names"]
    for side, seat in sides.items():
        if tags[side] in (UNKNOWN, "") and seat <= len(names) and names[seat - 1]:
            tags[side] = names[seat - 1]
    days = history.days()
    if tags["Date"] == "????.??.??" and days and re.fullmatch(r"\d{4}-\d\d-\d\d", days[0]):
        tags["Date"] = days[0].replace("-", ".")
    if state.over() and not state.ended:
        tags.setdefault("Termination", "time forfeit")


def _add_times(game: "Game", history: History, white: int) -> None:
    """A move takes the times of its side's press of the same number."""
    state = cast(State, history.session.state)
    timed: dict[tuple[int, int], Move] = {}
    moves = moves_of(history)
    for move in moves:
        # The move that ends a game is often never pressed, so an open one has its times too.
        if move.ending != "flag":
            timed[move.seat, move.number] = move
    seat = white if game.turn() else 3 - white
    nodes = list(game.mainline())
    bare = 0
    for index, node in enumerate(nodes):
        found = timed.pop((seat, index // 2 + 1), None)
        if found is None:
            bare += 1
        else:
            if state.timers[seat - 1].control.method != COUNT_UP:
                node.set_clock(found.life_ms / 1000)
            node.set_emt(found.used_ms / 1000)
            node.comments = [" ".join(node.comments)]  # some readers keep only one for a move
        seat = 3 - seat
    spare = sum(move.ending != "open" for move in timed.values())
    if bare or spare:
        presses = sum(move.ending in ("press", "pass") for move in moves)
        err.print(
            f"tminus: the PGN has {len(nodes)} half-moves and the clock has {presses} presses: "
            f"moves without times, {bare}; presses left over, {spare}. Check that both are of "
            "the same game."
        )
