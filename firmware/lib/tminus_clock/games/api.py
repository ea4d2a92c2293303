"""All of the clock that a game may touch. Each method is described in the part that it is from."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..health import Health
    from ..play import Play
    from ..settings import Settings


class GameApi:
    """It lends the parts' own methods, so that it adds no call to the Pico's small stack."""

    def __init__(
        self, play: "Play", health: "Health", settings: "Settings", launcher: "Callable"
    ) -> None:
        self.now, self.dice = play.now, play.dice
        modes, notices, sounds = play.modes, play.notices, play.sounds
        self.act, self.record, self.pause, self.name = play.act, play.record, play.pause, play.name
        self.tell, self.refuse = notices.tell, notices.refuse
        self.ask, self.asked, self.confirmed = notices.ask, notices.asked, notices.confirmed
        self.sound, self.hush = sounds.sound, sounds.stop
        self.open, self.close, self.close_all = modes.open, modes.close, modes.close_all
        self.top, self.guard, self.soon = modes.top, modes.guard, modes.soon
        self.hand_over = modes.hand_over
        self.plugged_in, self.has_screen = health.plugged_in, health.has_screen
        self._settings, self._launcher = settings, launcher
        self.game = ""  # the launcher says which one this is lent to

    def default_names(self) -> list[str]:
        """The players' names in the settings."""
        return self._settings.values["players"]

    def own_settings(self) -> dict:
        """The game's section of the settings. It is read from flash: ask for it in a dialog."""
        return self._settings.read()[self.game]

    def show_manual(self, options: dict, show: "Callable | None" = None) -> None:
        from ..ui.manual import show_manual

        show_manual(self.game, options, show or self.open)

    def start(
        self, game: str, players: int, options: dict, actions: tuple = (), names: list | None = None
    ) -> None:
        """Begin a game just after this press, or tell the GM why not. The clock may restart.

        With `names`, it replaces the open game, which is deleted if nothing has been played in it.
        """
        seated, replace = names or self.default_names(), bool(names)
        self.soon(lambda: self._launcher().start(game, players, options, actions, seated, replace))
