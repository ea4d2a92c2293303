"""The appliance: presses become actions, and state becomes screens, sounds and a journal."""

__version__ = "0.3.0"

NEVER_MS = 1 << 28  # longer than any wait, and still a small int

# What the clock restarts for: a game's set-up, a saved game, a shared menu, or a host's request.
FOR_SETUP, FOR_PLAY, FOR_OFFER, FOR_MENU, FOR_REQUEST = range(5)


class Now:
    """The time, as the parts share it: in milliseconds since this boot began."""

    def __init__(self) -> None:
        self.ms = 0  # what the game has been brought up to: during a press, the time of that press
        self.pressed_ms = -NEVER_MS  # of the last press
        self.active_ms = 0  # of the last press, or of anything else that people should look at
        self.date = ""  # as a host last gave it, since the Pico has no calendar
