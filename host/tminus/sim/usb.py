"""The USB serial port as stdin and stdout, and `select.poll` to wait on them."""

from typing import Any

from .timeline import NEVER_US, PASS_US, Timeline

POLLIN, POLLOUT = 1, 4
_POLL_REQUEST = 3
_FIFO_BYTES = 256 + 64  # TinyUSB's, and the endpoint's own packet
_WRITE_TIMEOUT_US = 500_000
_CTRL_C = 3


class PortInterrupt(KeyboardInterrupt):
    """Ctrl-C on the Pico's port, as against one from the user of this program."""


class Port:
    def __init__(self, timeline: Timeline) -> None:
        self.incoming = bytearray()
        self.outgoing = bytearray()
        self.unread = bytearray()  # written while the host is not reading
        self.host_reads = True
        self.interrupt_char = _CTRL_C
        self.interrupted = False
        self.buffer = self
        self._timeline = timeline
        self._other_terminal: Any = None

    def reset(self) -> None:
        self.incoming.clear()
        self.unread.clear()
        self.interrupt_char = _CTRL_C
        self.interrupted = False

    def kbd_intr(self, character: int) -> None:
        self.interrupt_char = character

    def dupterm(self, stream: Any) -> None:
        self._other_terminal = stream

    def dupterm_notify(self, _: object) -> None:
        key = bytearray(1)
        while self._other_terminal.readinto(key):
            if key[0] == self.interrupt_char:
                raise KeyboardInterrupt

    def receive(self, data: bytes) -> None:
        if self.interrupt_char >= 0 and self.interrupt_char in data:
            self.incoming[:] = data.rpartition(bytes((self.interrupt_char,)))[2]
            self.interrupted = True
        else:
            self.incoming += data

    def ioctl(self, request: int, flags: int) -> int:
        readable = POLLIN if self.incoming else 0
        return flags & (readable | (POLLOUT if len(self.unread) < _FIFO_BYTES else 0))

    def readinto(self, buffer: bytearray) -> int:
        count = len(buffer)
        if len(self.incoming) < count:
            self._timeline.spend(NEVER_US, lambda: len(self.incoming) >= count)
        buffer[:] = self.incoming[:count]
        del self.incoming[:count]
        return count

    def write(self, data: bytes | str, start: int = 0, limit: int | None = None) -> int:
        self._timeline.check_power()
        if isinstance(data, str):
            data = data.replace("\n", "\r\n").encode()
        data = data[start : None if limit is None else start + limit]
        if self.host_reads:
            self.outgoing += data
            return len(data)
        room = _FIFO_BYTES - len(self.unread)
        self.unread += data[:room]
        if len(data) > room:
            self._timeline.spend(_WRITE_TIMEOUT_US)
        return min(len(data), room)


class Poll:
    def __init__(self, timeline: Timeline, port: Port, faults: list[BaseException | None]) -> None:
        self._timeline = timeline
        self._port = port
        self._faults = faults
        self._streams: list[tuple[Any, int]] = []

    def register(self, stream: Any, flags: int = POLLIN | POLLOUT) -> None:
        self._streams.append((stream, flags))

    def ipoll(self, timeout_ms: int = -1) -> list[tuple[Any, int]]:
        if not timeout_ms and len(self._streams) == 1:
            return self._ready()  # a glance at the port, not the loop's wait
        timeline = self._timeline
        start_ms = timeline.now_us // 1000
        timeline.spend(PASS_US)
        if not self._woken():
            end_us = NEVER_US if timeout_ms < 0 else (start_ms + timeout_ms) * 1000
            timeline.spend(max(0, end_us - timeline.now_us), self._woken)
        if self._port.interrupted:
            self._port.interrupted = False
            raise PortInterrupt
        if self._faults:
            if fault := self._faults.pop(0):
                raise fault
            timeline.spend(NEVER_US)
        return self._ready()

    poll = ipoll

    def _woken(self) -> bool:
        return bool(self._faults or self._port.interrupted or self._ready())

    def _ready(self) -> list[tuple[Any, int]]:
        ready = []
        for stream, flags in self._streams:
            if events := stream.ioctl(_POLL_REQUEST, flags):
                ready.append((stream, events))
        return ready
