"""`machine.I2C`: transfers that take time, and fail in the three ways that the Pico's do."""

from collections.abc import Iterable

from .chips import Bus
from .errors import os_error
from .gpio import Pin
from .timeline import Timeline


class I2c:
    def __init__(self, timeline: Timeline, bus: Bus, wired: tuple[int, int], timed: bool) -> None:
        self.bytes_moved = 0  # addresses included
        self.cut_short = 0  # this many of the next long writes are refused half way
        self._timeline = timeline
        self._bus = bus
        self._wired = wired
        self._timed = timed
        self._connected = False
        self._byte_ns = 0
        self._timeout_us = 0

    def __call__(
        self, unit: int, freq: int = 400_000, *, scl: Pin, sda: Pin, timeout: int = 50_000
    ) -> "I2c":
        if scl.number % 4 != 2 * unit + 1:
            raise ValueError("bad SCL pin")
        if sda.number % 4 != 2 * unit:
            raise ValueError("bad SDA pin")
        self._connected = (sda.number, scl.number) == self._wired
        self._byte_ns = 9_000_000_000 // freq if self._timed else 0
        self._timeout_us = timeout
        return self

    def writeto(self, address: int, data: bytes | bytearray | memoryview) -> int:
        if self.cut_short and len(data) > 8:
            self.cut_short -= 1
            data = data[: len(data) // 2]
        self._occupy(address, len(data))
        if not self._bus.write(address, bytes(data)):
            raise os_error("EIO")
        return len(data)

    def writevto(self, address: int, parts: Iterable[bytes | bytearray | memoryview]) -> int:
        return self.writeto(address, b"".join(parts))

    def readfrom_into(self, address: int, buffer: bytearray) -> None:
        self._occupy(address, len(buffer))
        data = self._bus.read(address, len(buffer))
        if data is None:
            raise os_error("EIO")
        buffer[:] = data

    def _occupy(self, address: int, count: int) -> None:
        if not self._connected:
            raise os_error("EIO")
        if count > 1 and not self._bus.listeners(address):
            count = 0
        time_us = (count + 1) * self._byte_ns // 1000
        if time_us > self._timeout_us or self._bus.stuck():
            self._timeline.spend(self._timeout_us)
            raise os_error("ETIMEDOUT")
        self.bytes_moved += count + 1
        self._timeline.spend(time_us)
