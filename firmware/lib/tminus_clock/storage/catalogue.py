"""The list of games: their numbers, and what each is.

Each game has a small entry, so that listing them reads no log. A lost entry costs only its marks.
"""

from tminus_rules import BadInput

from . import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tminus_rules.session import Session

    from .store import Store

_ENTRY_NAME = "games/%04d.card"
_FIELDS = ("game", "players", "date", "finished", "downloaded", "damaged", "who", "progress")
_FIELDS_IN_0_1 = 6  # the entries that release 0.1 stored end here


def numbers(store: "Store") -> list[int]:
    """The game last played, and the highest number given out."""
    numbers = store.read_note("numbers")
    if numbers:
        return numbers
    folders = (store.root + "/games", store.root + "/live")
    found = [files.number_in(name) for folder in folders for name in files.names_in(folder)]
    return [max([0] + store.ids()), max([0] + found)]


def last_played(store: "Store") -> int | None:
    """The game last played, unless it has been deleted."""
    game_id = numbers(store)[0]
    return game_id if files.size_of(store.log_path(game_id)) >= 0 and game_id else None


def mark_downloaded(store: "Store", game_id: int, size: int) -> None:
    """The host has a verified copy of this many bytes. The mark lapses if the game goes on."""
    store.size(game_id)
    change_entry(store, game_id, downloaded=size)


def take_number(store: "Store") -> int:
    """A number that no game on this clock has had, so that downloads never share a name."""
    last, highest = numbers(store)
    while files.size_of(store.log_path(highest + 1)) >= 0:
        highest += 1
    files.replace(store.root + "/numbers", files.sealed([last, highest + 1]))
    return highest + 1


def describe(store: "Store", game_id: int) -> dict:
    size = store.size(game_id)
    summary = read_entry(store, game_id) | {"id": game_id, "size": size}
    summary["downloaded"] = summary["downloaded"] == summary["size"]
    return summary


def update_entry(store: "Store", game_id: int, session: "Session") -> None:
    change_entry(
        store, game_id, session.setup, date=session.date[:40], finished=session.state.over()
    )


def read_setup(store: "Store", game_id: int) -> dict:
    from .reader import read_header

    path = store.log_path(game_id)
    return read_header(lambda offset, count: files.read(path, offset, count))[0]


def read_entry(store: "Store", game_id: int, setup: dict | None = None) -> dict:
    """A missing one is made from the set-up, which is read from the log if it is not given."""
    entry = store.read_note(_ENTRY_NAME % game_id)
    if len(entry) < _FIELDS_IN_0_1:
        try:
            setup = setup or read_setup(store, game_id)
            entry = [setup["game"], setup["players"], "", False, -1, False]
        except (BadInput, OSError):
            entry = ["unknown", 0, "", False, -1, True]
    return dict(zip(_FIELDS, entry + ["", ""]))


def change_entry(
    store: "Store", game_id: int, setup: dict | None = None, **changes: object
) -> None:
    entry = read_entry(store, game_id, setup) | changes
    values = [entry[key] for key in _FIELDS]
    if values != store.read_note(_ENTRY_NAME % game_id):
        store.write_note(_ENTRY_NAME % game_id, values)
