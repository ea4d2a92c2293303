"""The first menu, which two players can also answer from their own pads."""

from tminus_board.pins import GM, GO, NO, STAKE
from tminus_rules import GAMES, description

from ..display import icons, widgets
from ..ui.dialogs import Menu
from ..ui.stack import ModeStack
from ..ui.views import title_view


class FirstMenu(Menu):
    """Its items begin with GAMES. A seat's GO chooses the first that `begins_at_a_seat`."""

    leads_to_a_new_game = True

    def __init__(self, modes: ModeStack, items: list, index: int) -> None:
        super().__init__("New game", items, index)
        game = modes.game
        gm_is_busy = modes.put_away or (game and game.needs_gm and not game.session.state.over())
        self._games = [] if gm_is_busy else [g for g in GAMES if description(g).begins_at_a_seat]

    def takes(self, pad: int) -> bool:
        return pad == GM or (pad <= 2 and bool(self._games))

    def view(self, pad: int) -> tuple | None:
        if pad == GM or not self.takes(pad):
            return super().view(pad)
        back = icons.STAKE + " back" if self.modes.can_go_back() else ""
        keys = widgets.hints(icons.GO + " " + description(self._games[0]).title, back)
        return widgets.overlay(title_view(pad), (keys,))

    def press(self, pad: int, button: int, held: bool) -> None:
        if pad == GM:
            super().press(pad, button, held)
        elif button == GO:
            self.modes.soon(self.items[GAMES.index(self._games[0])][1])
        elif button == STAKE:
            super().press(GM, NO, False)
