"""Within its stated limits the clock keeps its margins of heap and stack, on the RP2040."""

from pathlib import Path

import pytest

from tests.link.wire import line, replies, start_moment
from tminus.config import reading, transfer
from tminus.config.checking import read_settings
from tminus.logs import download, logfile
from tminus_board.pins import GM, GO, NO, PAUSE, PLUS, UNDO, YES
from tools.bench.games import T_MINUS
from tools.rig.emulated import EmulatedRig, firmware
from tools.torture import crowd, stock
from tools.torture.random_play import Chance

pytestmark = pytest.mark.emulator

SETTINGS = sorted(Path(__file__).with_name("settings").glob("*.toml"))


def beside_a_full_time_hack(other_games=0):
    logs = [*stock.short_games(other_games), stock.fullest("time-hack")]
    rig = EmulatedRig(stock.clock_files(logs, {}))
    rig.sees(GM, "GO ON?", "Time Hack")
    return rig


@pytest.mark.parametrize("seed", [1, crowd.AT_LIMITS_EVERY])
def test_random_presses_and_requests_on_a_crowded_clock(seed):
    outcome = crowd.run(seed, 250)
    assert not outcome.misses()
    counts = outcome.counts
    assert counts["presses"] + counts["host requests"] == 250
    assert min(counts["presses"], counts["host requests"], counts["restarts to change games"]) > 1


@pytest.mark.parametrize("snapshot", [True, False])
def test_the_fullest_game_leaves_the_free_heap_in_a_large_piece(snapshot):
    """Menus and a host's code then cut it up, and a `status` still needs 2 KB in one piece."""
    files = stock.clock_files([stock.fullest("time-hack")], stock.largest_settings())
    if not snapshot:
        del files["/tminus/games/0001.snap"]
    rig = EmulatedRig(files)
    rig.sees(GM, "GO ON?", "Time Hack")
    rig.wait(6000)
    assert rig.heap.collections[-1].piece_bytes > 5000


def test_each_game_is_started_over_another_with_97_saved():
    rig = EmulatedRig(stock.clock_files(stock.short_games(97), {}))
    rig.press(GM, NO)
    rig.choose("T-Minus", "4 players", "Begin the game")
    rig.press(GM, PAUSE)
    rig.choose("New game", "Time Hack", "3 players")
    host = rig.host()
    assert host.request("status")["game"] == "time-hack"
    assert host.request("start", game="chess", players=6)["id"] == 100
    rig.check_margins()


def test_a_dated_game_is_started_on_the_pads_over_another_of_its_kind():
    """A new game's date goes into the catalogue just before the restart."""
    rig = EmulatedRig(stock.clock_files([stock.evening("time-hack", Chance(5), 400)], {}))
    host = rig.host()
    rig.press(GM, NO)
    rig.choose("Time Hack", "3 players")
    assert host.request("log_info", id=2)["date"]
    assert host.request("status")["id"] == 2
    rig.check_margins()


@pytest.mark.parametrize(
    "script",
    [
        "game chess players=4; start 1; out 4; pass 1; out 2",
        "game chess players=3 control=move:5s,pass; start 1; out 3; correct life 1 0:00",
        "game t-minus players=4; questions how=1 why=2 against=3 help=4; moment 1 stake=1;"
        "enter 2; wrap; buy 2; withdraw 2",
    ],
)
def test_an_undo_makes_the_deepest_calls_again_in_a_log_and_on_the_pads(script):
    corrections = "; correct life 1 9:00" * 2
    log = logfile.from_script(f"{script}{corrections}; undo".replace(";", "\n"))
    rig = EmulatedRig(stock.clock_files([log], {}))
    rig.press(GM, YES)
    rig.press(GM, UNDO, 2)
    assert rig.host().request("status")["clocks_ms"][0] != 540_000
    rig.check_margins()


def test_chess_follows_a_time_hack_game_at_its_limits():
    rig = beside_a_full_time_hack()
    rig.press(GM, NO)
    rig.choose("Chess clock")
    rig.press(GM, YES)
    assert rig.host().request("status")["game"] == "chess"
    rig.check_margins()


