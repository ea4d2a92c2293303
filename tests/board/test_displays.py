import random

import pytest

from tminus.config.checking import read_settings
from tminus.sim import SimPico
from tminus_board.pins import GM, PINS
from tminus_rules import BadInput
from tools.rig import Rig, settings_files

FIVE = [0, 1, 2, 3, 4]
PANELS = ["ssd1306", "sh1106", "ssd1309"]


def painted(pico):
    pico.start()
    for pad in FIVE:
        pico.paint(pad)
    return pico


def present(pico):
    return [pad for pad in range(7) if pico.board.displays.present(pad)]


@pytest.mark.parametrize(
    ("panel", "setting"), [*zip(PANELS, PANELS, strict=True), ("sh1106", "ssd1306")]
)
def test_any_window_reaches_the_glass(bare, panel, setting):
    pico, dice = painted(bare(panel=panel, display=setting)), random.Random(0)
    for _ in range(60):
        pad, page, left = dice.choice(FIVE), dice.randrange(8), dice.randrange(128)
        window = (page, dice.randint(1, 8 - page), left, dice.randint(left + 1, 128))
        for _ in range(dice.randint(1, 2)):
            pico.paint(pad, *window)
            assert pico.right() == FIVE
    assert pico.board.displays.controller(1) == panel
    assert pico.panel(1).unknown == []


def test_the_two_controllers_can_be_mixed(bare):
    pico = bare(pads=(0, 1, 3))
    pico.plug(2, "sh1106")
    pico.plug(4, "sh1106")
    assert painted(pico).right() == FIVE


def test_an_ssd1309_shows_its_picture_before_it_is_named_in_the_settings(bare):
    pico = painted(bare(panel="ssd1309"))
    assert pico.right() == FIVE
    assert pico.panel(GM).unknown == [0xDB, 0xAD, 0x30, 0x8D]


def started_with(pico, **display):
    pico.flash.files.update(settings_files({"display": display}))
    return Rig(pico=pico)


def test_the_gms_screen_can_be_an_ssd1309_among_small_ones():
    with SimPico(pads=(1, 2)) as pico:
        pico.plug(GM, "ssd1309")
        rig = started_with(pico, gm_type="SSD1309")
        rig.choose("Self-test")
        rig.sees(GM, "Pads 1 2")
        rig.sees(2, "SEAT 2")
        pads = rig.clock.health.selftest_report["pads"]
        assert [pad["display"] for pad in pads[:3]] == ["ssd1309", "ssd1306", "ssd1306"]
        assert pico.panel(GM).unknown == []


@pytest.mark.parametrize("panel", PANELS)
def test_a_turned_screen_shows_the_same_picture_upside_down(panel):
    pictures = []
    for turned in ([], ["gm", 2]):
        with SimPico(panel=panel) as pico:
            rig = started_with(pico, turned=turned)
            pico.unplug(2)
            rig.wait(2000)
            pico.plug(2)
            rig.wait(2000)
            pictures.append([f"{int.from_bytes(pico.frame(pad)):08192b}" for pad in range(3)])
    gm, first, second = pictures[0]
    assert gm != gm[::-1]
    assert second != second[::-1]
    assert pictures[1] == [gm[::-1], first, second[::-1]]


@pytest.mark.parametrize("kind", PANELS)
def test_the_virtual_tables_screens_suit_any_settings(kind):
    with SimPico() as plain, SimPico(panel="any") as virtual:
        started_with(plain).choose("Self-test")
        started_with(virtual, type=kind, turned=["gm"]).choose("Self-test")
        assert [virtual.frame(pad) for pad in FIVE] == [plain.frame(pad) for pad in FIVE]


@pytest.mark.parametrize(
    ("typed", "pads"),
    [("gm", ["gm"]), ("2, GM", ["gm", 2]), (["6", 1, 1], [1, 6]), (3, [3]), ("", []), ("none", [])],
)
def test_turned_screens_are_read_as_people_type_them(typed, pads):
    assert read_settings({"display": {"turned": typed}})["display"]["turned"] == pads


@pytest.mark.parametrize("typed", [[7], 180, True, [["gm"]], {"gm": True}])
def test_a_turned_screen_that_is_no_pad_is_refused(typed):
    with pytest.raises(BadInput, match=r'turned must list "gm" or seats from 1 to 6'):
        read_settings({"display": {"turned": typed}})


