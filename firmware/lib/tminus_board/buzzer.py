"""The passive piezo. A tone sounds until the next call."""

from machine import PWM, Pin


class Buzzer:
    def __init__(self, number: int) -> None:
        self._pwm = PWM(Pin(number), freq=1000, duty_u16=0)

    def tone(self, hz: int) -> None:
        self._pwm.freq(hz)
        self._pwm.duty_u16(0x8000)

    def off(self) -> None:
        self._pwm.duty_u16(0)  # holds the pin low; `deinit` could leave it high
