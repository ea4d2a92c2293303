import shutil
from pathlib import Path

import pytest

from tminus.errors import Failure
from tminus.flashing import build
from tminus.flashing.firmware_files import sources
from tminus_clock.storage.store import COUNTED_TWICE


@pytest.fixture(scope="module")
def tree():
    return build.compiled()


def test_every_module_is_bytecode_that_any_pico_loads(tree):
    modules = {path: data for path, data in tree.items() if path.endswith(".mpy")}
    texts = {path for path in sources() if path.endswith("/help.txt")}
    assert set(tree) - set(modules) == {"main.py", "lib/adafruit_ssd1306.LICENSE", *texts}
    left_out = [path for path in sources() if path.replace(".py", ".mpy") not in tree]
    assert {Path(path).name for path in left_out} == {"main.py", "__init__.py"}
    assert "lib/tminus_clock/__init__.mpy" in tree
    assert "lib/tminus_board/__init__.mpy" not in tree  # it is only a docstring
    assert {data[:3] for data in modules.values()} == {b"M\x06\x00"}  # version 6, no machine code
    assert b"MIT License" in tree["lib/adafruit_ssd1306.LICENSE"]


def test_the_store_knows_how_many_folders_a_pico_holds(tree):
    folders = {folder for path in tree for folder in Path(path).parents[:-1]}
    assert 2 * len([*folders, "tminus", "tminus/games", "tminus/live"]) == COUNTED_TWICE


def test_the_same_sources_give_the_same_bytes_from_anywhere(tree, tmp_path, monkeypatch):
    moved = {}
    for index, (path, source) in enumerate(sources().items()):
        moved[path] = Path(shutil.copy(source, tmp_path / f"{index}.py"))
    monkeypatch.setattr(build, "sources", lambda: moved)
    stale = tmp_path / "out/lib/gone/old.mpy"
    stale.parent.mkdir(parents=True)
    stale.touch()
    build.build(tmp_path / "out")
    written = [path for path in (tmp_path / "out").rglob("*") if path.is_file()]
    assert {
        path.relative_to(tmp_path / "out").as_posix(): path.read_bytes() for path in written
    } == tree
    assert not stale.parent.exists()


@pytest.mark.parametrize("path", ["lib/bad.py", "lib/tminus_clock/bad.py"])
def test_a_syntax_error_names_its_file_and_line(tmp_path, monkeypatch, path):
    (tmp_path / "bad.py").write_text("pass\nmatch x:\n")
    monkeypatch.setattr(build, "sources", lambda: {path: tmp_path / "bad.py"})
    with pytest.raises(Failure, match=r"(?s)bad\.py.*line 2"):
        build.compiled()
