"""Starts a game. The traveller is made within it, so that each step is saved and can be undone."""

from tminus_rules.time_hack.options import PLAYERS

from ...dialogs import Menu, choices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...clock import Clock


def begin(clock: "Clock") -> None:
    def start(players: int) -> None:
        clock.start("time-hack", players, clock.settings["time-hack"])

    items = choices(PLAYERS, lambda players: "%d players" % players, start)
    clock.open(Menu(clock, "Time Hack", items, int(len(clock.settings["players"]) != PLAYERS[0])))
