"""Decides which game is open: it starts one, opens a saved one, and restarts between them.

A boot holds the core and at most one game, since a qstr is never freed and a used heap is in
pieces. So the way to another game is to restart the interpreter, with a note of what for.
"""

from binascii import hexlify

from tminus_rules import GAMES, game_module
from tminus_rules.session import make_setup

from . import FOR_OFFER, FOR_PLAY, FOR_SETUP
from .storage.catalogue import change_entry, read_entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tminus_board.board import Board

    from .games.api import GameApi
    from .memory import Memory
    from .play import Play
    from .storage.journal import Journal
    from .storage.store import Store
    from .ui.views import Views


class Launcher:
    def __init__(
        self,
        board: "Board",
        store: "Store",
        memory: "Memory",
        play: "Play",
        views: "Views",
        api: "GameApi",
    ) -> None:
        self.board, self.store, self.memory, self.play = board, store, memory, play
        self._modes, self._views, self.api = play.modes, views, api

    def set_up(self, game: str) -> None:
        """Have a game ask what it must know to start."""
        memory = self.memory
        if memory.game not in (None, game) or (self.play.session and memory.is_crowded()):
            self.restart(FOR_SETUP, GAMES.index(game))
        memory.game = self.api.game = game
        game_module(game, "begin", "tminus_clock.games").begin(self.api)

    def start(
        self, game: str, players: int, options: dict, actions: tuple, names: list, replace: bool
    ) -> None:
        from .storage import shelf

        play, store = self.play, self.store
        setup = make_setup(game, players, options, names, hexlify(self.board.entropy(8)).decode())
        play.pause()
        old, here = play.journal, self.has_room(game)
        if here:
            self.load_rules(game)
        else:
            self._put_down()
        journal = shelf.create(store, setup)
        for action in ((("date", play.now.date),) if play.now.date else ()) + actions:
            if not journal.session.act(action):
                journal.record(action)
        if replace and old and not (old.session.ran_ms or old.session.state.over()):
            shelf.delete(store, old.id)
        if here:
            self._take_up(journal)
        else:  # in a job of its own, once the old game has left the heap
            play.close()
            self._modes.put_away = journal.id
            self._modes.soon(lambda: self.restart(FOR_PLAY, self._modes.put_away))

    def open(self, game_id: int, to_offer: bool) -> None:
        """Open a saved game, paused, or raise BadInput."""
        if not self.has_room(None):
            self.restart(FOR_OFFER if to_offer else FOR_PLAY, game_id)
        self._modes.close_all()
        game = read_entry(self.store, game_id)["game"]
        if game in GAMES:
            self.load_rules(game)
        from .storage.shelf import open_game

        journal = open_game(self.store, game_id)
        del open_game  # so that its code can leave the heap before the game's pads come in
        self._take_up(journal)
        self.play.pause()

    def delete(self, game_id: int) -> None:
        if self.play.journal and self.play.journal.id == game_id:
            self.play.close()
        if self._modes.put_away == game_id:
            self._modes.put_away = 0
        from .storage.shelf import delete

        delete(self.store, game_id)

    def restart(self, purpose: int, number: int) -> None:
        """Save the game, and leave the rest to the next boot. It returns only by raising BadInput.

        The note for that boot is not kept in flash, so nothing is left to do after a power cut.
        """
        play = self.play
        play.pause()
        self.store.make_way()
        self._put_down()
        put_away = play.journal.id if play.journal else self._modes.put_away
        self.board.restart(purpose, number, put_away, play.now.date)

    def has_room(self, game: str | None) -> bool:
        """Whether this boot can take on the game, or given None, a game of any kind."""
        return not self.play.journal and self.memory.game in (None, game)

    def load_rules(self, game: str) -> None:
        """They last as long as the boot. So will the pads' code, which waits for a log's replay."""
        memory = self.memory
        memory.game = self.api.game = game
        memory.unload()
        game_module(game, "state")
        memory.keep()
        game_module(game, "options")  # here, where the stack has room
        memory.collect()

    def _take_up(self, journal: "Journal") -> None:
        memory, setup = self.memory, journal.session.setup
        self.play.close()
        # A game that began as a script has no seed. Its stand-in must outlast a power cut.
        self.play.open(journal, setup["seed"] or self.board.identity()["id"] + str(journal.id))
        memory.unload()
        memory.collect()
        module = game_module(setup["game"], "pads", "tminus_clock.games")
        memory.keep()
        self._modes.game, self._modes.put_away = module.Pads(self.api, journal.session), 0

    def _put_down(self) -> None:
        """Say "Loading", and note for the list of saved games how far the open one is."""
        self._modes.close_all()
        self._views.stamp("Loading")
        journal, game = self.play.journal, self._modes.game
        if journal and game:
            from .progress import progress_of

            change_entry(self.store, journal.id, None, **progress_of(game))
