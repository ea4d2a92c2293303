"""Builds shortcut.c with the system's C compiler, and lends it rp2040py's registers and memory."""

import ctypes
import functools
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).with_suffix(".c")
_WORDS = "n z c v masked event pending dividend divisor quotient remainder dirty locks"


class Cpu(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_void_p) for name in ("r", "rom", "flash", "ram", "watched")),
        *((name, ctypes.c_uint32) for name in _WORDS.split()),
    ]


def available() -> bool:
    return shutil.which("cc") is not None


@functools.cache
def _library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder) / "shortcut.so"
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", built, SOURCE], check=True)
        return ctypes.CDLL(str(built))


def _address(memory: Any) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(memory))


class Shortcut:
    def __init__(self, mcu: Any) -> None:
        self._core = mcu.core
        self._watched = bytearray(1 << 16)
        memories = (mcu.core.registers, mcu.bootrom, mcu.flash, mcu.sram, self._watched)
        self._cpu = Cpu(*map(_address, memories))
        self._run = functools.partial(_library().run, ctypes.byref(self._cpu))

    def reset(self) -> None:
        self._cpu.locks = self._cpu.dirty = 0

    def stop_at(self, addresses: "set[int]") -> None:
        self._watched[:] = bytes(len(self._watched))
        for address in addresses:
            self._watched[address >> 1 & 0xFFFF] = 1

    def run(self, cycles: int) -> int:
        """Returns the cycles run: fewer than asked if the next instruction is one for rp2040py."""
        core, cpu = self._core, self._cpu
        cpu.n, cpu.z, cpu.c, cpu.v = core.n, core.z, core.c, core.v
        cpu.masked, cpu.event = core.pm, core.event_registered
        cpu.pending = (
            core.pending_interrupts & core.enabled_interrupts
            or core.pending_pend_sv
            or core.pending_systick
            or core.pending_svcall
        )
        cycles = self._run(cycles)
        core.n, core.z, core.c, core.v = cpu.n, cpu.z, cpu.c, cpu.v
        core.pm, core.event_registered = cpu.masked, cpu.event
        return cycles
