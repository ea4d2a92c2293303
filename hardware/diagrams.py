"""Draws the wiring diagrams with WireViz, and keeps each one's source beside it."""

from pathlib import Path

import yaml
from wireviz import wireviz

from hardware import wiring


def write(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, harness in wiring.harnesses().items():
        source = yaml.safe_dump(harness.for_wireviz(), allow_unicode=True, sort_keys=False)
        (folder / f"{name}.yml").write_text(source, encoding="utf-8")
        wireviz.parse(folder / f"{name}.yml", output_formats=("png", "svg"))
