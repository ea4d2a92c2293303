"""`tminus status` and `tminus watch`: how the game on a clock stands."""

import json
import time
from contextlib import suppress
from typing import Annotated

import typer

from tminus.link import PortOption, connect
from tminus.link.view import show_clock, show_game
from tminus.terminal import out

app = typer.Typer()

_REFRESH_S = 0.25


@app.command()
def status(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    port: PortOption = None,
) -> None:
    """Show the game and the clock's health. Play goes on meanwhile."""
    with connect(port) as connection:
        game = connection.request("status")
    if as_json:
        print(
            json.dumps({**game, "clock": {"port": connection.port, **connection.hello}}, indent=2)
        )
    else:
        out.print(show_game(game))
        out.print(show_clock(connection.hello, connection.port))


@app.command()
def watch(
    seconds: Annotated[
        float | None, typer.Option("--for", metavar="SECONDS", min=0, help="Then stop.")
    ] = None,
    port: PortOption = None,
) -> None:
    """Show all the clocks, live, until Ctrl-C. Into a pipe or a file, it prints each change."""
    from rich.live import Live

    with connect(port) as connection, suppress(KeyboardInterrupt):
        end_s = time.monotonic() + (float("inf") if seconds is None else seconds)
        with Live(console=out, auto_refresh=False) as live:
            printed = None
            while printed is None or time.monotonic() < end_s:
                view = show_game(connection.request("status"))
                lines = out.render_lines(view)
                if lines != printed and out.is_terminal:
                    live.update(view, refresh=True)
                elif lines != printed:
                    out.print(view, "")
                printed = lines
                time.sleep(_REFRESH_S)
