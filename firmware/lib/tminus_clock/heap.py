"""Decides when garbage is collected, which takes 20 to 30 ms.

While code or a long game loads, collections come often. That packs what lives on into one end of
the heap: otherwise it lands all over, among file buffers, and leaves no long stretch free.

While clocks may run, collections come between presses. The allocator looks for room from the lowest
free block upward, and passing all the small gaps among the code would double a press's time. So the
gaps are then filled with garbage, which the next collection frees again.
"""

import gc

from micropython import const

from .mode import NEVER_MS

_PACKING_BYTES = const(40_000)  # main.py sets this too, for the first imports
_RESERVE_BYTES = const(56_000)  # what a change of phase leaves behind, with five screens
_LOOK_AFTER = const(8)  # ticks; counting the free heap takes 3 ms
_WIDE_GAP = const(500)  # in words: wider than a file's buffer leaves
_FILLS = const(128)  # in one step: 2 ms
_MOST_STEPS = const(32)


class Heap:
    def __init__(self) -> None:
        self._packing = True
        self._work = self._steps = self._code_ends = 0

    def pack(self, packing: bool) -> None:
        self._packing = packing
        self._work = self._steps = 0
        gc.threshold(_PACKING_BYTES if packing else -1)
        if not packing:
            self._collect()
            try:
                self._code_ends = id((None,) * _WIDE_GAP)
            except MemoryError:
                self._code_ends = 0

    def drew(self) -> None:
        self._work = _LOOK_AFTER

    def ticked(self) -> None:
        self._work += 1

    def service(self) -> int:
        """Do a step, if one is due. Returns how long until the next."""
        if self._steps:
            self._fill()
        elif self._work >= _LOOK_AFTER:
            self._work = 0
            if not self._packing and gc.mem_free() < _RESERVE_BYTES:
                self._collect()
        return 0 if self._steps else NEVER_MS

    def _collect(self) -> None:
        gc.collect()
        self._steps = _MOST_STEPS

    def _fill(self) -> None:
        self._steps -= 1
        for count in range(_FILLS):
            filler = (count,)
        if id(filler) > self._code_ends:
            self._steps = 0
