"""The computer's end of the USB serial port."""

from tools.emulator.chip import Chip


class Console:
    """A host that keeps the port open, and always reads."""

    def __init__(self, chip: Chip) -> None:
        self.connected = False
        self.received = bytearray()
        self._unsent = bytearray()
        self._room = 0  # the size of the packet that the Pico is waiting for
        self._cdc = chip.device.cdc
        self._usb = chip.rp2040.usb_ctrl
        self._cdc.on_serial_data = self.received.extend
        self._cdc.on_device_connected = self._enumerated
        self._other_read, self._usb.on_endpoint_read = self._usb.on_endpoint_read, self._read
        chip.on_reset.append(self._dropped)

    def send(self, data: bytes) -> None:
        self._unsent += data
        if self._room and self._unsent:
            packet = bytes(self._unsent[: self._room])
            del self._unsent[: self._room]
            self._room = 0
            self._usb.endpoint_read_done(self._cdc._out_endpoint, packet)

    def _read(self, endpoint: int, size: int) -> None:
        # rp2040py answers each read at once, with an empty packet if need be: an interrupt storm.
        if endpoint == self._cdc._out_endpoint:
            self._room = size
            self.send(b"")
        else:
            self._other_read(endpoint, size)

    def _enumerated(self) -> None:
        self.connected = True

    def _dropped(self) -> None:
        self.connected = False
        self._room = 0
        self._unsent.clear()
