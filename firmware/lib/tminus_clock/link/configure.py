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
    gathered = request.kept.get("settings", b"") if offset else b""
    if offset != len(gathered):
        raise BadInput("a part of the settings is missing")
    request.kept["settings"] = gathered + request.data


def settings_put(request: "Request") -> None:
    gathered = request.kept.pop("settings", b"")
    if request.get("size", int) != len(gathered):
        raise BadInput("a part of the settings is missing")
    try:
        given = json.loads(gathered.decode())
    except (ValueError, TypeError, RuntimeError):
        given = None
    if not isinstance(given, dict):
        raise BadInput("the settings are not a JSON object")
    settings = _check(given)
    save_settings(request.clock.store, settings)
    request.clock.apply_settings(settings)


def _check(given: dict) -> dict:
    """The checks load every game's options, which must not stay in the heap."""
    loaded = list(sys.modules)
    try:
        checks = borrow("tminus_clock.settings")
        return checks.trim(checks.read_settings(given))
    finally:
        for name in list(sys.modules):
            if name.startswith("tminus_rules.") and name not in loaded:
                forget(name)
