"""Makes the parts, and hands each the few others that it needs. No part sees this object.

The parts that are seldom used have no state of their own. They are made when they are asked for,
so that their code can leave the heap again.
"""

from . import Now
from .games.api import GameApi
from .health import Health
from .link.port import Link
from .memory import Memory
from .play import Play
from .ui.controls import Controls
from .ui.lighting import Lighting
from .ui.notices import Notices
from .ui.sounds import Sounds
from .ui.stack import ModeStack
from .ui.views import Views

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tminus_board.board import Board

    from .launcher import Launcher
    from .menus.shared import Menus
    from .settings import Settings
    from .storage.store import Store
    from .ui.mode import Dialog


class Parts:
    def __init__(self, board: "Board", store: "Store", settings: "Settings") -> None:
        self.board, self.store, self.settings = board, store, settings
        self.now = now = Now()
        self.memory = Memory()
        store.collect = self.memory.collect
        self.modes = modes = ModeStack(now, self.memory)
        self.sounds = sounds = Sounds(now, settings, board.buzzer)
        self.notices = notices = Notices(now, modes, sounds)
        self.views = Views(now, modes, notices, board)
        self.play = play = Play(now, modes, notices, sounds)
        self.health = health = Health(board, store, modes, notices, self._on_flat)
        self.lighting = Lighting(now, settings, modes, board.displays)
        self.controls = Controls(
            now, modes, notices, play.act, health.missing_seats, health.heard_from, self._open_menu
        )
        self.link = Link(board.serial, self._server)
        self.api = GameApi(play, health, settings, self.launcher)

    def launcher(self) -> "Launcher":
        from .launcher import Launcher

        return Launcher(self.board, self.store, self.memory, self.play, self.views, self.api)

    def menus(self) -> "Menus":
        from .menus.shared import Menus

        dialogs = self._selftest, self._offer
        return Menus(self.play, self.store, self.settings, self.memory, self.launcher, *dialogs)

    def _open_menu(self) -> None:
        from .menus.game_menu import open_game_menu

        open_game_menu(self.play, lambda item: self.menus().open_item(item))

    def _offer(self) -> "Dialog":
        from .menus.offer import Offer

        assert self.modes.game
        return Offer(self.modes.game, self.store, lambda: self.menus().open_first_menu())

    def _on_flat(self) -> None:
        from .menus.flat_cells import FlatCells

        self.modes.open(FlatCells(self.play, self.health))

    def _selftest(self) -> "Dialog":
        from .menus.selftest import SelfTest

        return SelfTest(self.board, self.play, self.health, self.settings.values["pins"])

    def _server(self) -> "Callable":
        from .link.server import Server

        path = self.store.settings_path
        return Server(self.play, self.memory, self.launcher, self._requests, path).answer

    def _requests(self, subject: str) -> object:
        if subject == "status":
            from .link.status import StatusRequests

            return StatusRequests(self.now, self.board, self.store, self.play, self.health)
        if subject == "logs":
            from .link.logs import LogRequests

            return LogRequests(self.store, self.play)
        if subject == "pads":
            if not self.link.pads:
                from .link.pads import PadRequests

                self.link.pads = PadRequests(self.play, self.views, self.controls, self.health)
            return self.link.pads
        if subject == "actions":
            from .link.actions import ActionRequests

            return ActionRequests(self.store, self.play)
        if subject == "settings":
            from .link.settings import SettingsRequests

            return SettingsRequests(self.store, self.settings, self.memory, self.play)
        from .link.games import GameRequests

        return GameRequests(self.launcher(), self.menus)
