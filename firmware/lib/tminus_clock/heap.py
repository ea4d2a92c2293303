"""Decides when garbage is collected, which takes some 20 ms.

While code or a long game loads, collections come often. That packs what lives on into one end of
the heap: otherwise it lands all over, among file buffers, and leaves no long stretch free.

While clocks may run, collections come between presses. The allocator looks for room from the lowest
free block upward, and passing all the small gaps among the code would add half to a press's time.
So those gaps are then filled with garbage, which the next collection frees again.
"""

import gc

from micropython import const

_PACKING_BYTES = const(40_000)  # main.py sets this too, for the first imports
_RESERVE_BYTES = const(56_000)  # what a change of phase leaves behind, with five screens
_LOOK_AFTER = const(2)  # ticks; counting the free heap takes 3 ms
_GAP_BLOCKS = const(800)


class Heap:
    def __init__(self) -> None:
        self._packing = True
        self._work = 0

    def pack(self, packing: bool) -> None:
        self._packing = packing
        gc.threshold(_PACKING_BYTES if packing else -1)
        if not packing:
            _collect()

    def drew(self) -> None:
        self._work = _LOOK_AFTER

    def ticked(self) -> None:
        self._work += 1

    def service(self) -> None:
        if self._work >= _LOOK_AFTER:
            self._work = 0
            if not self._packing and gc.mem_free() < _RESERVE_BYTES:
                _collect()


def _collect() -> None:
    gc.collect()
    for count in range(_GAP_BLOCKS):
        _ = (count,)
