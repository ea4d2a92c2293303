"""The official MicroPython images: which board takes which, and getting a sound copy."""

import hashlib
import http.client
import os
import re
import struct
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from tminus.errors import Failure
from tminus.files import read_bytes, write_whole

MICROPYTHON = (1, 25, 0)  # what gets installed, and the oldest that the firmware is tested on
SITE = "https://micropython.org/resources/firmware"
MAX_IMAGE_BYTES = 32 << 20  # a UF2 file is twice the size of the flash that it fills
SILENCE_S = 15

# A UF2 file is a series of 512-byte blocks: https://github.com/microsoft/uf2
_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_CHIPS = {0xE48BFF56: "RP2040", 0xE48BFF59: "RP2350", 0xE48BFF5A: "RP2350"}
_ANY_CHIP = 0xE48BFF57  # one such block leads an RP2350 image, for erratum RP2350-E10


@dataclass(frozen=True)
class Image:
    board: str
    chip: str
    machine: str  # as MicroPython names the board
    file_name: str
    sha256: str

    @property
    def url(self) -> str:
        return f"{os.environ.get('TMINUS_IMAGE_SITE', SITE).rstrip('/')}/{self.file_name}"


# docs/flashing.md says how far these hashes have been checked.
PICO = Image(
    "Pico",
    "RP2040",
    "Raspberry Pi Pico with RP2040",
    "RPI_PICO-20250415-v1.25.0.uf2",
    "e0c40eacf1afc550a6add74888c48bb981b28788a6d75a62a0e2444e997b9864",
)
IMAGES = {
    "pico": PICO,
    "pico-w": Image(
        "Pico W",
        "RP2040",
        "Raspberry Pi Pico W with RP2040",
        "RPI_PICO_W-20250415-v1.25.0.uf2",
        "d03ed810bacefd6aa2463d4826597d7f8db94710865d8bf67b3de66087507b10",
    ),
    "pico2": Image(
        "Pico 2",
        "RP2350",
        "Raspberry Pi Pico2 with RP2350",
        "RPI_PICO2-20250415-v1.25.0.uf2",
        "c557a32170bda75404f65a7376d9dce42b74c3c1c847b008065dceb532cd4699",
    ),
}


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def too_old(version: str) -> bool:
    return tuple(map(int, re.findall(r"\d+", version)[:2])) < MICROPYTHON[:2]


def is_build(data: bytes, machine: str, build: str) -> bool:
    """Whether a sound image is the one that a Pico describes so."""
    program = b"".join(block[8][: block[4]] for block in _BLOCK.iter_unpack(data))
    return machine.encode() in program and build.encode() in program


def download(image: Image, cache: Path) -> bytes:
    """The image, from the cache if it is there. Bytes with another hash are never returned."""
    kept = cache / image.file_name
    if kept.is_file():
        data = read_bytes(kept, MAX_IMAGE_BYTES)
        if hashlib.sha256(data).hexdigest() == image.sha256:
            return data
    advice = "Try again, or fetch it yourself and pass --uf2 FILE."
    try:
        with urllib.request.urlopen(image.url, timeout=SILENCE_S) as reply:
            data = reply.read(MAX_IMAGE_BYTES)
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = getattr(error, "reason", error)
        raise Failure(f"cannot download {image.url}: {cause}. {advice}") from error
    if hashlib.sha256(data).hexdigest() != image.sha256:
        raise Failure(f"{image.url} did not match its pinned hash, and was not used. {advice}")
    write_whole(kept, data)
    return data


def read_uf2(path: Path, chip: str) -> bytes:
    """A user's own image, refused unless it is whole, for this chip, and MicroPython."""
    data = read_bytes(path, MAX_IMAGE_BYTES)
    if not data.startswith(struct.pack("<2I", *_MAGIC[:2])):
        raise Failure(f"{path} is not a UF2 image", status=2)
    damaged = Failure(f"{path} is damaged or cut short: download it again", status=2)
    if len(data) % _BLOCK.size:
        raise damaged
    numbers, totals, chips, program = set(), set(), set(), bytearray()
    for block in _BLOCK.iter_unpack(data):
        first, second, flags, _, size, number, total, family, payload, last = block
        if (first, second, last) != _MAGIC:
            raise damaged
        if family == _ANY_CHIP:
            continue
        target = _CHIPS.get(family, "") if flags & _HAS_FAMILY else ""
        chips.add(f"the {target}" if target else "another chip")
        if target == chip:
            numbers.add(number)
            totals.add(total)
            program += payload[:size]
    if chips and not numbers:
        others = " and ".join(sorted(chips))
        raise Failure(f"{path} is for {others}, but this board has an {chip}", status=2)
    if totals != {len(numbers)}:
        raise damaged
    if b"MicroPython v" not in program:
        raise Failure(f"{path} is not MicroPython, which the clock runs on", status=2)
    version = re.search(rb"MicroPython v(\d+\.\d+)", program)
    if version and too_old(version[1].decode()):
        raise Failure(
            f"{path} is MicroPython {version[1].decode()}, "
            f"and the clock needs {dotted(MICROPYTHON)} or later",
            status=2,
        )
    return data
