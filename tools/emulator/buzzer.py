"""Listens to the buzzer's pin."""

from rp2040py.peripherals.peripheral import BasePeripheral

from tools.emulator.chip import Chip

PWM_PAGE = 0x40050
CLOCK_HZ = 125_000_000
SLICE_BYTES = 0x14
CSR, DIV, CC, TOP = 0x00, 0x04, 0x0C, 0x10
SETTLE_MS = 0.2  # a change of note is several writes, which count as one


class Buzzer(BasePeripheral):
    """Stands in for the PWM block. The pitch comes from its registers: no edge is emulated."""

    def __init__(self, chip: Chip, pin: int) -> None:
        super().__init__(chip.rp2040, "PWM")
        self.tones: list[tuple[float, int]] = []  # (ms, Hz), where 0 Hz is silence
        self._chip = chip
        self._base = (pin >> 1 & 7) * SLICE_BYTES
        self._duty_shift = 16 * (pin & 1)
        self._registers: dict[int, int] = {}
        self._written_ms = 0.0
        self._settled = chip.clock.create_alarm(self._listen)
        chip.rp2040.peripherals[PWM_PAGE] = self
        chip.on_reset.append(self.reset)

    def reset(self) -> None:
        self._registers = {self._base + DIV: 16, self._base + TOP: 0xFFFF}
        self._written_ms = self._chip.now_ms
        self._listen()

    def read_uint32(self, offset: int) -> int:
        return self._registers.get(offset, 0)

    def write_uint32(self, offset: int, value: int) -> None:
        self._registers[offset] = value & 0xFFFFFFFF
        self._written_ms = self._chip.now_ms
        self._settled.schedule(SETTLE_MS * 1e6)

    def _listen(self) -> None:
        control, sixteenths, duty, top = (
            self.read_uint32(self._base + register) for register in (CSR, DIV, CC, TOP)
        )
        sounding = control & 1 and 0 < duty >> self._duty_shift & 0xFFFF <= top
        pitch_hz = round(CLOCK_HZ * 16 / (sixteenths or 4096) / (top + 1)) if sounding else 0
        if pitch_hz != (self.tones[-1][1] if self.tones else 0):
            self.tones.append((self._written_ms, pitch_hz))
