"""`tminus flash`: turn a Pico into a clock, or update one."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tminus.link import PortOption

app = typer.Typer()


class Board(StrEnum):
    PICO = "pico"
    PICO_W = "pico-w"
    PICO_2 = "pico2"


@app.command()
def flash(
    port: PortOption = None,
    board: Annotated[
        Board | None,
        typer.Option(case_sensitive=False, help="Which MicroPython image to download."),
    ] = None,
    uf2: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Install this MicroPython image, with no download."),
    ] = None,
    drive: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The BOOTSEL drive, if it is not found by itself."),
    ] = None,
    backup: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where backups go, in place of your data folder."),
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Ask nothing, and replace any other main.py.")
    ] = False,
) -> None:
    """Install the clock on a Pico, or update it. Settings and games are kept.

    For a new Pico, hold its BOOTSEL button while you plug it in.
    """
    from tminus.flashing import flash

    flash.flash(flash.Choices(port, drive, board, uf2, backup, yes))
