"""`tminus flash` on a pretend Pico, with a small stand-in for the firmware."""

import dataclasses
import hashlib
import io
from types import SimpleNamespace

import pytest

from tests.flashing.pretend import (
    RP2040,
    RP2350,
    DirectRemote,
    PretendPico,
    bootsel_drive,
    plugged,
    uf2,
)
from tminus import logfile, logs
from tminus.errors import Failure
from tminus.flashing import flash, images, install, remote
from tminus.link import ports

OLD = {
    "main.py": b"import tminus_clock.boot  # old",
    "lib/adafruit_ssd1306.mpy": b"driver",
    "lib/adafruit_bus_device/i2c_device.mpy": b"shim",
    "lib/tminus_clock/boot.mpy": b"old boot",
    "lib/tminus_clock/link/port.mpy": b"a package that becomes a module",
}
NEW = {
    "main.py": b"import tminus_clock.boot  # new",
    "lib/adafruit_ssd1306.mpy": b"driver",
    "lib/adafruit_bus_device/i2c_device.mpy": b"shim",
    "lib/tminus_clock/boot.mpy": bytes(range(256)) * 3,
    "lib/tminus_clock/link.mpy": b"a module",
    "lib/tminus_rules/chess/state.mpy": b"in two new folders",
}
GAME = logfile.encode(logfile.from_script("game t-minus players=2\n"))
SAVED = {"tminus/games/0001.tmlog": GAME, "notes.txt": b"someone's own file"}


@pytest.fixture
def choices(tmp_path, monkeypatch):
    monkeypatch.setattr(flash, "compiled", lambda: NEW)
    monkeypatch.setattr(flash, "_LOOK_S", 0.01)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    return flash.Choices("loop://", None, None, None, tmp_path / "backups", False)


@pytest.fixture
def run(choices, monkeypatch):
    def run(pico, **given):
        monkeypatch.setattr(flash, "connect", pico.connect)
        monkeypatch.setattr(flash, "Remote", lambda port: DirectRemote(pico, port))
        flash.flash(dataclasses.replace(choices, **given))

    return run


@pytest.fixture
def run_with_mpremote(choices):
    def run(pico):
        with plugged(pico) as port:
            flash.flash(dataclasses.replace(choices, port=port))

    return run


@pytest.fixture
def official(site, monkeypatch):
    """Each board's image on the local server, with its hash pinned."""
    served = {}
    for name, image in images.IMAGES.items():
        served[name] = uf2(RP2040 if image.chip == "RP2040" else RP2350, image.machine.encode())
        (site / image.file_name).write_bytes(served[name])
        pinned = dataclasses.replace(image, sha256=hashlib.sha256(served[name]).hexdigest())
        monkeypatch.setitem(images.IMAGES, name, pinned)
    return served


def with_bootloader(pico, tmp_path, entered):
    """The image file that the Pico is given, on a drive that appears once it is asked to."""

    def appear():
        entered()
        (tmp_path / "mounts").write_text(f"sdb1 {bootsel_drive(tmp_path / 'RPI-RP2')} vfat rw")

    pico.on_bootloader = appear
    return tmp_path / "RPI-RP2/micropython.uf2"


def backed_up(tmp_path):
    return {path.name: path.read_bytes() for path in tmp_path.glob("backups/**/*.*")}


def installed(files):
    return {path: data for path, data in files.items() if path.startswith(("lib/", "main"))}


def apply(pico):
    files = DirectRemote(pico)
    install.apply(files, install.survey(files, files.facts(), NEW), lambda _: None)


@pytest.mark.parametrize(
    ("label", "typed", "given", "board"),
    [
        ("RPI-RP2", "\n", None, "pico"),
        ("RPI-RP2", "pico-w\n", None, "pico-w"),
        ("RPI-RP2", "", "pico-w", "pico-w"),
        ("RP2350", "", None, "pico2"),
    ],
)
def test_each_board_gets_its_own_image(
    run, official, tmp_path, monkeypatch, label, typed, given, board
):
    drive = bootsel_drive(tmp_path / label, label)
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    pico = PretendPico()
    run(pico, drive=drive, board=given)
    assert (drive / "micropython.uf2").read_bytes() == official[board]
    assert installed(pico.files) == NEW


@pytest.mark.parametrize("yes", [False, True])
def test_a_pico_is_never_guessed_at_as_it_may_be_a_pico_w(run, tmp_path, yes):
    drive = bootsel_drive(tmp_path / "RPI-RP2")
    with pytest.raises(Failure, match="--board pico or --board pico-w"):
        run(PretendPico(), drive=drive, yes=yes)
    assert not (drive / "micropython.uf2").exists()


