"""adafruit_ssd1306 imports this module, but uses it only for SPI panels, and the clock has none."""
