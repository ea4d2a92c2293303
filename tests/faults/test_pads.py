"""Faults in the pads, their cables and their buttons, on the whole clock."""

import pytest

from tests.faults.watch import actions, clocks_running, is_warned
from tminus_board.pins import GM, GO, NO, PADS, PAUSE, PLUS, STAKE, UNDO, YES
from tools.rig.t_minus import new_table

NAMES = {1: "Ana", 2: "Ben", 3: "Cleo", 4: "Dev"}


def ticking(table):
    before = table.frames(*NAMES)
    table.wait(1100)
    return [pad for pad, frame in table.frames(*NAMES).items() if frame != before[pad]]


def bounce(table, pad, button, length_ms, after_ms=0):
    for start_ms, down in ((after_ms, True), (after_ms + length_ms, False)):
        for index, offset_ms in enumerate((0, 0.3, 0.9, 2, 3.5, 5, 7)):
            table.pico.set_button(pad, button, down == (index % 2 == 0), start_ms + offset_ms)


def test_the_gm_sees_which_pad_is_out_and_acts_for_it_until_it_comes_back(table):
    with clocks_running(table):
        table.tones()
        table.pico.unplug(3)
        table.wait(2500)
        table.hears("warning")
        assert is_warned(table, "No pad 3")
        assert ticking(table) == [1, 2, 4]
        table.hold(GM, UNDO)
        table.sees(GM, "Cleo")
        table.press(GM, YES)
        table.press(GM, UNDO)
        assert actions(table)[-1] == ("enter", 3)
        table.pico.plug(3)
        table.wait(1500)
        table.sees(3, "Cleo", "roll")
        assert not is_warned(table, "No pad")


def test_a_pad_that_is_missing_from_the_start_is_named_and_can_join():
    table = new_table(board={"pads": (0, 1, 3)})
    assert is_warned(table, "No pad 2,4")
    table.pico.plug(4)
    table.wait(1500)
    table.sees(4, "Dev")
    assert is_warned(table, "No pad 2:")


def test_play_goes_on_without_the_gms_screen(table):
    with clocks_running(table):
        table.pico.unplug(GM)
        table.press(2, GO)
        table.press(GM, NO)
        assert actions(table)[-2:] == [("roll", 2), ("throw", "fail")]
        table.pico.plug(GM)
        table.wait(1500)
        table.sees(GM, "Ben")


@pytest.mark.parametrize("fault", ["stick_bus", "reset_multiplexer"])
def test_a_passing_bus_fault_mends_itself(table, fault):
    with clocks_running(table):
        getattr(table.pico, fault)()
        table.play("enter 3; wait 2")
        table.sees(3, "Cleo", "roll")
        assert ticking(table) == [1, 2, 3, 4]
        assert not is_warned(table, "No pad")


def test_a_shorted_cable_costs_only_its_own_screen(table):
    with clocks_running(table):
        table.pico.short_bus(pad=3)
        table.wait(2500)
        assert is_warned(table, "No pad 3")
        assert ticking(table) == [1, 2, 4]
        table.play("enter 3")
        table.pico.short_bus(False, pad=3)
        table.wait(2500)
        table.sees(3, "Cleo", "roll")


def test_presses_count_while_the_whole_bus_is_shorted(table):
    with clocks_running(table):
        table.pico.short_bus()
        table.play("enter 3; wait 30; enter 4")
        table.pico.short_bus(False)
        table.wait(2500)
        table.sees(4, "Dev", "roll")
        assert ticking(table) == [1, 2, 3, 4]


def test_a_bouncing_press_is_one_action(table):
    table.play("roll 2")
    before = actions(table)
    for pad in (2, GM, 2):
        bounce(table, pad, PLUS, 60)
        table.wait(300)
    assert actions(table) == [*before, ("boost",), ("oppose",), ("boost",)]


@pytest.mark.parametrize("stuck", [(4, GO), (1, PLUS), (1, STAKE), (GM, PLUS), (GM, UNDO)])
def test_a_stuck_button_acts_at_most_once_and_blocks_nobody(table, stuck):
    before = actions(table)
    table.pico.set_button(*stuck, True)
    table.play("wait 20; roll 2; boost; throw fail; wait 20; enter 3")
    own = [("enter", 4)] * (stuck == (4, GO))
    assert actions(table) == [
        *before,
        *own,
        ("roll", 2),
        ("boost",),
        ("throw", "fail"),
        ("enter", 3),
    ]


def test_everyone_at_once_is_taken_in_the_order_of_contact(table):
    before = actions(table)
    for order, seat in enumerate((4, 3, 1)):
        bounce(table, seat, GO, 50, order * 0.2)
    bounce(table, GM, PAUSE, 50, 0.7)
    table.wait(600)
    assert actions(table) == [*before, ("enter", 4), ("enter", 3), ("roll", 1)]
    assert table.session.paused


@pytest.mark.parametrize("length_ms", [15, 30, 80])
def test_a_tap_during_an_erase_is_one_action(table, length_ms):
    flash, before = table.pico.flash, actions(table)
    stall, erases = flash.stall, flash.erases

    def tap_as_it_erases(time_us):
        if flash.erases > erases:
            flash.stall = stall
            bounce(table, 3, GO, length_ms, 2)
        stall(time_us)

    flash.stall = tap_as_it_erases
    table.wait(80_000)
    assert actions(table) == [*before, ("enter", 3)]


def test_pads_beyond_the_seats_in_play_do_nothing():
    table = new_table(2, board={"pads": range(PADS)})
    table.play("questions how=1 why=2 against=1 help=2; moment 1 stake=2")
    before = actions(table)
    for key in ((3, GO), (4, STAKE), (5, GO), (6, PLUS)):
        table.press(*key)
        table.hold(*key)
    assert actions(table) == before
