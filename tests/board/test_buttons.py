import random

import pytest

from tminus_board.pins import GM, GO, PADS, PAUSE, PINS, PLUS, pin_name

KEYS = [(pad, key) for pad in range(PADS) for key in range(7) if pin_name(pad, key) in PINS]
WRAP = 1 << 30


def bounce(pico, key, down, at_ms, length_ms, edges=6):
    """Contacts that close or open at `at_ms` from now, and bounce for `length_ms`."""
    for edge in range(edges + 1):
        pico.set_button(*key, down == (edge % 2 == 0), at_ms + length_ms * edge / max(1, edges))


def tap(pico, key, at_ms, length_ms, bounce_ms=3):
    bounce(pico, key, True, at_ms, bounce_ms)
    bounce(pico, key, False, at_ms + length_ms, bounce_ms)


def stall(pico, plan):
    """Hold up the loop: ("busy", ms) with IRQs on, and ("erase", ms) with them off."""

    def job(board):
        for kind, time_ms in plan:
            (pico.flash.stall if kind == "erase" else pico.timeline.spend)(int(time_ms * 1000))

    pico.globals["jobs"].append(job)


def at_next_pass(pico, script):
    pico.globals["jobs"].append(lambda board: script())


def downs(pico, key=(1, GO)):
    return [at for *found, down, at in pico.events if down and tuple(found) == key]


def directions(pico, key=(1, GO)):
    return [down for *found, down, _ in pico.events if tuple(found) == key]


def test_every_button_reports_itself_and_its_first_edges(bare):
    pico = bare().start()
    wanted = []
    for key in KEYS:
        wanted += [(*key, True, pico.now_ms), (*key, False, pico.now_ms + 60)]
        tap(pico, key, 0, 60)
        pico.run(100)
    assert len(KEYS) == 21
    assert pico.events == wanted


def test_contact_is_reported_with_no_wait(bare):
    pico = bare().start()
    pico.set_button(1, GO, True)
    pico.run(0.1)
    assert directions(pico) == [True]
    assert pico.board.buttons.is_down(1, GO)
    assert not pico.board.buttons.is_down(1, PLUS)


@pytest.mark.parametrize("length_ms", [10, 12, 30, 100, 120])
def test_a_150_ms_cycle_loses_and_doubles_nothing(bare, length_ms):
    pico = bare(start_ticks=WRAP - 1500).start()
    for count in range(20):
        tap(pico, (1, GO), count * 150, length_ms, bounce_ms=5)
    pico.run(3200)
    assert directions(pico) == [True, False] * 20
    assert downs(pico) == [(count * 150 - 1000) % WRAP for count in range(20)]


def test_taps_are_kept_with_their_times_while_the_loop_is_busy(bare):
    pico = bare().start()
    times = []

    def script():
        for count in range(12):
            tap(pico, (1, GO), count * 150, 100)
            times.append(pico.now_ms + count * 150)

    at_next_pass(pico, script)
    stall(pico, [("busy", 2000)])
    pico.run(2200)
    assert downs(pico) == times
    assert directions(pico) == [True, False] * 12


@pytest.mark.parametrize("length_ms", [10, 30, 44, 47, 100])
def test_one_tap_is_one_press_wherever_an_erase_falls(bare, length_ms):
    pico = bare().start()
    for quarter in range(4 * (length_ms + 65)):
        at_next_pass(pico, lambda: tap(pico, (1, GO), 50, length_ms, bounce_ms=4))
        stall(pico, [("busy", quarter / 4), ("erase", 45)])
        pico.run(320)
        assert directions(pico) == [True, False], f"erase at {quarter / 4 - 50} ms"
        pico.events.clear()


@pytest.mark.parametrize("seed", range(4))
def test_random_taps_among_random_erases(bare, seed):
    pico, dice = bare(start_ticks=WRAP - 20_000).start(), random.Random(seed)
    at_ms = 0
    for _ in range(300):
        length_ms = dice.choice([10, 20, dice.uniform(10, 200)])
        tap(pico, (1, GO), at_ms, length_ms, dice.uniform(0, 5))
        at_ms += max(150, length_ms + dice.uniform(70, 150))
    for _ in range(300):
        plan = [("busy", dice.uniform(0, 25)), ("erase", 45)]
        pico.after(dice.uniform(0, at_ms), lambda plan=plan: stall(pico, plan))
    pico.run(at_ms + 500)
    assert directions(pico) == [True, False] * 300


def test_everyone_at_once_comes_out_in_order(bare):
    pico = bare().start()
    order = random.Random(1).sample(KEYS, len(KEYS))

    def script():
        for place, key in enumerate(order):
            tap(pico, key, place / 10, 40)

    at_next_pass(pico, script)
    stall(pico, [("busy", 100)])
    pico.run(200)
    assert [(pad, button) for pad, button, down, _ in pico.events if down] == order
    assert len(pico.events) == 42


def test_a_button_down_at_boot_is_silent_until_pressed_again(bare):
    pico = bare()
    pico.set_button(GM, PAUSE, True)
    pico.start()
    assert pico.board.buttons.is_down(GM, PAUSE)
    bounce(pico, (GM, PAUSE), False, 0, 3)
    pico.run(100)
    assert not pico.board.buttons.is_down(GM, PAUSE)
    assert pico.events == []
    tap(pico, (GM, PAUSE), 0, 30)
    pico.run(100)
    assert directions(pico, (GM, PAUSE)) == [True, False]


def test_a_held_button_that_drops_out_for_a_moment_is_still_held(bare):
    pico = bare().start()
    pico.set_button(1, GO, True)
    for at_ms in (100, 300, 500):
        pico.set_button(1, GO, False, at_ms)
        pico.set_button(1, GO, True, at_ms + 8)
    pico.run(700)
    assert directions(pico) == [True]


def test_endless_chatter_is_one_press_and_is_mostly_not_listened_to(bare):
    pico = bare().start()
    pin, heard = pico.gpio.pins[PINS["seat2_go"]], []
    bounce(pico, (2, GO), True, 0, 1000, edges=20_001)
    for at_ms in range(1000):
        pico.after(at_ms, lambda: heard.append(pin.handler is not None))
    for count in range(6):
        tap(pico, (1, GO), count * 150, 30)
    pico.run(1200)
    assert directions(pico, (2, GO)) == [True, False]
    assert directions(pico) == [True, False] * 6
    assert sum(heard) < 150
    tap(pico, (2, GO), 0, 30)
    pico.run(100)
    assert directions(pico, (2, GO)) == [True, False] * 2


def test_slow_chatter_cannot_fill_the_ring_against_the_others(bare):
    pico = bare().start()

    def script():
        bounce(pico, (2, GO), True, 0, 4000, edges=201)
        for key in KEYS:
            if key != (2, GO):
                tap(pico, key, 3500, 30)

    at_next_pass(pico, script)
    stall(pico, [("busy", 4200)])
    pico.run(4400)
    assert all(directions(pico, key) == [True, False] for key in KEYS if key != (2, GO))
    chatter = directions(pico, (2, GO))
    assert chatter == [True, False] * (len(chatter) // 2)


def test_a_button_can_be_moved_to_another_pin(bare):
    pico = bare(pins={"seat1_go": 21}, wiring={"seat1_go": 21}).start()
    tap(pico, (1, GO), 0, 30)
    pico.run(100)
    assert directions(pico) == [True, False]
