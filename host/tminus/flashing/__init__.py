"""Putting MicroPython and the firmware on a Pico. See docs/flashing.md."""
