"""The rules of every game, as pure code that MicroPython and CPython both import.

Nothing here reads a clock or throws a die: time (whole milliseconds) and faces are passed in.
Each game is a subpackage with the modules `options`, `state` and `script`.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

GAMES = ("t-minus", "chess", "time-hack")
TITLES = ("T-Minus", "Chess clock", "Time Hack")


class BadInput(ValueError):
    """Something typed or stored cannot be understood. The message names the cause."""


def title(game: str) -> str:
    return TITLES[GAMES.index(game)]


def game_module(game: str, name: str, package: str = "tminus_rules") -> "Any":
    """Import one module of one game, so that only the game being played takes up memory."""
    if game not in GAMES:
        raise BadInput("unknown game '%s': the games are %s" % (game, ", ".join(GAMES)))
    return __import__("%s.%s.%s" % (package, game.replace("-", "_"), name), None, None, [name])
