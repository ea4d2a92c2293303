"""Time Hack on the pads: the clock as the traveller's time machine."""
