"""The only code that touches the hardware. `pins` is plain data, which any layer may import."""
