"""Small file operations. littlefs commits a file when it is closed, whole or not at all."""

import json
import os
from binascii import crc32

from tminus_rules import BadInput

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

BLOCK_BYTES = 4096
MAX_SEALED_BYTES = 65_536
_CRC_BYTES = 512
# CPython would write an emoji as a pair of escapes, which MicroPython does not join again.
_UNESCAPED: dict = {"ensure_ascii": False} if "\\" in json.dumps("\xe9") else {}


def size_of(path: str) -> int:
    """A file's size, or -1 if there is none."""
    try:
        return os.stat(path)[6]
    except OSError:
        return -1


def names_in(folder: str) -> "Iterator[str]":
    """One at a time. CPython, where the tools make a clock's files, has only the whole list."""
    if "ilistdir" in dir(os):
        return (entry[0] for entry in os.ilistdir(folder))
    return iter(os.listdir(folder))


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
        with open(path + ".new", "wb") as file:
            file.write(data)
        os.rename(path + ".new", path)
    except OSError:
        remove(path + ".new")
        raise


def to_json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), **_UNESCAPED).encode()


def crc_of(file: "Any", size: int) -> int:
    """The CRC-32 of a file's first bytes, read through one buffer so as to leave no garbage."""
    crc, buffer = 0, bytearray(_CRC_BYTES)
    file.seek(0)
    while size >= _CRC_BYTES and file.readinto(buffer):
        crc, size = crc32(buffer, crc), size - _CRC_BYTES
    return crc32(file.read(size % _CRC_BYTES), crc)


def seal(crc: int) -> bytes:
    """A sealed file is a JSON pair: a value, and the CRC-32 of all before the comma."""
    return (',"%08x"]' % crc).encode()


def sealed(value: object) -> bytes:
    text = b"[" + to_json(value)
    return text + seal(crc32(text))


def read_sealed(path: str, kind: type) -> "Any":
    """A sealed file's list or dict, or None if there is no file. BadInput if it is damaged."""
    try:
        with open(path, "rb") as file:
            size = file.seek(0, 2)
            if len(seal(0)) < size <= MAX_SEALED_BYTES:
                crc = crc_of(file, size - len(seal(0)))
                if file.read() == seal(crc):
                    file.seek(0)
                    value = json.load(file)[0]
                    if isinstance(value, kind):
                        return value
    except (OSError, ValueError, RuntimeError):
        if size_of(path) < 0:
            return None
    raise BadInput("the file %s is damaged" % path)


def number_in(name: str) -> int:
    """The game that a file belongs to, or 0."""
    digits = name.split(".")[0]
    number = int(digits) if len(digits) < 9 and digits.isdigit() else 0
    return number if "%04d" % number == digits else 0