def test_a_game_is_deleted_with_120_stored_and_that_game_open():
    rig = beside_a_full_time_hack(119)
    rig.press(GM, NO)
    rig.choose("Saved games", "119: Chess", "Delete")
    rig.hold(GM, YES)
    assert rig.host().request("log_list")["ids"] == [120, *range(118, 0, -1)]
    rig.check_margins()


@pytest.mark.parametrize("path", SETTINGS, ids=lambda path: path.stem)
@pytest.mark.parametrize("game", ["chess", "t-minus"])
def test_twelve_presets_are_pushed_while_clocks_run(path, game):
    rig = EmulatedRig({})
    host = rig.host()
    if game == "chess":
        host.request("start", game="chess", players=2, actions=["start 1"])
    else:
        start_moment(host)
    settings = read_settings(reading.parse(path.read_text("utf-8")))
    transfer.push(host, settings)
    assert transfer.pull(host) == settings
    status = host.request("status")
    assert (status["game"], status["state"]["running"], status["paused"]) == (game, True, False)
    rig.check_margins()


def test_the_largest_settings_are_read_out_in_play_to_a_host_that_asks_three_times():
    settings = stock.largest_settings()
    rig = EmulatedRig(stock.clock_files([], settings))
    start_moment(rig.host())
    rig.pico.serial_in(line("settings_get") * 3)
    rig.wait(8000)
    (reply,) = replies(rig.pico.serial_out())
    assert read_settings(reply["settings"]) == settings
    rig.check_margins()


def test_chess_follows_chess_beside_the_largest_settings():
    log = stock.evening("chess", Chance(5), 400)
    rig = EmulatedRig(stock.clock_files([log], stock.largest_settings()))
    host = rig.host()
    rig.press(GM, YES)
    rig.press(GM, PLUS)
    rig.choose("New game", "Chess clock")
    host.request("status")
    rig.press(GM, YES)
    assert host.request("status")["id"] == 2
    rig.check_margins()


def test_nineteen_names_of_twenty_chinese_characters_make_no_qstrs():
    rig = EmulatedRig(stock.clock_files([logfile.from_script(T_MINUS.marathon(300))], {}))
    rig.press(GM, YES)
    rig.press(GM, PAUSE)
    host = rig.host()
    for number in range(1, 20):
        text = "".join(map(chr, stock.CHINESE[20 * number : 20 * number + 20]))
        host.request("name", kind="stake", number=number, text=text)
        if number == 1:
            qstrs = rig.heap.names()
    rig.press(GM, PAUSE)
    assert host.request("status")["paused"]
    assert rig.heap.names() - qstrs < 100
    rig.check_margins()


def test_a_log_is_restored_beside_a_full_time_hack_game_while_someone_taps():
    rig = beside_a_full_time_hack()
    host = rig.host()
    for at_ms in range(100, 20_000, 130):
        rig.pico.set_button(1, GO, True, at_ms)
        rig.pico.set_button(1, GO, False, at_ms + 40)
    log = logfile.from_script(T_MINUS.marathon(300))
    assert download.upload(host, logfile.encode(log)) == 2
    assert host.request("status")["game"] == "t-minus"
    rig.check_margins()


def test_a_crash_with_the_heap_full_of_small_things_still_leaves_its_note_and_the_game():
    hog = b"""
from tminus_clock.ui.controls import Controls

def fill_the_heap(controls, *press):
    while True:
        controls.hoard = (getattr(controls, "hoard", None), 0)

Controls.press = fill_the_heap
run(Board)
"""
    files = stock.clock_files([stock.fullest("time-hack")], {})
    rig = EmulatedRig(files | {"main.py": firmware()["main.py"].replace(b"\nrun(Board)\n", hog)})
    rig.pico.set_button(GM, YES, True)
    rig.pico.set_button(GM, YES, False, 40)
    rig.pico.run_until(lambda: rig.pico.boots == 2, 30_000, 100)
    (note,) = rig.notes()
    assert "MemoryError" in note
    assert "Game 1 (time-hack)" in note
    rig.pico.run_until(lambda: rig.showing(GM, "GO ON?"), 30_000, 500)
