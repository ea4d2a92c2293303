"""Where the firmware's pin map lands on the Pico's 40 header pins."""

from tminus_board import pins
from tminus_clock.menus import selftest

# From Raspberry Pi's pinout sheet: pin 1 is beside the USB socket, and they count anticlockwise.
PIN_NAMES = (
    *("GP0", "GP1", "GND", "GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GP7"),
    *("GP8", "GP9", "GND", "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15"),
    *("GP16", "GP17", "GND", "GP18", "GP19", "GP20", "GP21", "GND", "GP22", "RUN"),
    *("GP26", "GP27", "AGND", "GP28", "ADC_VREF", "3V3", "3V3_EN", "GND", "VSYS", "VBUS"),
)
SEATS = range(1, pins.PADS)


def header_pin(name: str) -> int:
    """The number of the first header pin with this name."""
    return PIN_NAMES.index(name) + 1


def pin_of(signal: str) -> int:
    """The number of the header pin that carries an entry of PINS."""
    return header_pin(f"GP{pins.PINS[signal]}")


def buttons_of(pad: int) -> dict[str, str]:
    """A pad's buttons, from left to right: the legend on each, and its key in PINS."""
    buttons = pins.buttons_of(pad)
    return {selftest.LABELS[button]: pins.pin_name(pad, button) for button in buttons}
