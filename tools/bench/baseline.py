"""A clock in the usual style, to compare with: poll, redraw every screen, sleep 20 ms."""

from tminus_board.pins import MUX_CHANNELS
from tools.bench.games import Game

# For MicroPython. It has no rules and saves nothing, which can only flatter it.
_MAIN = """
import time
from machine import I2C, PWM, Pin
from adafruit_ssd1306 import SSD1306_I2C
from tminus_board.pins import I2C_HZ, MUX_ADDRESS, PINS

bus = I2C(1, sda=Pin(PINS["sda"]), scl=Pin(PINS["scl"]), freq=I2C_HZ)
buzzer = PWM(Pin(PINS["buzzer"]), freq=1000, duty_u16=0)
buttons = [Pin(number, Pin.IN, Pin.PULL_UP) for number in range(PINS["gm_pause"] + 1)]
screens = []
for channel in CHANNELS:
    mask = bytes((1 << channel,))
    bus.writeto(MUX_ADDRESS, mask)
    screens.append((mask, SSD1306_I2C(128, 64, bus)))

levels = [1] * len(buttons)
presses = 0
while True:
    before, levels = levels, [button.value() for button in buttons]
    if any(old > new for old, new in zip(before, levels)):
        presses += 1
        buzzer.duty_u16(0x8000)
    seconds = 3600 - time.ticks_ms() // 1000
    for mask, screen in screens:
        screen.fill(0)
        screen.text("%d:%02d" % divmod(seconds, 60), 40, 20)
        screen.text("Presses: %d" % presses, 0, 56)
        bus.writeto(MUX_ADDRESS, mask)
        screen.show()
    buzzer.duty_u16(0)
    time.sleep_ms(20)
"""


def main_py(game: Game) -> bytes:
    return f"CHANNELS = {[MUX_CHANNELS[pad] for pad in game.pads]}\n{_MAIN}".encode()
