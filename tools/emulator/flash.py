"""The flash chip: its file system, and the time that it takes to erase and to program."""

from collections.abc import Mapping

from littlefs import LittleFS, UserContext
from rp2040py.peripherals import ssi

from tminus.flashing import uf2
from tools.emulator.chip import CYCLE_NS, RAM, Chip

START, END = 0xA0000, 0x200000  # the file system of a Pico
BLOCK_BYTES, PAGE_BYTES = 4096, 256
SECTOR_ERASE_MS = 45  # these times are typical of a W25Q16JV
ERASE_MS = {ssi.CMD_SECTOR_ERASE: SECTOR_ERASE_MS, ssi.CMD_BLOCK_ERASE: 150}
PROGRAM_MS = 0.4
STATUS_BUSY = 1
EXCHANGE_BEGINS = 0x1782  # in the boot ROM's flash_put_get, before its loop
EXCHANGE_CYCLES = 32  # for each byte


class Flash:
    """The boot ROM polls the busy bit, and MicroPython keeps interrupts off until it clears."""

    def __init__(self, chip: Chip) -> None:
        self.erases: list[float] = []  # when each began, in ms
        self.programs: list[float] = []
        self._chip = chip
        self._busy_until_ns = 0.0
        self._ssi = port = chip.rp2040.ssi
        self._apply, port._apply_command = port._apply_command, self._command_ended
        self._shift, port._shift_byte = port._shift_byte, self._byte_sent
        chip.watch(EXCHANGE_BEGINS, self._exchanging)

    @property
    def image(self) -> bytes:
        return bytes(self._chip.rp2040.flash[START:END])

    @image.setter
    def image(self, data: bytes) -> None:
        self._chip.rp2040.flash[START:END] = data

    @property
    def files(self) -> dict[str, bytes]:
        """What a boot would find now, by path from the root, with no leading slash."""
        context, blocks = UserContext(buffer=bytearray(self.image)), (END - START) // BLOCK_BYTES
        disk = LittleFS(
            context,
            mount=False,
            block_size=BLOCK_BYTES,
            block_count=blocks,
            prog_size=PAGE_BYTES,
            read_size=32,
            cache_size=1024,  # as on the Pico: with less, some small files read as corrupt
        )
        disk.mount()
        found = {}
        for folder, _, names in disk.walk("/"):
            for name in names:
                path = f"{folder}/{name}".lstrip("/")
                with disk.open(path, "rb") as file:
                    found[path] = file.read()
        return found

    @files.setter
    def files(self, files: Mapping[str, bytes]) -> None:
        self.image = uf2.disk({path.strip("/"): data for path, data in files.items()}, END - START)

    def _command_ended(self) -> None:
        command = self._ssi._tx_buffer[0] if self._ssi._tx_buffer else None
        if command in ERASE_MS:
            self.erases.append(self._chip.now_ms)
        if command == ssi.CMD_PAGE_PROGRAM:
            self.programs.append(self._chip.now_ms)
        if command in ERASE_MS or command == ssi.CMD_PAGE_PROGRAM:
            self._busy_until_ns = self._chip.clock.nanos + ERASE_MS.get(command, PROGRAM_MS) * 1e6
        self._apply()

    def _exchanging(self) -> None:
        """Takes a page at once. Byte by byte, that would be most of the emulator's work."""
        mcu = self._chip.rp2040
        registers = mcu.core.registers
        source, answer, count = registers[0], registers[1], registers[2]
        if source >= RAM and not answer and count == PAGE_BYTES:
            self._ssi._tx_buffer += mcu.sram[source - RAM : source - RAM + count]
            registers[2] = registers[5] = 0  # left to send, and to receive
            self._chip.clock.tick(count * EXCHANGE_CYCLES * CYCLE_NS)

    def _byte_sent(self, byte: int) -> int:
        reply = self._shift(byte)
        sent = self._ssi._tx_buffer
        polling = sent[0] == ssi.CMD_READ_STATUS_1 and len(sent) > 1
        if polling and not self._chip.spin(self._busy_until_ns):
            reply |= STATUS_BUSY
        return reply