def test_several_drives_are_listed(run, tmp_path):
    drives = [bootsel_drive(tmp_path / name) for name in ("one", "two")]
    (tmp_path / "mounts").write_text("".join(f"sdb {drive} vfat rw\n" for drive in drives))
    with pytest.raises(Failure, match="(?s)--drive .*one.*--drive .*two"):
        run(PretendPico(), port=None)


def test_a_pico_in_bootsel_mode_gets_micropython_and_then_the_clock(run, tmp_path, capsys):
    drive = bootsel_drive(tmp_path / "RPI-RP2")
    (tmp_path / "own.uf2").write_bytes(uf2(RP2040))
    pico = PretendPico()
    run(pico, drive=drive, uf2=tmp_path / "own.uf2")
    assert (drive / "micropython.uf2").read_bytes() == uf2(RP2040)
    assert installed(pico.files) == NEW
    assert "The clock answers" in capsys.readouterr().out


@pytest.mark.parametrize("choice", ["uf2", "board"])
def test_an_image_for_another_chip_never_reaches_the_drive(run, tmp_path, choice):
    drive = bootsel_drive(tmp_path / "RPI-RP2")
    (tmp_path / "own.uf2").write_bytes(uf2(RP2350))
    given = {"uf2": tmp_path / "own.uf2"} if choice == "uf2" else {"board": "pico2"}
    with pytest.raises(Failure, match="RP2350, but this board has an RP2040"):
        run(PretendPico(), drive=drive, **given)
    assert [path.name for path in drive.iterdir()] == ["INFO_UF2.TXT"]


def test_an_update_backs_up_and_copies_only_what_changed(run, run_with_mpremote, tmp_path, capsys):
    pico = PretendPico({**OLD, **SAVED})
    run_with_mpremote(pico)
    assert installed(pico.files) == NEW
    assert "/lib/tminus_clock/link" not in pico.flash.folders()
    assert pico.files["tminus/games/0001.tmlog"].startswith(GAME)
    assert pico.files["notes.txt"] == SAVED["notes.txt"]
    (backup,) = logs.download_folders()[0].iterdir()
    assert backup.read_bytes().startswith(GAME)
    assert backup.is_relative_to(tmp_path / "backups")
    assert "Copied and verified 4 of 6 files, and removed 1" in capsys.readouterr().out

    writes = len(pico.history)
    pico.reset()
    run(pico)
    assert len(pico.history) == writes
    assert "already up to date" in capsys.readouterr().out


def test_a_cut_at_any_write_never_leaves_a_mix_and_a_second_run_finishes():
    pico = PretendPico({**OLD, **SAVED})
    apply(pico)
    assert len(pico.history) > 12
    for files in pico.history:
        assert "main.py" not in files or installed(files) in (OLD, NEW)
        assert files["tminus/games/0001.tmlog"].startswith(GAME)
        cut = PretendPico(files)
        cut.flash.make_folder("/lib/tminus_clock/link")
        apply(cut)
        assert installed(cut.files) == NEW
        assert "/lib/tminus_clock/link" not in cut.flash.folders()


@pytest.mark.parametrize(
    ("fault", "cause"), [("silent_after", "does not answer"), ("unplugged_after", "unplugged")]
)
def test_a_pico_lost_on_the_way_gives_an_error_and_a_second_run_finishes(
    run, run_with_mpremote, tmp_path, fault, cause
):
    pico = PretendPico({**OLD, **SAVED})
    setattr(pico, fault, 8)
    with pytest.raises(Failure, match=f"{cause}.*Run `tminus flash` again"):
        run_with_mpremote(pico)
    assert "main.py" not in pico.files
    assert any(data.startswith(GAME) for data in backed_up(tmp_path).values())
    again = PretendPico(pico.files)
    run(again)
    assert installed(again.files) == NEW


def test_a_file_that_arrives_damaged_keeps_the_clock_from_starting():
    pico = PretendPico()
    commit = pico.flash.commit
    pico.flash.commit = lambda path, data, *rest: commit(path, data.replace(b"shim", b"sham"))
    with pytest.raises(Failure, match="i2c_device.mpy did not arrive intact"):
        apply(pico)
    assert "main.py" not in pico.files


