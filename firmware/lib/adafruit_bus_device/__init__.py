"""What adafruit_ssd1306 needs of CircuitPython's bus devices, on top of `machine.I2C`."""
