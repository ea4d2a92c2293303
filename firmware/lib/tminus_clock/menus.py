"""The menus that every game shares."""

from tminus_rules import GAMES, title

from .defaults import save_settings
from .dialogs import Confirm, Menu, Message, choices
from .lazy import borrow
from .upkeep import CONTRASTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .clock import Clock


def open_start_menu(clock: "Clock") -> None:
    def begin(game: str) -> None:
        borrow("tminus_clock.games.%s.begin" % game.replace("-", "_")).begin(clock)

    items = choices(GAMES, title, begin) + _clock_items(clock)
    preferred = clock.settings["game"]
    clock.open(Menu(clock, "New game", items, GAMES.index(preferred) if preferred in GAMES else 0))


def open_game_menu(clock: "Clock") -> None:
    assert clock.game
    items = clock.game.menu() + [
        ("Act for a seat", lambda: _choose_seat(clock)),
        ("New game", lambda: open_start_menu(clock)),
    ]
    clock.open(Menu(clock, "Menu", items + _clock_items(clock)))


def _clock_items(clock: "Clock") -> list:
    return [
        ("Saved games", lambda: _list_games(clock)),
        ("Sound and screens", lambda: _open_comforts(clock)),
        ("Self-test", clock.start_selftest),
    ]


def _choose_seat(clock: "Clock") -> None:
    session = clock.session
    assert session
    seats = list(range(1, session.setup["players"] + 1))
    clock.open(Menu(clock, "Act for whom?", choices(seats, session.player, clock.controls.act_for)))


def _open_comforts(clock: "Clock") -> None:
    def change(table: str, name: str, value: object) -> None:
        settings = dict(clock.settings)
        settings[table] = dict(settings[table])
        settings[table][name] = value
        clock.apply_settings(settings)  # first, so that it holds for now even if it is not saved
        clock.sound("tap")
        save_settings(clock.store, settings)

    def sound_on() -> bool:
        return clock.settings["sound"]["on"]

    def brightness() -> int:
        return clock.settings["display"]["brightness"]

    items = [
        (
            lambda: "Sound: " + ("on" if sound_on() else "off"),
            lambda: change("sound", "on", not sound_on()),
        ),
        (
            lambda: "Brightness: %d of %d" % (brightness(), len(CONTRASTS)),
            lambda: change("display", "brightness", brightness() % len(CONTRASTS) + 1),
        ),
    ]
    clock.open(Menu(clock, "Sound and screens", items))


def _list_games(clock: "Clock") -> None:
    games = clock.store.games()
    if games:
        items = choices(games, _label, lambda saved: _open_saved_menu(clock, saved))
        clock.open(Menu(clock, "Saved: %d KB free" % (clock.store.free_bytes() // 1024), items))
    else:
        clock.open(Message(clock, "Saved games", "There are none yet."))


def _label(saved: dict) -> str:
    name = title(saved["game"]) if saved["game"] in GAMES else "Unknown"
    mark = "damaged" if saved["damaged"] else "over" if saved["finished"] else ""
    return "%d: %s %s" % (saved["id"], name, mark or (saved["date"] or "")[5:10])


def _open_saved_menu(clock: "Clock", saved: dict) -> None:
    def delete() -> None:
        if clock.journal and clock.journal.id == saved["id"]:
            clock.close_game()
        clock.store.delete(saved["id"])
        clock.close_all()
        _list_games(clock)

    risks = [] if saved["finished"] else ["It is NOT finished."]
    risks.append("A computer has a copy." if saved["downloaded"] else "It is NOT downloaded.")
    text = "\n".join([_label(saved)] + risks)
    items = [
        ("Open", lambda: borrow("tminus_clock.offer").open_saved(clock, saved["id"])),
        ("Delete", lambda: clock.open(Confirm(clock, "Delete for good?", text, "delete", delete))),
    ]
    clock.open(Menu(clock, _label(saved), items))
