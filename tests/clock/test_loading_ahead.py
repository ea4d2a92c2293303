"""The code that a game will next need is loaded between presses, but only into a roomy heap."""

import pytest

from tminus_board.pins import GM, NO
from tools.rig.t_minus import new_table

DRAFT = "questions how=1 why=2 against=3 help=4"
COMMITTEE = {"tminus_rules.t_minus.committee", "tminus_clock.games.t_minus.committee"}
MOMENT = "tminus_clock.games.t_minus.moment"


@pytest.fixture
def table():
    table = new_table()
    table.play(DRAFT)
    return table


def loaded(table):
    return set(table.pico.globals["sys"].modules)


def leave_free(table, free_bytes):
    table.pico.globals["gc"].mem_free = lambda: free_bytes
    table.wait(5000)


def test_the_next_phase_is_loaded_and_stays_and_the_last_one_goes(table):
    table.wait(10_000)
    assert MOMENT in loaded(table)
    table.play("moment 1 stake=1; wait 10")
    assert loaded(table) >= COMMITTEE
    assert MOMENT not in loaded(table)


def test_it_makes_way_for_a_menu_and_comes_back(table):
    table.play("moment 1 stake=1; pause")
    table.open_menu()
    table.wait(5000)
    assert not COMMITTEE & loaded(table)
    table.press(GM, NO)
    assert loaded(table) >= COMMITTEE


def test_it_leaves_a_crowded_heap_and_waits_for_room_to_spare(table):
    table.play("moment 1 stake=1")
    for free_bytes, is_there in ((40_000, True), (30_000, False), (40_000, False), (50_000, True)):
        leave_free(table, free_bytes)
        assert COMMITTEE & loaded(table) == (COMMITTEE if is_there else set())


def test_a_crowded_game_still_reaches_the_next_phase(table):
    table.play("moment 1 stake=1")
    leave_free(table, 30_000)
    table.play("wrap")
    table.sees(GM, "Committee")
