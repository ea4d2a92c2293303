"""Watches MicroPython's heap and calls from outside, as a debugger would, in no emulated time.

The addresses are those in the official image, whose hash is checked, and were found by
disassembling it from `gc.collect` and the function type. tests/emulator holds them to what the
interpreter says of itself.
"""

from collections import Counter
from typing import NamedTuple

from tools.emulator.chip import Chip

COLLECT_BEGINS, COLLECT_ENDS = 0x1002EB80, 0x1002EB92  # gc_collect
ALLOCATE_BEGINS, ALLOCATE_ENDS = 0x1000945C, 0x1000946E  # gc_alloc
CALL_BEGINS, CALL_ENDS = 0x10011704, 0x10011708  # in fun_bc_call, with the frame in r0
ALLOCATION_TABLE = 0x200021A4  # its address, then its length; a block has two bits, 00 if free
LAST_NAME_POOL = 0x20001F24
RAM = 0x20000000
BLOCK_BYTES = 16

_FREE_BLOCKS = bytes(sum(not byte >> bit & 3 for bit in (0, 2, 4, 6)) for byte in range(256))


class Collection(NamedTuple):
    start_ms: float
    length_ms: float
    free_bytes: int


class Heap:
    def __init__(self, chip: Chip) -> None:
        self.collections: list[Collection] = []
        self._chip = chip
        self._start_ms = 0.0
        chip.watch(COLLECT_BEGINS, self._collecting)
        chip.watch(COLLECT_ENDS, self._collected)

    def free_bytes(self) -> int:
        mcu = self._chip.rp2040
        start = mcu.read_uint32(ALLOCATION_TABLE) - RAM
        table = bytes(mcu.sram[start : start + mcu.read_uint32(ALLOCATION_TABLE + 4)])
        return BLOCK_BYTES * sum(table.translate(_FREE_BLOCKS))

    def names(self) -> int:
        """How many names have been interned since the boot. They are never freed."""
        read = self._chip.rp2040.read_uint32
        count, pool = 0, read(LAST_NAME_POOL)
        while pool >= RAM:
            count, pool = count + read(pool + 12), read(pool)
        return count

    def _collecting(self) -> None:
        self._start_ms = self._chip.now_ms

    def _collected(self) -> None:
        length_ms = self._chip.now_ms - self._start_ms
        self.collections.append(Collection(self._start_ms, length_ms, self.free_bytes()))


class Profile:
    """The time awake in each Python function, with the C that it calls, bar the allocator."""

    def __init__(self, chip: Chip) -> None:
        self.slices: list[tuple[float, float, tuple[str, ...]]] = []  # start, length, call stack
        self._chip = chip
        self._stack: tuple[str, ...] = ()
        self._start_ms, self._busy_ms = chip.now_ms, chip.busy_ms
        self._names: dict[tuple[int, int], str] = {}
        chip.watch(CALL_BEGINS, lambda: self._move(self._stack + (self._callee(),)))
        chip.watch(ALLOCATE_BEGINS, lambda: self._move(self._stack + ("(allocator)",)))
        for address in (CALL_ENDS, ALLOCATE_ENDS):
            chip.watch(address, lambda: self._move(self._stack[:-1]))

    def totals(self, spans: list[tuple[float, float]]) -> tuple[Counter[str], Counter[str]]:
        """Microseconds within the spans: each function's own, and those with its callees'."""
        own: Counter[str] = Counter()
        whole: Counter[str] = Counter()
        pending = sorted(spans, reverse=True)
        for start_ms, length_ms, stack in self.slices:
            while pending and start_ms >= pending[-1][1]:
                pending.pop()
            if pending and start_ms >= pending[-1][0] and stack:
                own[stack[-1]] += round(length_ms * 1000)
                whole.update(dict.fromkeys(stack, round(length_ms * 1000)))
        return own, whole

    def _move(self, stack: tuple[str, ...]) -> None:
        chip = self._chip
        self.slices.append((self._start_ms, chip.busy_ms - self._busy_ms, self._stack))
        self._start_ms, self._busy_ms, self._stack = chip.now_ms, chip.busy_ms, stack

    def _callee(self) -> str:
        mcu = self._chip.rp2040
        function = mcu.read_uint32(mcu.core.registers[0])
        names, at = (
            mcu.read_uint32(mcu.read_uint32(function + 4) + 8),
            mcu.read_uint32(function + 12),
        )
        for _ in ("signature", "sizes", "name"):  # 7 bits a byte, highest first
            index, byte = 0, 0x80
            while byte & 0x80:
                byte = mcu.read_uint8(at)
                index, at = index << 7 | byte & 0x7F, at + 1
        key = mcu.read_uint16(names), mcu.read_uint16(names + 2 * index)
        if key not in self._names:
            self._names[key] = ":".join(map(self._interned, key)).removeprefix("tminus_clock.")
        return self._names[key]

    def _interned(self, number: int) -> str:
        mcu = self._chip.rp2040
        pool = mcu.read_uint32(LAST_NAME_POOL)
        while number < (before := mcu.read_uint32(pool + 4) & 0x7FFFFFFF):
            pool = mcu.read_uint32(pool)
        index = number - before
        length = mcu.read_uint8(mcu.read_uint32(pool + 20) + index)
        start = mcu.read_uint32(pool + 24 + 4 * index)
        return bytes(map(mcu.read_uint8, range(start, start + length))).decode()
