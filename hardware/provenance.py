"""Ties the manual's pictures to the sources that they show, so that a test sees a stale one."""

import hashlib
from collections.abc import Callable

from hardware import card_text, circuit, wiring

KEY = "tminus-source"  # of the text chunk in each PNG file

SOURCES: dict[str, Callable[[], object]] = {
    "one-screen": lambda: wiring.one_screen().for_wireviz(),
    "multiplexer": lambda: wiring.multiplexer().for_wireviz(),
    "seat-1": lambda: wiring.seat(1).for_wireviz(),
    "hub": circuit.hub,
    "hub-schematic": circuit.hub,
    "pad": circuit.pad,
    "cards": lambda: card_text.SETS["t-minus"],
}


def digest(picture: str) -> str:
    return hashlib.sha256(repr(SOURCES[picture]()).encode()).hexdigest()[:16]
