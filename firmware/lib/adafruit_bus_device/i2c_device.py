"""One address on an I2C bus. CircuitPython's own class needs a lock that `machine.I2C` lacks."""

from errno import EIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import I2C


class I2CDevice:
    def __init__(self, i2c: "I2C", device_address: int) -> None:
        self.i2c = i2c
        self.device_address = device_address

    def __enter__(self) -> "I2CDevice":
        return self

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        pass

    def write(self, data: "bytes | bytearray") -> None:
        """Raises OSError unless every byte is acknowledged: `writeto` just counts them."""
        if self.i2c.writeto(self.device_address, data) != len(data):
            raise OSError(EIO)
