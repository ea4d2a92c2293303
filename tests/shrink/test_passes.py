"""Each pass leaves a program doing what it did, on the lines where it did it."""

import subprocess
import sys

import pytest

from tminus import build
from tminus.shrink import inline_constants, shorten_names

PINS = """\
GO, PLUS, STAKE = range(3)
STEP_MS = 60 * 1000
LONG_MS = (
    STEP_MS
    * 60
)
ICON = "\\x01"
HUGE = 1 << 40
LOOKED_UP = 7
COUNT = 0
COUNT += 1
"""
GAME = '''\
from time import monotonic_ns

from . import pins
from .pins import (
    COUNT,
    HUGE,
    PLUS,
)


class Base:
    def __init__(self):
        self._first_ms = pins.LONG_MS
        self.planted_ms = 0

    def _hook(self):
        return "base"

    def whole_story(self, extra_ms=PLUS):
        """Tells of _first_ms."""
        return self._hook(), self._first_ms + extra_ms + self.planted_ms


class Child(Base):
    def _hook(self):
        self._second_ms = monotonic_ns = -pins.STEP_MS
        return "é" + pins.ICON, self._second_ms, monotonic_ns

    def by_text(self):
        return COUNT, HUGE


def run_all():
    child, module = Child(), pins
    child.planted_ms = 5
    print(child.whole_story(), getattr(child, "by_text")(), module.LOOKED_UP, dict(as_key=1))
    as_key = monotonic_ns() > 0
    raise ValueError(as_key)
'''
SOURCES = {"own/__init__.py": "", "own/pins.py": PINS, "own/game.py": GAME}
MAIN = "from own.game import run_all\nrun_all()"


def outcome(sources, folder):
    (folder / "own").mkdir(parents=True)
    for path, text in sources.items():
        (folder / path).write_text(text, encoding="utf-8")
    command = [sys.executable, "-X", "utf8", "-c", MAIN]
    ran = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    return ran.stdout, ran.stderr.split("game.py")[1].split(",")[1], ran.stderr.splitlines()[-1]


def test_a_shrunk_program_prints_the_same_and_fails_on_the_same_line(tmp_path):
    shrunk = shorten_names(inline_constants(SOURCES), [MAIN])
    before = outcome(SOURCES, tmp_path / "before")
    assert before[1:] == (" line 38", "ValueError: True")
    assert outcome(shrunk, tmp_path / "after") == before
    text = "".join(shrunk.values())
    for gone in ("PLUS", "STEP_MS", "LONG_MS", "ICON", "_hook", "_second_ms", "whole_story"):
        assert gone not in text


def test_the_fields_of_a_stored_object_keep_their_names():
    source = "def dump(roll):\n    roll.cost_ms = 1\n    return roll.__dict__\n"
    assert "cost_ms" in shorten_names({"own/roll.py": source}, [])["own/roll.py"]


def test_every_line_of_the_firmware_keeps_its_number():
    plain, shrunk = build.source_texts(False), build.source_texts(True)
    assert {path: text.count("\n") for path, text in shrunk.items()} == {
        path: text.count("\n") for path, text in plain.items()
    }


@pytest.mark.micropython
@pytest.mark.parametrize(
    ("path", "stored"),
    [("lib/tminus_board/say", b"\x7c" + "é".encode() * 31), ("lib/chess/say", b"\x05\x04Zo\xc3")],
    ids=["lasting", "passing"],
)
def test_strings_come_back_whole(micropython, tmp_path, monkeypatch, path, stored):
    texts = ["No Moment is being played", "é" * 31, "x" * 64, "short", "Zoë", ""]
    source = f"for text in {texts!r}, ({texts[0]!r}, '1'):\n    print('|'.join(text))\n"
    (tmp_path / "source").write_text(source, encoding="utf-8")
    monkeypatch.setattr(build, "sources", lambda: {f"{path}.py": tmp_path / "source"})
    mpy = build.compiled()[f"{path}.mpy"]
    assert stored in mpy
    (tmp_path / "say.mpy").write_bytes(mpy)
    (tmp_path / "run.py").write_text("import say")
    assert micropython(tmp_path / "run.py").splitlines() == ["|".join(texts), texts[0] + "|1"]