@pytest.mark.parametrize("misses", [1, 2])
@pytest.mark.parametrize("chip", ["panel", "multiplexer"])
def test_a_pad_is_missing_only_after_two_failed_probes(bare, chip, misses):
    pico = painted(bare())
    displays = pico.board.displays
    deaf = pico.panel(2) if chip == "panel" else pico.bus.multiplexer
    address, deaf.address = deaf.address, None
    for _ in range(misses):
        pico.run(pico.do(lambda board: displays.due_in_ms()) + 10)
    assert displays.present(2) == (misses == 1)
    deaf.address = address
    for _ in range(130):
        pico.run(10)
        assert displays.present(2) or misses == 2
    assert pico.right() == present(pico) == FIVE


def test_an_sh1106_that_cannot_be_read_needs_the_setting(bare):
    for setting, wanted in (("ssd1306", [0, 2, 3, 4]), ("sh1106", FIVE)):
        pico = bare(panel="sh1106", display=setting)
        pico.panel(1).answers_reads = False
        assert painted(pico).right() == wanted


@pytest.mark.parametrize("panel", PANELS)
def test_power_on_shows_no_noise_and_is_quick(bare, panel):
    pico = bare(panel=panel)
    pico.power_on()
    while not all(pico.panel(pad).on for pad in FIVE):
        pico.run(1)
        assert not any(any(pico.frame(pad)) for pad in FIVE)
    assert pico.now_ms < 200


def test_a_write_costs_no_more_bytes_than_it_needs(bare):
    pico = painted(bare())

    def cost(*window):
        before = pico.i2c.bytes_moved
        pico.paint(*window)
        return pico.i2c.bytes_moved - before

    select, window, data = 2, 8, 2 + 64
    assert cost(1, 0, 4, 16, 32) == select + window + data
    assert cost(1, 0, 4, 16, 32) == data
    assert cost(1, 4, 4, 16, 32) == window + data


def test_an_idle_bus_is_nearly_silent(bare):
    pico = painted(bare())
    before = pico.i2c.bytes_moved
    pico.run(10_000)
    assert pico.i2c.bytes_moved - before < 500


@pytest.mark.parametrize("panel", PANELS)
@pytest.mark.parametrize("away_ms", [0, 3000])
def test_a_pad_that_is_put_back_gets_its_picture_and_looks(bare, panel, away_ms):
    pico = painted(bare(panel=panel))
    pico.do(lambda board: board.displays.style(2, 17, 0))
    pico.unplug(2)
    if away_ms:
        pico.run(away_ms)
        assert present(pico) == [0, 1, 3, 4]
        assert pico.board.displays.fault(2) == "no display"
        pico.paint(2)
    pico.plug(2)
    pico.globals["longest_ms"] = 0
    pico.run(1100)
    assert pico.right() == present(pico) == FIVE
    assert pico.contrast(2) == 17
    assert pico.globals["longest_ms"] <= 7


def test_service_says_when_a_pad_has_gone_or_come(bare):
    pico = painted(bare())

    def pull_and_send(board):
        pico.unplug(2)
        board.displays.send(2, 0, 1, 0, 8)
        return board.displays.due_in_ms(), board.displays.service(), board.displays.service()

    assert pico.do(pull_and_send) == (0, True, False)


def test_a_panel_that_cannot_tell_it_lost_power_recovers_in_time(bare):
    pico = bare()
    pico.panel(2).answers_reads = False
    painted(pico)
    pico.panel(2).reset()
    pico.run(17_000)
    assert pico.right() == FIVE


@pytest.mark.parametrize("fault", ["reset_multiplexer", "stick_bus", "cut_short"])
def test_a_passing_fault_is_mended_without_a_pad_going_missing(bare, fault):
    pico = painted(bare())
    if fault == "cut_short":
        pico.i2c.cut_short = 1
    else:
        getattr(pico, fault)()
    pico.paint(4, 2, 3, 10, 90)
    for _ in range(50):
        assert present(pico) == FIVE
        pico.run(1)
    assert pico.right() == FIVE


def test_a_pad_that_answers_but_takes_no_data_does_not_keep_the_loop_busy(bare):
    pico = painted(bare(pads=(1,)))
    pico.i2c.cut_short = 1000
    pico.paint(1)
    pico.run(5000)
    assert pico.i2c.cut_short > 980
    pico.i2c.cut_short = 0
    pico.run(1100)
    assert pico.right() == [1]


