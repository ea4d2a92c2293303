"""A snapshot saves replaying a long log. The log stays the truth, so losing one is harmless."""

import os
from binascii import crc32

from tminus_clock import __version__
from tminus_rules.session import Session

from . import files
from .records import Position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from .store import Store

PIECE_BYTES = 256
LONG_LIST = 16


def writer(
    store: "Store", game_id: int, session: Session, end: Position
) -> "Iterator[None] | None":
    """Copy the state of a folded log now, and return steps that each write a piece of it."""
    try:
        snapshot = [__version__, end.size, end.crc, end.count, end.words[:], session.dump()]
    except MemoryError:
        return None
    return _steps(store, store.snapshot_path(game_id), snapshot)


def load(
    path: str, setup: dict, read: "Callable[[int, int], bytes]"
) -> tuple[Session, Position] | None:
    """The game at its snapshot, if this release wrote that, and the log is still as it was then."""
    try:
        version, size, crc, count, words, data = files.read_sealed(path, list)
        if version != __version__ or files.crc_of(read, size) != crc:
            return None
        session = Session(setup)
        session.restore(data)
    except Exception:  # whatever is wrong with it, a replay gives the same game
        return None
    return session, Position(size, crc, count, words)


def _steps(store: "Store", path: str, snapshot: list) -> "Iterator[None]":
    try:
        with open(path + ".new", "wb") as file:
            crc = 0
            piece = bytearray(b"[")
            for text in _json_parts(snapshot, 3):
                piece += text
                if len(piece) >= PIECE_BYTES:
                    file.write(piece)
                    crc = crc32(piece, crc)
                    piece = bytearray()
                    yield
            file.write(piece + files.seal(crc32(piece, crc)))
        yield
        os.rename(path + ".new", path)
    except (OSError, MemoryError):
        files.remove(path + ".new")
    store.space_changed()


def _json_parts(value: object, depth: int) -> "Iterator[bytes]":
    """A value's JSON in short parts: the outer levels and any long list are taken apart."""
    if value and isinstance(value, dict):
        mark = b"{"
        for key, item in value.items():
            yield mark + files.to_json(str(key)) + b":"
            yield from _json_parts(item, depth - 1)
            mark = b","
        yield b"}"
    elif value and isinstance(value, list) and (depth > 0 or _holds_much(value)):
        mark = b"["
        for item in value:
            yield mark
            yield from _json_parts(item, depth - 1)
            mark = b","
        yield b"]"
    else:
        yield files.to_json(value)


def _holds_much(items: list) -> bool:
    if len(items) > LONG_LIST:
        return True
    return any(isinstance(item, list) and _holds_much(item) for item in items)
