"""The requests about the clock itself, and the game that is open on it."""

import gc

from tminus_board.pins import GM, PADS
from tminus_rules import BadInput

from .. import Now, __version__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tminus_board.board import Board

    from ..health import Health
    from ..play import Play
    from ..storage.store import Store
    from .server import Request

_DATE_SHAPE = b"0000-00-00T00:00"


class StatusRequests:
    def __init__(
        self, now: Now, board: "Board", store: "Store", play: "Play", health: "Health"
    ) -> None:
        self._now, self._board, self._store = now, board, store
        self._play, self._health = play, health

    def hello(self, request: "Request") -> dict:
        from ..settings.defaults import FORMAT

        board, date = self._board, request.get("date", str, "")
        if date:
            shape = bytes(48 if 48 <= code <= 57 else code for code in date[:20].encode())
            if shape != _DATE_SHAPE:
                raise BadInput("the date must be written YYYY-MM-DDTHH:MM")
            self._now.date = date
        return {
            "version": __version__,
            "settings_format": FORMAT,
            "board": board.identity(),
            "pads": [pad for pad in range(PADS) if board.displays.present(pad)],
            "plugged_in": list(filter(self._health.plugged_in, range(PADS))),
            "missing_pads": self._missing_pads(),
            "battery_mv": board.power.millivolts(),
            "on_usb": board.power.on_usb(),
            "free_heap": gc.mem_free(),
            "free_flash": self._store.free_bytes(),
            "nearly_full": self._store.nearly_full(),
        }

    def status(self, request: "Request") -> dict:
        journal, session = self._play.journal, self._play.session
        state = session.trace() if session else None
        return {
            "id": journal.id if journal else None,
            "game": session.setup["game"] if session else None,
            "players": list(map(session.player, session.state.seats)) if session else [],
            "paused": bool(session and session.paused),
            "choosing": any(dialog.leads_to_a_new_game for dialog in self._play.modes.dialogs),
            "state": state,
            "clocks_ms": state.get("life") if state else None,
            "missing_pads": self._missing_pads(),
            "battery_mv": self._health.battery_mv,
        }

    def crashes(self, request: "Request") -> dict:
        from ..storage import crashes

        found = crashes.read(self._store)
        if request.get("clear", bool, False):
            crashes.clear(self._store)
        index = request.get("index", int, 0)
        return {"count": len(found), "text": found[index] if 0 <= index < len(found) else None}

    def selftest_report(self, request: "Request") -> dict:
        return {"report": self._health.selftest_report}

    def _missing_pads(self) -> list[int]:
        return ([] if self._health.has_screen(GM) else [GM]) + self._health.missing_seats()
