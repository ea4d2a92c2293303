"""Offers a saved game back: at power-on, from the menu, or when a host sends one."""

from tminus_board.pins import GM, GO, NO, PAUSE, STAKE, YES
from tminus_rules import title

from ..display import icons, widgets
from ..ui.mode import Dialog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..storage.store import Store
    from ..ui.mode import Game


class Offer(Dialog):
    def __init__(self, game: "Game", store: "Store", decline: "Callable[[], object]") -> None:
        self._game, self._store, self._decline = game, store, decline

    def takes(self, pad: int) -> bool:
        return pad == GM or (pad <= self._game.session.setup["players"] and not self._game.needs_gm)

    def view(self, pad: int) -> tuple | None:
        if not self.takes(pad):
            return None
        session = self._game.session
        heading, verb = ("GAME OVER", " look") if session.state.over() else ("GO ON?", " go on")
        yes, no = (icons.GO, icons.STAKE) if pad else (icons.YES, icons.NO)
        return (
            widgets.text(0, title(session.setup["game"]), 0, 128, widgets.CENTRE, True),
            widgets.title(2, heading),
            widgets.hints(yes + verb, no + " another game"),
        ) + widgets.paragraph(4, self._game.summary(), 3, widgets.CENTRE)

    def press(self, pad: int, button: int, held: bool) -> None:
        self._store.clear_restarts()  # the clock has lived long enough to be answered
        if button in (YES, PAUSE, GO):
            self.modes.close()
        elif button in (NO, STAKE):
            self.modes.soon(self._decline)
