"""Reads figures out of what a logic analyser would record: the bus's transfers and the buzzer."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from tminus_board.pins import DISPLAY_ADDRESS, MUX_CHANNELS
from tools.emulator.i2c import Transfer

_PIXELS = 0x40  # the control byte that a display's data follows
_LONGEST_GAP_MS = 60  # within one redraw: an erase, and the work around it


class Write(NamedTuple):
    """Pixels sent to one pad."""

    start_ms: float
    end_ms: float
    pad: int


def pixel_writes(transfers: Iterable[Transfer]) -> list[Write]:
    return [
        Write(one.start_ms, one.end_ms, MUX_CHANNELS.index(one.channels.bit_length() - 1))
        for one in transfers
        if one.address == DISPLAY_ADDRESS and len(one.written) > 1 and one.written[0] == _PIXELS
    ]


def redraw_end_ms(writes: Sequence[Write], pad: int, after_ms: float) -> float:
    """The end of the pad's next run of writes: until another pad's, or a silence."""
    end_ms = math.inf
    for write in writes[bisect_left(writes, (after_ms,)) :]:
        if end_ms < math.inf and (write.pad != pad or write.start_ms > end_ms + _LONGEST_GAP_MS):
            break
        if write.pad == pad:
            end_ms = write.end_ms
    return end_ms


def last_write_ms(writes: Sequence[Write], from_ms: float, to_ms: float) -> float:
    """The end of the last write that began in the span, or infinity if none did."""
    first, last = (bisect_left(writes, (at_ms,)) for at_ms in (from_ms, to_ms))
    return writes[last - 1].end_ms if last > first else math.inf


def next_sound_ms(tones: Iterable[tuple[float, int]], after_ms: float) -> float:
    return next((at_ms for at_ms, pitch_hz in tones if pitch_hz and at_ms >= after_ms), math.inf)


def any_within(times_ms: Sequence[float], from_ms: float, to_ms: float) -> bool:
    return bisect_left(times_ms, from_ms) < bisect_left(times_ms, to_ms)


def percentile(values: Iterable[float], percent: float) -> float:
    """By nearest rank, so it is always a value that was measured."""
    ordered = sorted(values)
    return ordered[max(0, math.ceil(len(ordered) * percent / 100) - 1)]


def lost_and_extra(expected: Sequence[tuple], logged: Sequence[tuple]) -> tuple[int, int]:
    blocks = SequenceMatcher(None, expected, logged, autojunk=False).get_matching_blocks()
    matched = sum(block.size for block in blocks)
    return len(expected) - matched, len(logged) - matched
