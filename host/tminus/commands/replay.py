"""`tminus replay`: play a script through the rules."""

import json
from typing import Annotated

import typer

from tminus.scripts import play_file
from tminus.terminal import out, plain
from tminus_rules import game_module
from tminus_rules.script import write_action

app = typer.Typer()


@app.command()
def replay(
    file: Annotated[str, typer.Argument(help="A script or a log. - reads standard input.")],
    trace: Annotated[
        bool, typer.Option("--trace", help="Print the state after each action, as JSON lines.")
    ] = False,
) -> None:
    """Play a script through the rules, and show how the game stands."""
    for number, session, action, why in play_file(file):
        game = session.setup["game"]
        if trace:
            print(json.dumps({"line": number, "refused": why, **session.trace()}))
        elif why:
            out.print(plain(f"line {number}: '{write_action(game, action)}' is refused: {why}"))
    if not trace:
        out.print(game_module(game, "outcome", "tminus.games").describe(session))
