"""Measures the built firmware on the emulated RP2040. docs/performance.md gives the method."""
