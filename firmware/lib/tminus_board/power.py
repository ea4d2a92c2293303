"""The supply: VSYS, through the board's own divider by three, and whether USB provides it."""

from machine import ADC, Pin
from micropython import const

_FULL_SCALE_MV = const(9900)
_LOWEST_MV = const(1500)  # a Pico stops at 1.8 V, so less than this is not a reading of VSYS
_USB_MV = const(4550)  # 5 V less a diode's drop is more, and three new cells behind theirs less


class Power:
    def __init__(self, wireless: bool) -> None:
        # On a W, GP25 joins the divider to GP29, and only the radio chip sees VBUS. Starting that
        # chip would take GP29 for its clock, so USB is told by its voltage.
        if wireless:
            Pin(25, Pin.OUT, value=1)
        self._vbus = None if wireless else Pin(24, Pin.IN)
        self._vsys = ADC(29)

    def millivolts(self) -> "int | None":
        total = 0
        for _ in range(4):
            total += self._vsys.read_u16()
        supply_mv = (total >> 2) * _FULL_SCALE_MV >> 16
        return supply_mv if supply_mv >= _LOWEST_MV else None

    def on_usb(self) -> bool:
        if self._vbus is None:
            return (self.millivolts() or 0) >= _USB_MV
        return bool(self._vbus.value())
