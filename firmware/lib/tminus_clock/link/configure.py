"""The requests that read and replace the settings."""

import json
import sys

from tminus_rules import BadInput

from ..defaults import load_settings, save_settings
from ..lazy import borrow, forget
from . import MAX_SETTINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .server import Request


def settings_get(request: "Request") -> dict:
    return {"settings": request.clock.settings, "warning": load_settings(request.clock.store)[1]}


def settings_part(request: "Request") -> None:
    offset = request.count("offset", MAX_SETTINGS - len(request.data))
    parts = request.kept.get("settings", []) if offset else []
    _expect(offset, parts)
    if request.data:
        parts.append(request.data)
    request.kept["settings"] = parts


def settings_put(request: "Request") -> None:
    parts = request.kept.pop("settings", [])
    _expect(request.get("size", int), parts)
    clock, loaded = request.clock, list(sys.modules)

    def unload() -> None:
        for name in list(sys.modules):
            if name.startswith("tminus_rules.") and name not in loaded:
                forget(name)

    for last_try in (False, True):
        try:
            checks = borrow("tminus_clock.settings")
            settings = checks.read_for_storing(_parse(parts), clock.settings, unload)
            save_settings(clock.store, settings)
            break
        except MemoryError:
            if last_try:
                raise
        finally:
            unload()
        request.make_room()
    clock.apply_settings(settings)


def _parse(parts: list) -> dict:
    try:
        given = json.loads(b"".join(parts).decode())
    except (ValueError, TypeError, RuntimeError):
        given = None
    if not isinstance(given, dict):
        raise BadInput("the settings are not a JSON object")
    return given


def _expect(size: int, parts: list) -> None:
    if size != sum(map(len, parts)):
        raise BadInput("a part of the settings is missing")
