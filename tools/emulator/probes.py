"""Watches MicroPython's heap, stack and calls as a debugger would, in no emulated time.

The addresses are those in the official image, whose hash is checked, and were found by
disassembling it from `gc.collect` and the function type. tests/emulator holds them to what the
interpreter says of itself.
"""

from collections import Counter
from typing import NamedTuple

from tools.emulator.chip import RAM, SP, Chip
from tools.emulator.frames import (
    CALL_BEGINS,
    CALL_ENDS,
    LAST_NAME_POOL,
    STACK,
    function_key,
    function_name,
    python_stack,
)

COLLECT_BEGINS, COLLECT_ENDS = 0x1002EB80, 0x1002EB92  # gc_collect
ALLOCATE_BEGINS, ALLOCATE_ENDS = 0x1000945C, 0x1000946E  # gc_alloc
OUT_OF_MEMORY = 0x1001A828  # m_malloc_fail, with the bytes wanted in r0
ALLOCATION_TABLE = 0x200021A4  # its address, then its length; a block has two bits, 00 if free
BLOCK_BYTES = 16
PIN_HANDLER, PIN_EXCEPTION = 0x200011C0, 29  # the vector and the number of the pins' interrupt
EXCEPTION_FRAME_BYTES = 36  # eight registers, and at worst a word to align them
WATCHDOG_LOAD = 4
_DEEP_BYTES = 4000  # with less stack than this left, the calls under way are worth reading

_BLOCKS = ["".join(".#"[bool(byte >> bit & 3)] for bit in (0, 2, 4, 6)) for byte in range(256)]


class Collection(NamedTuple):
    start_ms: float
    length_ms: float
    free_bytes: int
    piece_bytes: int


class Heap:
    """What is free is read after each collection, when only what is alive takes room."""

    def __init__(self, chip: Chip) -> None:
        self.collections: list[Collection] = []
        self.failures: list[str] = []  # each MemoryError, caught or not, and where it was raised
        self.least_bytes = 1 << 18
        self.least_at: list[str] = []  # the calls under way then
        self.least_piece_bytes = 1 << 18  # of the largest free piece: a file takes 1,148 to open
        self._chip = chip
        self._start_ms = 0.0
        chip.watch(COLLECT_BEGINS, self._collecting)
        chip.watch(COLLECT_ENDS, self._collected)
        chip.watch(OUT_OF_MEMORY, self._failed)

    def free_bytes(self) -> int:
        return BLOCK_BYTES * self._blocks().count(".")

    def piece_bytes(self) -> int:
        """The most that one allocation can have."""
        return BLOCK_BYTES * max(map(len, self._blocks().split("#")))

    def _blocks(self) -> str:
        """A dot for each block that is free, and # for each in use."""
        mcu = self._chip.rp2040
        start = mcu.read_uint32(ALLOCATION_TABLE) - RAM
        table = bytes(mcu.sram[start : start + mcu.read_uint32(ALLOCATION_TABLE + 4)])
        return "".join(map(_BLOCKS.__getitem__, table))

    def names(self) -> int:
        """How many qstrs have been interned since the interpreter started. They are never freed."""
        read = self._chip.rp2040.read_uint32
        count, pool = 0, read(LAST_NAME_POOL)
        while pool >= RAM:
            count, pool = count + read(pool + 12), read(pool)
        return count

    def _collecting(self) -> None:
        self._start_ms = self._chip.now_ms

    def _collected(self) -> None:
        length_ms = self._chip.now_ms - self._start_ms
        done = Collection(self._start_ms, length_ms, self.free_bytes(), self.piece_bytes())
        self.collections.append(done)
        self.least_piece_bytes = min(self.least_piece_bytes, done.piece_bytes)
        if done.free_bytes < self.least_bytes:
            self.least_bytes = done.free_bytes
            self.least_at = python_stack(self._chip)

    def _failed(self) -> None:
        wanted, calls = self._chip.rp2040.core.registers[0], " > ".join(python_stack(self._chip))
        self.failures.append(f"no {wanted:,} bytes, with {self.free_bytes():,} free, in {calls}")


class Stack:
    """Follows the stack pointer. A tap may come at any time, so its interrupt is counted on top of
    the deepest call, whether or not one came just then."""

    def __init__(self, chip: Chip) -> None:
        self.unused_bytes = STACK.stop - STACK.start  # at the deepest call, outside interrupts
        self.deepest_at: list[str] = []  # the calls under way then
        self.tap_bytes = 0  # the most that a button's interrupt has taken
        self._chip, self._core = chip, chip.rp2040.core
        self._tap_top = 0
        chip.watch(PIN_HANDLER, self._tapped)
        chip.watch_stack(RAM + STACK.stop, self._grew)

    @property
    def least_bytes(self) -> int:
        return self.unused_bytes - self.tap_bytes

    def _tapped(self) -> None:
        self._tap_top = self._core.registers[SP] + EXCEPTION_FRAME_BYTES
        self._chip.watch_stack(self._tap_top - self.tap_bytes, self._grew)

    def _grew(self) -> None:
        pointer, bottom = self._core.registers[SP], RAM + STACK.start
        if self._core.ipsr == PIN_EXCEPTION:
            self.tap_bytes = max(self.tap_bytes, self._tap_top - pointer)
            self._chip.watch_stack(self._tap_top - self.tap_bytes, self._grew)
        elif not self._core.ipsr:
            if pointer - bottom < self.unused_bytes:
                self.unused_bytes = pointer - bottom
                if self.unused_bytes < _DEEP_BYTES:
                    self.deepest_at = python_stack(self._chip)
            self._chip.watch_stack(bottom + self.unused_bytes, self._grew)


class Feeding:
    """The longest that the running watchdog has gone unfed."""

    def __init__(self, chip: Chip) -> None:
        self.longest_ms = 0.0
        self.ended_at: list[str] = []  # the calls that fed it at last
        self._chip, self._watchdog = chip, chip.rp2040.watchdog
        self._fed_ms = 0.0
        self._write, self._watchdog.write_uint32 = self._watchdog.write_uint32, self._written

    def _written(self, register: int, value: int) -> None:
        if register == WATCHDOG_LOAD:
            unfed_ms, self._fed_ms = self._chip.now_ms - self._fed_ms, self._chip.now_ms
            if self._watchdog.timer.enable and unfed_ms > self.longest_ms:
                self.longest_ms, self.ended_at = unfed_ms, python_stack(self._chip)
        self._write(register, value)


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
        chip.on_start.append(self._started)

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
        key = function_key(mcu, mcu.core.registers[0])
        if key not in self._names:
            self._names[key] = function_name(mcu, key)
        return self._names[key]

    def _started(self) -> None:
        self._names.clear()
        self._move(())