def test_a_strangers_program_goes_only_by_consent_and_is_kept(run, tmp_path, monkeypatch):
    theirs = {
        "main.py": b"print('blink')",
        "main.py.bak": b"print('older')",
        "adafruit_ssd1306.py": b"found before ours",
        "lib/adafruit_bus_device/i2c_device.py": b"found before ours too",
        "lib/adafruit_bus_device/extra.py": b"in nobody's way",
    }
    pico = PretendPico(theirs)
    with pytest.raises(Failure, match="nothing was changed. Pass --yes"):
        run(pico)
    assert pico.files == theirs

    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    run(pico)
    assert installed(pico.files) == {
        **NEW,
        "main.py.bak": b"print('older')",
        "main.py.bak1": b"print('blink')",
        "lib/adafruit_bus_device/extra.py": b"in nobody's way",
    }
    assert "adafruit_ssd1306.py" not in pico.files
    assert backed_up(tmp_path) == {
        "main.py": b"print('blink')",
        "adafruit_ssd1306.py": b"found before ours",
        "i2c_device.py": b"found before ours too",
    }


def test_a_full_pico_is_refused_before_anything_changes(run):
    before = {"photo.raw": bytes(50_000)}
    pico = PretendPico(before, size_kb=64)
    with pytest.raises(Failure, match="short of room"):
        run(pico)
    assert pico.files == before


def test_a_clock_keeps_running_if_it_has_no_room_for_old_and_new_at_once(run):
    big = {"lib/tminus_clock/boot.mpy": bytes(40_000)}
    pico = PretendPico({**NEW, **big}, size_kb=200)
    pico.flash.files["/ballast"] = bytes(4096 * (pico.flash.free_blocks() - 8))
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(NEW, "lib/tminus_clock/boot.mpy", b"x" * 40_000)
        with pytest.raises(Failure, match="short of room"):
            run(pico)
    assert pico.sim.state == "running"


def test_an_old_micropython_is_replaced_after_a_backup(run, official, tmp_path):
    pico = PretendPico(SAVED, micropython="1.19.1", machine=images.IMAGES["pico-w"].machine)
    backups = []
    image = with_bootloader(pico, tmp_path, lambda: backups.append(backed_up(tmp_path)))
    run(pico)
    assert backups == [{"0001.tmlog": GAME}]
    assert image.read_bytes() == official["pico-w"]
    assert installed(pico.files) == NEW


def test_games_that_a_new_micropython_erases_are_put_back(run, tmp_path, capsys):
    pico = PretendPico(SAVED)
    (tmp_path / "own.uf2").write_bytes(uf2(RP2040, b"MicroPython v1.26.0"))

    def erase():
        pico.flash.files.clear()
        pico.flash.folders().intersection_update({"/"})

    with_bootloader(pico, tmp_path, erase)
    run(pico, uf2=tmp_path / "own.uf2")
    assert pico.files["tminus/games/0001.tmlog"].startswith(GAME)
    assert "put back" in capsys.readouterr().out


def test_the_image_that_a_pico_runs_already_is_not_installed_again(run, tmp_path):
    pico = PretendPico()
    program = f"MicroPython {pico.system.version}; {pico.system.machine}".encode()
    (tmp_path / "own.uf2").write_bytes(uf2(RP2040, program))
    image = with_bootloader(pico, tmp_path, lambda: None)
    run(pico, uf2=tmp_path / "own.uf2")
    assert not image.exists()
    assert installed(pico.files) == NEW


def test_the_clock_is_found_again_under_a_new_port_name(monkeypatch):
    with plugged(PretendPico(NEW)) as new_name:
        mine = SimpleNamespace(device="COM3", serial_number="e661")
        other = SimpleNamespace(device="COM4", serial_number="0bad")
        monkeypatch.setattr(ports, "candidates", lambda: [other, mine])
        pico = SimpleNamespace(port="COM3", reset=lambda: setattr(mine, "device", new_name))
        assert flash._restart(pico, remote.Facts("", "", "", 0, []))["missing_pads"] == []


def test_with_no_pico_it_says_what_to_do(run):
    with pytest.raises(Failure, match="no Pico found. Hold its BOOTSEL"):
        run(PretendPico(), port=None)


def test_another_kind_of_board_is_left_alone(run):
    board = PretendPico(machine="Generic ESP32 module with ESP32")
    with pytest.raises(Failure, match="not a Pico.*ESP32"):
        run(board)
    assert board.files == {}


def test_the_virtual_table_is_left_alone(run):
    pico = PretendPico(OLD)
    pico.sim.model = "Virtual table with RP2040"
    with pytest.raises(Failure, match="virtual table"):
        run(pico)
    assert pico.sim.state == "running"
