"""Writes large JSON in pieces, so that it needs little of the heap and holds up nothing."""

import os
from binascii import crc32

from . import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

PIECE_BYTES = 256
LONG_LIST = 16


def write_in_steps(path: str, value: object) -> "Iterator[None]":
    """Replace a file with what `files.sealed` would make of the value."""
    try:
        with open(path + ".new", "wb") as file:
            file.write(b"[")
            crc = crc32(b"[")
            for piece in pieces_of(value):
                file.write(piece)
                crc = crc32(piece, crc)
                yield
            file.write(files.seal(crc))
        yield
        os.rename(path + ".new", path)
    except (OSError, MemoryError):
        files.remove(path + ".new")
        raise


def pieces_of(value: object) -> "Iterator[bytes]":
    piece = b""
    for text in _json_parts(value, 3):
        piece += text
        if len(piece) >= PIECE_BYTES:
            yield piece
            piece = b""
    yield piece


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
