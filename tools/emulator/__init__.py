"""The official MicroPython image on an emulated RP2040, wired up as a T-Minus Clock.

The chip is rp2040py's. Some of its private names are used here, so its version is pinned.
"""

from tools.emulator.pico import EmulatedPico, EmulatedWire
from tools.emulator.serve import serving

__all__ = ["EmulatedPico", "EmulatedWire", "serving"]
