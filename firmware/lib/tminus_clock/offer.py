"""Offers a saved game back: at power-on, from the menu, or when a host sends one."""

from tminus_board.pins import GM, NO, PAUSE, YES
from tminus_rules import BadInput, title

from .display import icons, widgets
from .lazy import borrow
from .mode import Dialog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .clock import Clock
    from .mode import Game


class Offer(Dialog):
    def __init__(self, clock: "Clock", game: "Game") -> None:
        super().__init__(clock)
        self._game = game

    def view(self, pad: int) -> tuple | None:
        if pad != GM:
            return None
        return (
            widgets.text(0, title(self._game.session.setup["game"]), 0, 128, widgets.CENTRE, True),
            widgets.title(2, "GO ON?"),
            widgets.hints(icons.YES + " go on", icons.NO + " another game"),
        ) + widgets.paragraph(4, self._game.summary(), 3, widgets.CENTRE)

    def press(self, pad: int, button: int, held: bool) -> None:
        self.clock.store.clear_restarts()  # the clock has lived long enough to be answered
        if button in (YES, PAUSE):
            self.clock.close()
        elif button == NO:
            borrow("tminus_clock.menus").open_start_menu(self.clock)


def offer_game(clock: "Clock") -> None:
    assert clock.game
    assert clock.journal
    clock.open(Offer(clock, clock.game))
    if clock.journal.warning:
        _warn(clock, "Damaged game", clock.journal.warning)


def offer_last_game(clock: "Clock", warning: str | None) -> None:
    game_id = clock.store.last()
    if game_id is None:
        clock.show_home()
    elif clock.store.set_aside(game_id):
        clock.show_home()
        why = "The last game stopped the clock as it opened. It is kept, under Saved games."
        _warn(clock, "Game set aside", why)
    else:
        open_saved(clock, game_id)
        if clock.session and clock.session.state.over() and len(clock.dialogs) == 1:
            borrow("tminus_clock.menus").open_start_menu(clock)
    if warning:
        _warn(clock, "Settings", warning)


def open_saved(clock: "Clock", game_id: int) -> None:
    try:
        clock.open_game(game_id)
    except BadInput as error:
        why = str(error)
        _warn(clock, "Cannot open the game", why[:1].upper() + why[1:])


def _warn(clock: "Clock", heading: str, text: str) -> None:
    from .dialogs import Message

    clock.open(Message(clock, heading, text))
    clock.sound("warning")
