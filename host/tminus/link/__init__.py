"""The host's end of the link to a clock, or to the virtual table. See docs/link.md."""

from typing import Annotated

import typer

from tminus.link.connection import Connection, NoAnswer, Refused, connect

__all__ = ["Connection", "NoAnswer", "PortOption", "Refused", "connect"]

PortOption = Annotated[
    str | None,
    typer.Option(
        "--port",
        "-p",
        envvar="TMINUS_PORT",
        metavar="PORT",
        show_default=False,
        help="A serial device, or a URL such as socket://127.0.0.1:PORT. "
        "Without it, the clock is found by its USB id.",
    ),
]
