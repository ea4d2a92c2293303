"""Compiles the firmware into the exact tree of files that goes on the Pico."""

import ast
import functools
import importlib.metadata
import shutil
import subprocess
import tempfile
from pathlib import Path

from tminus.errors import Failure
from tminus.flashing.firmware_files import sources

MAIN = "main.py"  # MicroPython runs it only as source
DRIVER_PACKAGE = "adafruit-circuitpython-ssd1306"
DRIVER_LICENCE = "lib/adafruit_ssd1306.LICENSE"


def compiled() -> dict[str, bytes]:
    """Each path on the Pico, with its contents. The same sources give the same bytes anywhere."""
    tree = {DRIVER_LICENCE: _driver_licence()}
    for path, source in sources().items():
        text = source.read_text(encoding="utf-8")
        if path == MAIN or path.endswith(".txt"):
            tree[path] = text.encode()
        elif not _is_bare_package(path, text):
            tree[path.removesuffix(".py") + ".mpy"] = _compile(path, text)
    return dict(sorted(tree.items()))


def build(folder: Path) -> dict[str, bytes]:
    """Make the folder hold the Pico's tree and nothing else, and return that tree."""
    tree = compiled()
    if folder.exists():
        shutil.rmtree(folder)
    for name, data in tree.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return tree


def _is_bare_package(path: str, text: str) -> bool:
    """MicroPython needs no `__init__`, and takes some 4 ms to load one that is only a docstring."""
    if not path.endswith("/__init__.py"):
        return False
    module = ast.parse(text)
    return len(module.body) == 1 and bool(ast.get_docstring(module))


@functools.cache
def _compile(path: str, text: str) -> bytes:
    import mpy_cross

    # Tracebacks show the name given with -s. The module's own is on the Pico's heap already.
    name = path.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    with tempfile.TemporaryDirectory() as scratch:
        source, output = Path(scratch, "module.py"), Path(scratch, "module.mpy")
        source.write_text(text, encoding="utf-8")
        arguments = ("-s", name, "-o", str(output), str(source))
        compiler = mpy_cross.run(*arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        complaint = compiler.communicate()[0].decode(errors="replace").strip()
        if compiler.returncode:
            raise Failure(f"mpy-cross cannot compile {path}:\n{complaint}")
        return output.read_bytes()


def _driver_licence() -> bytes:
    for file in importlib.metadata.files(DRIVER_PACKAGE) or ():
        if file.name == "LICENSE":
            return file.read_binary()
    raise Failure(f"{DRIVER_PACKAGE} is installed without its licence: install it again")