@pytest.mark.parametrize("pad", [2, 6, None])
def test_a_short_stalls_the_loop_once_and_mends_when_it_goes(bare, pad):
    pico = painted(bare())
    pico.short_bus(True, pad)
    assert sum(pico.paint(seat, 0, 1, 0, 8) for seat in FIVE) <= 55
    pico.run(1100)
    pico.globals["longest_ms"] = 0
    for _ in range(5):
        assert sum(pico.paint(seat, 0, 1, 0, 8) for seat in FIVE) <= 5
        pico.run(1000)
    assert pico.globals["longest_ms"] <= 7
    assert pico.right() == present(pico) == [seat for seat in FIVE if pad not in (seat, None)]
    assert pico.board.displays.fault(pad or GM) == "bus stuck"
    pico.short_bus(False, pad)
    pico.run(1200)
    assert pico.right() == FIVE


def test_with_no_multiplexer_a_display_on_the_bus_is_the_gms(bare):
    pico = bare()
    pico.fit_multiplexer(False)
    pico.wire_direct()
    painted(pico).run(2500)
    assert pico.right() == present(pico) == [GM]
    assert pico.board.displays.fault(1) == "no multiplexer"


def test_a_multiplexer_that_goes_and_comes_back(bare):
    pico = painted(bare())
    pico.fit_multiplexer(False)
    pico.run(1100)
    assert present(pico) == []
    pico.paint(1)
    pico.fit_multiplexer(True)
    pico.run(1200)
    assert pico.right() == FIVE


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_faults_ends_with_every_picture_right(bare, seed):
    pico, dice = painted(bare(panel=PANELS[seed % 3])), random.Random(seed)
    for _ in range(150):
        pad = dice.choice(FIVE)
        faults = [
            lambda pad=pad: pico.unplug(pad),
            lambda pad=pad: pico.plug(pad),
            lambda pad=pad: (pico.unplug(pad), pico.plug(pad)),
            lambda pad=pad: pico.short_bus(dice.random() < 0.3, pad),
            pico.reset_multiplexer,
            pico.stick_bus,
        ]
        pico.after(dice.uniform(0, 40), dice.choice(faults))
        pico.paint(dice.choice(FIVE), dice.randrange(4), 4, dice.randrange(60), 100)
        pico.run(dice.choice([0, 5, 300]))
    pico.run(50)
    for pad in FIVE:
        pico.short_bus(False, pad)
        pico.plug(pad)
    pico.run(2500)
    assert pico.right() == present(pico) == FIVE


@pytest.mark.parametrize("panel", PANELS)
def test_invert_and_shift_are_done_by_the_panel(bare, panel):
    pico = painted(bare(panel=panel))
    picture = pico.frame(1)
    pico.do(lambda board: board.displays.style(1, 255, 8))
    assert pico.frame(1) == picture[128:] + picture[:128]
    pico.do(lambda board: (board.displays.style(1, 255, 0), board.displays.invert(1, True)))
    assert pico.frame(1) == bytes(255 - byte for byte in picture)


def test_the_bus_can_be_moved_to_other_pins(bare):
    moved = {"sda": 0, "scl": 1, "seat1_go": 26, "seat1_plus": 27}
    assert painted(bare(pins=moved, wiring=moved)).right() == FIVE


def test_a_slower_bus_still_has_time_for_a_whole_frame(bare):
    pico = bare().start()
    slow = pico.do(lambda board: type(board.displays)(PINS, {"type": "ssd1306", "bus_khz": 100}))
    pico.board.displays = pico.globals["displays"] = slow
    pico.run(600)
    assert 90 < pico.paint(1) < 110
    assert pico.right() == [1]
    assert present(pico) == FIVE


@pytest.mark.parametrize("panel", PANELS)
def test_after_a_restart_the_old_pictures_can_show_until_the_first_send(bare, panel):
    pico = painted(bare(panel=panel))

    def restart(board):
        board.displays = pico.globals["displays"] = type(board.displays)(PINS, {"type": panel})
        board.displays.relight()
        return [sum(map(int.__ne__, pico.frame(pad), pico.pictures[pad])) for pad in FIVE]

    assert max(pico.do(restart)) <= 2  # the bytes that ask whether it is an SH1106
    pico.paint(2)
    assert 2 in pico.right()
