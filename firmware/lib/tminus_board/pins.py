"""The pin map, and the names of the pads and buttons. Everything else is checked against this.

A pad is a number: 0 is the GM's, and 1 to 6 are the seats. A builder can override any entry of
PINS in the settings.
"""

GM = 0
PADS = 7

GO, PLUS, STAKE, YES, NO, UNDO, PAUSE = range(7)
BUTTON_NAMES = ("go", "plus", "stake", "yes", "no", "undo", "pause")

# GPIO numbers. Each button joins its pin to ground, against the internal pull-up.
PINS = {
    "seat1_go": 0,
    "seat1_plus": 1,
    "seat1_stake": 2,
    "seat2_go": 3,
    "seat2_plus": 4,
    "seat2_stake": 5,
    "seat3_go": 6,
    "seat3_plus": 7,
    "seat3_stake": 8,
    "seat4_go": 9,
    "seat4_plus": 10,
    "seat4_stake": 11,
    "seat5_go": 12,
    "seat5_plus": 13,
    "seat6_go": 14,
    "seat6_plus": 15,
    "gm_yes": 16,
    "gm_no": 17,
    "gm_plus": 18,
    "gm_undo": 19,
    "gm_pause": 20,
    "buzzer": 22,
    "sda": 26,
    "scl": 27,
    "mux_reset": 28,
}

I2C_HZ = 400_000  # unless the settings ask for less
MUX_ADDRESS = 0x70
DISPLAY_ADDRESS = 0x3C
MUX_CHANNELS = (7, 0, 1, 2, 3, 4, 5)  # by pad


def buttons_of(pad: int) -> tuple[int, ...]:
    """From left to right, as they lie on the pad."""
    return (YES, NO, PLUS, UNDO, PAUSE) if pad == GM else (GO, PLUS, STAKE)[: 3 if pad < 5 else 2]


def pin_name(pad: int, button: int) -> str:
    """The key in PINS for a button. It is absent there if the pad has no such button."""
    return "%s_%s" % ("seat%d" % pad if pad else "gm", BUTTON_NAMES[button])
