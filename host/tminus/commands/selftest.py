"""`tminus selftest`: runs the clock's own self-test, and prints what it finds."""

import json
import time
from contextlib import suppress
from typing import Annotated, Any

import typer
from rich.table import Table

from tminus.errors import Failure
from tminus.link import Connection, PortOption, connect
from tminus.terminal import err, out, plain
from tminus_board.pins import BUTTON_NAMES, PADS, buttons_of
from tminus_clock.menus.selftest import LABELS, STUCK_MS

app = typer.Typer()

_REFRESH_S = 0.25
_PERSON_S = 120.0
_STUCK_S = STUCK_MS / 1000 + 0.5  # long enough for a stuck button to show
_NO_ACKNOWLEDGE = (
    "A screen that is wired rightly may be one that never acknowledges. On a 2.42 inch SSD1309, "
    "bridge diode D2 with solder. On a small one, join pins 19 and 20 of its ribbon."
)

Report = dict[str, Any]


@app.command()
def selftest(
    pads: Annotated[
        int,
        typer.Option(
            min=0, max=PADS - 1, help="Player pads with screens; a missing one is a fault."
        ),
    ] = 0,
    wait_s: Annotated[
        float | None,
        typer.Option(
            "--wait",
            metavar="SECONDS",
            min=0,
            show_default=False,
            help="How long to wait for presses: 120 at a terminal, otherwise 3.5.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    port: PortOption = None,
) -> None:
    """Test the screens, buttons, buzzer and supply, and name what is miswired."""
    if wait_s is None:
        wait_s = _PERSON_S if err.is_terminal else _STUCK_S
    with connect(port) as connection:
        connection.request("selftest")
        err.print(
            "The buzzer plays five rising notes. Press each button once; Ctrl-C ends the wait."
        )
        report = _follow(connection, wait_s)
    _expect_pads(report, pads)
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        out.print(_grid(report))
        for line in _findings(report):
            out.print(plain(line))
    if report["open"]:
        err.print("The test is still on the pads; the GM's screen says how to leave it.")
    if report["faults"]:
        raise typer.Exit(1)


def _follow(connection: Connection, wait_s: float) -> Report:
    """Watch until the buttons are all pressed, the GM leaves, or the time is up."""
    from rich.live import Live

    report = _fetch(connection)
    end_s = time.monotonic() + wait_s
    with suppress(KeyboardInterrupt), Live(console=err, transient=True) as live:
        while report["open"] and _untested(report) and time.monotonic() < end_s:
            live.update(_grid(report))
            time.sleep(_REFRESH_S)
            report = _fetch(connection)
    return report


def _fetch(connection: Connection) -> Report:
    report = connection.request("selftest_report")["report"]
    if report is None:
        raise Failure("the clock left the self-test, for a game or a restart; run it again")
    return report


def _expect_pads(report: Report, count: int) -> None:
    """The clock cannot tell a last pad that is dead from an empty socket, but the builder can."""
    for number, pad in enumerate(report["pads"][: count + 1]):
        if pad.get("screenless") or not pad["expected"]:
            pad["expected"] = True
            report["faults"].append(f"pad {number}: no display; check SDA and SCL")


def _untested(report: Report) -> bool:
    """A pad without a screen may have only one button."""
    whole = [pad for pad in report["pads"] if pad["expected"] and not pad.get("screenless")]
    return any("untested" in pad["buttons"].values() for pad in whole)


def _grid(report: Report) -> Table:
    grid = Table("Pad", "Display", "Buttons", box=None, pad_edge=False)
    for number, pad in enumerate(report["pads"]):
        name = str(number or "GM")
        if not pad["expected"]:
            grid.add_row(name, "none", "nothing plugged in, or check SDA and SCL", style="dim")
            continue
        verdicts: dict[str, list[str]] = {}
        for button in buttons_of(number):
            verdicts.setdefault(pad["buttons"][BUTTON_NAMES[button]], []).append(LABELS[button])
        buttons = "; ".join(f"{verdict}: {' '.join(names)}" for verdict, names in verdicts.items())
        grid.add_row(
            name, plain(pad["display"].upper() if pad["display"] else "none"), plain(buttons)
        )
    return grid


def _findings(report: Report) -> list[str]:
    lines = [""]
    if report["supply_mv"] is not None:
        source = "USB" if report["on_usb"] else "the battery"
        lines.append(f"Supply: {report['supply_mv'] / 1000:.2f} V, from {source}.")
    if _untested(report):
        lines.append("If you did press an untested button, check its wire and its ground.")
    lines += [
        f"Pad {number} has buttons but no screen. If it should have one, check SDA and SCL."
        for number, pad in enumerate(report["pads"])
        if pad.get("screenless")
    ]
    lines += [f"Fault: {fault}" for fault in report["faults"]] or ["No faults found."]
    if any("no display" in fault for fault in report["faults"]):
        lines.append(_NO_ACKNOWLEDGE)
    return lines
