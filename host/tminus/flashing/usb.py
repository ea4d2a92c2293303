"""What the operating system knows of a Pico that does not answer. Most of it is Linux's alone."""

import os
from pathlib import Path

USB_DEVICES = Path("/sys/bus/usb/devices")
PROCESSES = Path("/proc")
RASPBERRY_PI = "2e8a"
BOOT_ROMS = ("0003", "000f")  # of the RP2040 and the RP2350
MICROPYTHON = "0005"


def raspberry_products() -> list[str]:
    """The USB product id of each Raspberry Pi device, whether or not it has a serial port."""
    found = []
    for device in USB_DEVICES.glob("*"):
        vendor, product = (_read(device / name) for name in ("idVendor", "idProduct"))
        if vendor == RASPBERRY_PI:
            found.append(product)
    return found


def holders(device: str) -> list[str]:
    """The other programs that have a device open, as far as this user may see them."""
    target = os.path.realpath(device)
    found = []
    for process in PROCESSES.glob("[0-9]*"):
        try:
            holding = any(_link(file) == target for file in (process / "fd").iterdir())
        except OSError:
            continue
        if holding and process.name != str(os.getpid()):
            found.append(f"{_read(process / 'comm')} (process {process.name})")
    return found


def group_needed(device: str) -> tuple[str, bool] | None:
    """If this user may not use the device: its group, and whether they have already joined it."""
    if os.name != "posix" or not os.path.exists(device) or os.access(device, os.R_OK | os.W_OK):
        return None
    import getpass
    import grp

    number = os.stat(device).st_gid
    try:
        group = grp.getgrgid(number)
    except KeyError:
        return str(number), False
    return group.gr_name, getpass.getuser() in group.gr_mem


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""


def _link(path: Path) -> str:
    try:
        return os.readlink(path)
    except OSError:
        return ""
