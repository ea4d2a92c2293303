"""The settings as a form. Its fields and their hints are those of `tminus config init`'s file."""

import re
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from tminus.config import keys, reading, writing
from tminus.config.checking import read_settings, trim
from tminus.games.registry import own_module, package_of
from tminus.logs.notes import one_line
from tminus_rules import GAMES, BadInput, title
from tminus_rules.options import fold, show

_LINE = re.compile(r"\[(?P<section>.+)\]|#(?P<note>.*)|(?P<key>\w+) = [^#]*(?:# (?P<hint>.*))?")
_NOT_OFFERED = ("format", "players", "rule30")
_ADVANCED = "# Advanced"  # the form folds away what comes after this line
_SPELT = {"gm": "GM", "s": "(seconds)", "khz": "(kHz)", "wrapup": "wrap-up", "temp": "temporary"}


@dataclass
class Setting:
    path: list[str]
    lead: str  # the comment above it
    hint: str  # the comment beside it
    choices: list[str]
    advanced: bool

    @property
    def key(self) -> str:
        return ".".join(self.path)

    @property
    def label(self) -> str:
        name = self.key if self.path[0] not in GAMES else self.path[-1]
        text = " ".join(_SPELT.get(word, word) for word in re.findall(r"[a-z]+|\d+", name))
        return text[0].upper() + text[1:]

    def value(self, settings: dict[str, Any]) -> Any:
        value = keys.look_up(settings, self.path)
        return ("no", "yes")[value] if isinstance(value, bool) else value


@dataclass
class Section:
    title: str
    game: str | None
    settings: list[Setting] = field(default_factory=list)

    def preset_values(self, settings: dict[str, Any], preset: dict[str, Any]) -> dict[str, Any]:
        """What the form of one of the group's own presets shows. A new one has no control yet."""
        game = str(self.game)
        return read_settings({})[game] | {"control": ""} | _under(game, settings[game], preset)


@cache
def sections() -> list[Section]:
    sources = [(Section(title(game), game), package_of(game), "settings.toml") for game in GAMES]
    sources.append((Section("The clock itself", None), "tminus.config", "template.toml"))
    for section, package, name in sources:
        heading, lead, advanced = list[str](), list[str](), False
        for text in (files(package) / name).read_text("utf-8").splitlines():
            line, advanced = _LINE.fullmatch(text), advanced or text == _ADVANCED
            if line and line["note"] is not None:
                lead += re.split(" {3,}", _in_words(line["note"]).strip())  # a column to a line
                continue
            if line and line["section"]:
                heading = [line["section"]]
            elif line and line["key"] not in _NOT_OFFERED:
                path = [*heading, line["key"]]
                choices = _choices(path)
                hint = _in_words(line["hint"] or "")
                hint = "" if choices and re.fullmatch(r'or( "[^"]*",?)+', hint) else hint
                section.settings.append(Setting(path, "\n".join(lead), hint, choices, advanced))
            lead = []
        more = getattr(section.game and own_module(section.game, "papers"), "MORE_SETTINGS", {})
        section.settings += [
            Setting([str(section.game), key], "", hint, [], True) for key, hint in more.items()
        ]
    return [section for section, _, _ in sources]


def _in_words(comment: str) -> str:
    """The form offers yes and no, where a file has true and false."""
    return re.sub(r"\bfalse\b", '"no"', re.sub(r"\btrue\b", '"yes"', comment))


def _choices(path: list[str]) -> list[str]:
    """The check knows them, and lists them when it refuses a value."""
    try:
        read_settings(_nested(path, "?"))
    except BadInput as error:
        if listed := re.search(r"must be (?:one of (.*)|yes or no), not", str(error)):
            return (listed[1] or "yes, no").split(", ")
    return []


def _nested(path: list[str], value: object) -> dict[str, Any]:
    return {path[0]: _nested(path[1:], value) if path[1:] else value}


def editable(settings: dict[str, Any]) -> dict[str, Any]:
    """Checked settings as a file would give them, to change and check again."""
    return reading.as_typed(trim(settings))


def as_text(value: object) -> str:
    """A value as its field shows it."""
    return "\n".join(map(str, value)) if isinstance(value, list) else str(value)


def submitted(settings: dict[str, Any], fields: dict[str, str]) -> dict[str, Any]:
    """The settings, unchecked, after any of the tab's forms."""
    if "preset" in fields:
        return _with_preset(settings, fields["preset"])
    if "own preset" in fields:
        return _with_own_preset(settings, fields)
    if "file" in fields:
        _refuse_if_stale(fields, "file", writing.render(settings))
        if given := reading.parse(fields["file"]):
            return given
        raise BadInput("the file holds no settings")
    given, shown = editable(settings), reading.as_typed(settings)
    for setting in (each for section in sections() for each in section.settings):
        if setting.key in fields:
            section = setting.path[:-1]
            if section:
                given[section[0]] = dict(given[section[0]])
            _put(given[section[0]] if section else given, setting, shown, fields)
    return given


def _put(
    section: dict[str, Any], setting: Setting, shown: dict[str, Any], fields: dict[str, str]
) -> None:
    """A field that is left empty goes back to its default."""
    old, text, name = setting.value(shown), fields[setting.key].strip(), setting.path[-1]
    _refuse_if_stale(fields, setting.key, as_text(old))
    value = keys.read_value([text])  # as a file has it, too
    if isinstance(old, list) and not isinstance(value, list):
        value = [line for line in map(str.strip, text.splitlines()) if line]
    section[name] = reading.tidy(value, name)
    if not text:
        del section[name]


def _refuse_if_stale(fields: dict[str, str], name: str, now: str) -> None:
    """The page sends what each field held when its draft was begun."""
    if fields.get(f"was {name}", now) != now:
        raise BadInput("not saved: the settings have changed since you began this draft")


def _with_preset(settings: dict[str, Any], name: str) -> dict[str, Any]:
    preset = trim(writing.read_preset(name))
    game = preset["game"]
    section = _under(game, reading.as_typed(settings)[game], preset[game])
    return {**editable(settings), "game": game, game: section}


def _under(game: str, options: dict[str, Any], preset: dict[str, Any]) -> dict[str, Any]:
    """A preset changes only what it is about. That may be more than it names, if the game says."""
    own = getattr(own_module(game, "papers"), "with_preset", None)
    return own(options, preset) if own else options | preset


def _with_own_preset(settings: dict[str, Any], fields: dict[str, str]) -> dict[str, Any]:
    """Adds, changes or removes one of the group's own."""
    game, old_name = fields.get("own preset of"), fields["own preset"]
    section = next((each for each in sections() if each.game and each.game == game), None)
    if not (game and section and "presets" in settings[game]):
        raise BadInput("that game has no presets of your own")
    shown = reading.as_typed(settings)
    presets = {preset["name"]: preset for preset in shown[game]["presets"]}
    if old_name and old_name not in presets:
        raise BadInput(f"the preset {show(old_name)} is no longer there")
    if "remove" in fields:
        presets.pop(old_name, None)
    else:
        old = presets.get(old_name, {})
        values = section.preset_values(shown, old)
        new = {**old, "name": one_line(fields.get("name", old_name))}
        if fold(new["name"]) in map(fold, presets.keys() - {old_name}):
            raise BadInput(f"there is a preset called {show(new['name'])} already")
        for setting in section.settings:
            if setting.key in fields:
                _put(new, setting, {game: values}, fields)
        presets[old_name] = new
    given = editable(settings)
    return {**given, game: {**given[game], "presets": list(presets.values())}}
