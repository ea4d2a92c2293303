"""The USB serial port, without ever blocking, and with Ctrl-C arriving as an ordinary byte.

MicroPython's stdin and stdout wait until they have moved all that was asked, and a poll promises
only one byte. So bytes go one at a time, except when the USB controller shows room for a packet.
"""

import select
import sys

from machine import mem16
from micropython import const, kbd_intr

_PACKET_BYTES = const(64)
_STEPS = const(32)  # bytes or packets in one `write`, which keeps it to about 2 ms

# The buffer control word of the port's IN endpoint (2), the same on the RP2040 and the RP2350.
# Once the host has taken a packet, TinyUSB refills the endpoint, which frees that much of its FIFO.
_ENDPOINT_CONTROL = 0x50100090
_HOLDS_A_PACKET = const(1 << 10)


class Serial:
    def __init__(self) -> None:
        kbd_intr(-1)
        self._byte = bytearray(1)
        self._read = sys.stdin.buffer.readinto  # type: ignore[attr-defined]
        self._write = sys.stdout.buffer.write  # type: ignore[attr-defined]
        self._readable = select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(sys.stdout, select.POLLOUT)

    def read_into(self, buffer: "bytearray | memoryview") -> int:
        """Take the bytes that have arrived, and no more than fit. Returns how many."""
        readable, read, byte = self._readable, self._read, self._byte
        for count in range(len(buffer)):
            for _ in readable.ipoll(0):
                read(byte)
                buffer[count] = byte[0]
                break
            else:
                return count
        return len(buffer)

    def write(self, data: "bytes | bytearray | memoryview") -> int:
        """Send what the host has room for. Returns how many bytes were taken."""
        sent = 0
        for _ in range(_STEPS):
            if sent == len(data):
                break
            for _ in self._writable.ipoll(0):
                count = 1 if mem16[_ENDPOINT_CONTROL] & _HOLDS_A_PACKET else _PACKET_BYTES
                sent += self._write(data, sent, count) or 0
                break
            else:
                break
        return sent

    def release(self) -> None:
        kbd_intr(3)
