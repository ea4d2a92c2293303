"""A snapshot saves replaying a long log. The log stays the truth, so losing one is harmless."""

from tminus_clock import __version__
from tminus_rules.session import Session

from . import files
from .records import Position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .store import Store


def writer(store: "Store", game_id: int, session: Session, end: Position) -> "Iterator[None]":
    """Its first step copies the state of a folded log, and each later one writes a piece."""
    try:
        from .pieces import write_in_steps

        snapshot = [__version__, end.size, end.crc, end.count, end.words[:], session.dump()]
        yield from write_in_steps(store.snapshot_path(game_id), snapshot)
    except (OSError, MemoryError):
        pass
    store.space_changed()


def load(store: "Store", game_id: int, setup: dict, log: "Any") -> tuple[Session, Position] | None:
    """The game at its snapshot, if this release wrote that, and the open `log` is as it was."""
    path = store.snapshot_path(game_id)
    try:
        version, size, crc, count, words, data = files.read_sealed(path, list)
        if version != __version__ or files.crc_of(log, size) != crc:
            return None
        store.collect()
        session = Session(setup)
        session.restore(data)
    except Exception:  # whatever is wrong with it, a replay gives the same game
        return None
    return session, Position(size, crc, count, words)
