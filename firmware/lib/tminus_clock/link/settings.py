"""The requests that read and replace the settings. New ones wait in flash to be checked."""

import json
import sys

from tminus_board.pins import GM
from tminus_rules import GAMES, BadInput

from .. import __version__
from ..settings.defaults import completed, refuse_newer
from ..storage import files
from ..storage.pieces import pieces_of, write_in_steps
from . import CHUNK, MAX_SETTINGS, frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from ..memory import Memory
    from ..play import Play
    from ..settings import Settings
    from ..storage.store import Store
    from .server import Request

_MISSING = "a part of the settings is missing"


class SettingsRequests:
    def __init__(
        self, store: "Store", settings: "Settings", memory: "Memory", play: "Play"
    ) -> None:
        self._store, self._settings, self._memory, self._play = store, settings, memory, play
        self._path = store.settings_path + ".sent"

    def settings_get(self, request: "Request") -> "Generator[None, None, list]":
        yield
        settings, warning = self._settings.read(), self._settings.warning
        body = [files.to_json({"warning": warning, "n": request.number()})[:-1], b',"settings":{']
        for name in list(settings):  # each section leaves the heap as its text comes in
            body.append(files.to_json(name) + b":")
            for piece in pieces_of(settings.pop(name)):
                body.append(piece)
                yield
            body.append(b"," if settings else b"}}")
        return frames.pack_pieces(frames.REPLY, body)

    def settings_read(self, request: "Request") -> dict:
        """The file as it is, so that a host can keep a copy of settings that are damaged."""
        offset = request.count("offset", 1 << 20)
        return {"data": files.read(self._store.settings_path, offset, CHUNK)}

    def settings_part(self, request: "Request") -> None:
        offset, path = request.count("offset", MAX_SETTINGS - len(request.data)), self._path
        if offset and offset != files.size_of(path):
            raise BadInput(_MISSING)
        files.write(path, request.data, "ab" if offset else "wb")

    def settings_put(self, request: "Request") -> "Iterator[None]":
        """A host of this very release says that it has `checked` them, with our own code."""
        store, memory, path = self._store, self._memory, self._path
        checked = request.fields.get("checked") == __version__
        if request.get("size", int) != max(0, files.size_of(path)):
            raise BadInput(_MISSING)
        try:
            _refuse_to_replace(store)
            yield
            settings = completed(_parse(path)) if checked else (yield from _check(path, memory))
        finally:
            files.remove(path)
        yield from write_in_steps(store.settings_path, settings)
        store.space_changed()
        if _wiring(settings) != _wiring(self._settings.values):
            self._play.notices.tell(GM, "Switch the clock off and on to use the new wiring", 10_000)
        self._settings.apply(settings)
        for dialog in self._play.modes.dialogs:
            self._play.modes.soon(dialog.settings_changed)


def _check(path: str, memory: "Memory") -> "Generator[None, None, dict]":
    from ..settings.checks import read_all_but_games, read_for_storing

    yield
    settings = read_all_but_games(_parse(path))
    for game in GAMES:
        yield
        loaded = set(sys.modules)
        settings[game] = yield from read_for_storing(game, settings[game])
        memory.unload(loaded)  # one game's checks at a time
    return settings


def _parse(path: str) -> dict:
    try:
        with open(path, "rb") as file:
            given = json.load(file)
    except (OSError, ValueError, TypeError, RuntimeError):
        given = None
    if not isinstance(given, dict):
        raise BadInput("the settings are not a JSON object")
    return given


def _wiring(settings: dict) -> tuple:
    """What is read only at power-on."""
    return settings["pins"], settings["display"] | {"brightness": 0, "dim_after_s": 0}


def _refuse_to_replace(store: "Store") -> None:
    """Raise BadInput if a later release wrote the stored settings."""
    try:
        stored = store.read_settings()
    except BadInput:
        stored = None  # damaged, so there is nothing to keep
    refuse_newer(stored or {})
