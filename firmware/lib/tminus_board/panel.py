"""One OLED. To the set-up from `driver` it adds windowed writes, the SH1106 and the SSD1309.

The caller selects the pad first. Any method that talks to the panel may raise OSError.
"""

from errno import EIO

from adafruit_bus_device.i2c_device import I2CDevice
from machine import I2C
from micropython import const

from .pins import DISPLAY_ADDRESS

# Commands that a pad keeps from one panel to the next, and the places of their values.
LOOKS = b"\x00\x81\xff\xa6\xd3\x00"
CONTRAST, INVERSION, OFFSET = 2, 3, 5

_WIDTH = const(128)
_STATUS_OFF = const(0x40)
_DATA = b"\x40"
_OFF = b"\x00\xae"
_ON = b"\x00\xaf"
_PUMP_OFF = {"ssd1306": b"\x8d\x10", "sh1106": b"\xad\x8a"}
_SH1106_MARGIN = const(2)  # it has 132 columns, and the glass shows the middle ones
_SH1106_MARGIN_START = b"\x00\xb0\x00\x10"


class Panel:
    def __init__(self, i2c: I2C, kind: str, setup: bytes, looks: bytearray) -> None:
        self._device = I2CDevice(i2c, DISPLAY_ADDRESS)
        self._setup = setup
        self.pixels = memoryview(bytearray(8 * _WIDTH))
        self._looks = looks
        self.kind = self._told_kind = kind
        self.tells_status = False
        self._i2c = i2c
        self._window = bytearray(b"\x00\x21\x00\x00\x22\x00\x00")
        self._window_key = -1
        self._status = bytearray(1)

    def start(self) -> None:
        """Find out what has been plugged in, and set it up, dark."""
        self._device.write(_OFF)
        self.tells_status = self._reads_as(_STATUS_OFF)
        self.kind = self._told_kind
        if self.kind != "sh1106" and self.tells_status and self._memory_reads_back():
            self.kind = "sh1106"
        self._set_up()

    def refresh(self, page: int) -> None:
        """For a panel that cannot tell whether it lost power: its set-up and a page, regardless."""
        self._set_up()
        self.write_window((page, 1, 0, _WIDTH))
        self.light()

    def write_looks(self) -> None:
        self._device.write(self._looks)

    def light(self) -> None:
        self._device.write(_ON)
        self.tells_status = self.tells_status and self._reads_as(0)

    def sleep(self) -> None:
        """Go dark, and stop the charge pump. Only `start` undoes it."""
        self._device.write(_OFF + _PUMP_OFF.get(self.kind, b""))

    def went_dark(self) -> bool:
        """True if the panel has lost power, and with it its set-up. Send a command just before."""
        self._i2c.readfrom_into(DISPLAY_ADDRESS, self._status)
        return bool(self._status[0] & _STATUS_OFF)

    def write_window(self, place: "tuple[int, int, int, int]") -> None:
        page, pages, left, right = place
        pixels = self.pixels
        start = page * _WIDTH + left
        width = right - left
        if self.kind == "sh1106":
            column = left + _SH1106_MARGIN
            for row in range(page, page + pages):
                self._device.write(bytes((0, 0xB0 | row, column & 15, 0x10 | column >> 4)))
                if (
                    self._i2c.writevto(DISPLAY_ADDRESS, (_DATA, pixels[start : start + width]))
                    <= width
                ):
                    raise OSError(EIO)
                start += _WIDTH
            return
        # A filled window leaves the controller back at its start, ready for the same one again.
        key = (start << 4 | pages) << 8 | width
        if key != self._window_key:
            window = self._window
            window[2] = left
            window[3] = right - 1
            window[5] = page
            window[6] = page + pages - 1
            self._device.write(window)
            self._window_key = key
        parts: list[bytes | memoryview] = [_DATA]
        if width == _WIDTH:
            parts.append(pixels[start : start + pages * _WIDTH])
        else:
            for _ in range(pages):
                parts.append(pixels[start : start + width])
                start += _WIDTH
        if self._i2c.writevto(DISPLAY_ADDRESS, parts) <= pages * width:
            raise OSError(EIO)

    def _set_up(self) -> None:
        setup = self._setup
        if self.kind == "sh1106":
            # It has no addressing modes, and AD runs its charge pump, where the SSD1306 has 8D.
            setup = setup.replace(b"\x20\x00", b"").replace(b"\xad\x30\x8d\x14", b"\xad\x8b")
        elif self.kind == "ssd1309":
            # It has no charge pump or inner reference, and other codes for its VCOMH level.
            setup = setup.replace(b"\xad\x30\x8d\x14", b"").replace(b"\xdb\x30", b"\xdb\x34")
        self._window_key = -1
        self._device.write(setup + self._looks[1:])

    def _reads_as(self, status: int) -> bool:
        try:
            return self.went_dark() == bool(status)
        except OSError:
            return False  # a panel need not answer reads at all

    def _memory_reads_back(self) -> bool:
        """Only an SH1106's does, and they are often sold as SSD1306s. Others show two pixels."""
        found = bytearray(3)  # the first byte read is a dummy
        for data in (_SH1106_MARGIN_START, b"\x40\x80\x01", _SH1106_MARGIN_START, _DATA):
            self._device.write(data)
        self._i2c.readfrom_into(DISPLAY_ADDRESS, found)
        return found[1:] == b"\x80\x01"
