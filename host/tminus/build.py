"""Compiles the firmware into the exact tree of files that goes on the Pico."""

import functools
import importlib.metadata
import re
import subprocess
import tempfile
from pathlib import Path

from tminus.errors import Failure
from tminus.firmware_files import PACKAGES, sources
from tminus.shrink import (
    inline_constants,
    shorten_names,
    with_lasting_strings,
    with_passing_strings,
)

MAIN = "main.py"  # MicroPython runs it only as source
DRIVER_PACKAGE = "adafruit-circuitpython-ssd1306"
DRIVER_LICENCE = "lib/adafruit_ssd1306.LICENSE"
_OWN = tuple(f"lib/{package}/" for package in PACKAGES)
# The modules that stay loaded through T-Minus, the largest game, and those that it has no use for.
_LASTING = re.compile(
    r"lib/tminus_(board/.*|rules/(session|t_minus/.*)|clock/(boot|clock|controls|upkeep|views"
    r"|storage/(store|journal)|games/t_minus/(play|scene|moment)))\.py"
)
_PASSING = re.compile(
    "chess|time_hack|link|selftest|menu|begin|settings|dialogs|offer|script|words"
)


def compiled(shrunk: bool = True) -> dict[str, bytes]:
    """Each path on the Pico, with its contents. The same sources give the same bytes anywhere.

    Only a tree that is not shrunk can be called by the names in the source.
    """
    texts = source_texts(shrunk)
    tree = {DRIVER_LICENCE: _driver_licence()}
    with tempfile.TemporaryDirectory() as scratch:
        for path, text in texts.items():
            compiler = functools.partial(_compile, path, scratch=Path(scratch))
            if path == MAIN:
                data = text.encode()
            elif shrunk and _LASTING.fullmatch(path):
                data = with_lasting_strings(text, compiler)
            elif shrunk and _PASSING.search(path):
                data = with_passing_strings(text, compiler)
            else:
                data = compiler(text)
            tree[path if path == MAIN else path.removesuffix(".py") + ".mpy"] = data
    return dict(sorted(tree.items()))


def source_texts(shrunk: bool) -> dict[str, str]:
    """Each source file's path on the Pico, with the text that is compiled for it."""
    texts = {path: source.read_text(encoding="utf-8") for path, source in sources().items()}
    return texts | _shrunk(tuple(texts.items())) if shrunk else texts


def build(folder: Path, shrunk: bool = True) -> dict[str, bytes]:
    """Make the folder hold the Pico's tree and nothing else, and return that tree."""
    tree = compiled(shrunk)
    for path in sorted(folder.rglob("*"), reverse=True):  # children before their parents
        if not path.is_dir() or path.is_symlink():
            path.unlink()
        else:
            path.rmdir()
    for name, data in tree.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return tree


@functools.lru_cache(maxsize=1)
def _shrunk(files: tuple[tuple[str, str], ...]) -> dict[str, str]:
    own = {path.removeprefix("lib/"): text for path, text in files if path.startswith(_OWN)}
    outside = [text for path, text in files if not path.startswith(_OWN)]
    try:
        own = shorten_names(inline_constants(own), outside)
    except SyntaxError as error:
        raise Failure(f"cannot compile lib/{error.filename}: {error}") from None
    return {f"lib/{path}": text for path, text in own.items()}


def _compile(path: str, text: str, scratch: Path) -> bytes:
    import mpy_cross

    source, output = scratch / "module.py", scratch / "module.mpy"
    source.write_text(text, encoding="utf-8")
    # Tracebacks show the name given with -s. The module's own is on the Pico's heap already.
    name = path.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    compiler = mpy_cross.run(
        "-s", name, "-o", str(output), str(source), stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    complaint = compiler.communicate()[0].decode(errors="replace").strip()
    if compiler.returncode:
        raise Failure(f"mpy-cross cannot compile {path}:\n{complaint}")
    return output.read_bytes()


def _driver_licence() -> bytes:
    for file in importlib.metadata.files(DRIVER_PACKAGE) or ():
        if file.name == "LICENSE":
            return file.read_binary()
    raise Failure(f"{DRIVER_PACKAGE} is installed without its licence: install it again")
