"""Small file operations. littlefs commits a file when it is closed, whole or not at all."""

import json
import os
from binascii import crc32

from tminus_rules import BadInput

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BLOCK_BYTES = 4096
MAX_SEALED_BYTES = 65_536


def size_of(path: str) -> int:
    """A file's size, or -1 if there is none."""
    try:
        return os.stat(path)[6]
    except OSError:
        return -1


def remove(path: str) -> None:
    try:
        os.remove(path)
    except OSError:
        pass


def read(path: str, offset: int, count: int) -> bytes:
    with open(path, "rb") as file:
        file.seek(offset)
        return file.read(count)


def write(path: str, data: bytes | bytearray, mode: str = "wb") -> None:
    with open(path, mode) as file:
        file.write(data)


def replace(path: str, data: bytes) -> None:
    """Write a file so that no power cut can leave it empty, as one can while it is first made."""
    try:
        write(path + ".new", data)
        os.rename(path + ".new", path)
    except OSError:
        remove(path + ".new")
        raise


def to_json(value: object) -> bytes:
    try:
        # MicroPython would not join the pairs of escapes that CPython writes for an emoji.
        text = json.dumps(value, separators=(",", ":"), ensure_ascii=False)  # type: ignore
    except TypeError:
        text = json.dumps(value, separators=(",", ":"))
    return text.encode()


def seal(crc: int) -> bytes:
    """The last line of a sealed file: the CRC-32 of the JSON before it."""
    return ("\n%08x\n" % crc).encode()


def write_sealed(path: str, value: object) -> None:
    text = to_json(value)
    replace(path, text + seal(crc32(text)))


def read_sealed(path: str, kind: type) -> "Any":
    """A sealed file's list or dict, or None if there is no file. BadInput if it is damaged."""
    size = size_of(path) - len(seal(0))
    if size < -len(seal(0)):
        return None
    try:
        if 0 < size <= MAX_SEALED_BYTES:
            with open(path, "rb") as file:
                text = file.read(size)
                sound = file.read() == seal(crc32(text))
            value = json.loads(text) if sound else None  # type: ignore
            if isinstance(value, kind):
                return value
    except (OSError, ValueError, RuntimeError):
        pass
    raise BadInput("the file %s is damaged" % path)
