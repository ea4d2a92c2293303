"""Fast play, by pin changes that bounce: no turn is lost, and no millisecond."""

import pytest

from tminus.link import Connection
from tminus_board.pins import GM, GO, PAUSE, PLUS, YES
from tools.rig import Rig
from tools.rig.chess import ready

TURN_MS = 150
MISPLACED = 0.002  # of a seat's time: a press during a flash erase is stamped at the erase's end


def play_fast(pico, turns):
    """Start seat 1's clock, play the turns, and pause 400 ms after the last press."""
    began_ms = pico.now_ms + 200
    for turn in range(turns + 1):
        seat, ahead_ms = 2 - turn % 2, began_ms + TURN_MS * turn - pico.now_ms
        for edge, after_ms in enumerate((0, 1, 2, 3 + turn % 2, 5, 40, 41, 43)):
            pico.set_button(seat, GO, edge % 2 == 0, ahead_ms + after_ms)
        pico.run(ahead_ms - 50)
    pause_ms = began_ms + TURN_MS * turns + 400 - pico.now_ms
    pico.set_button(GM, PAUSE, True, pause_ms)
    pico.set_button(GM, PAUSE, False, pause_ms + 40)
    pico.run(2000)


def test_ten_thousand_bouncing_turns_are_charged_exactly():
    rig = ready("90")
    play_fast(rig.pico, 10_000)
    trace = rig.trace()
    assert trace["moves"] == [5000, 5000]
    assert sum(trace["used"]) == 2 * 90 * 60_000 - sum(trace["life"]) == 1_500_400
    assert rig.log().replay().trace() == trace
    assert trace["used"][1] == pytest.approx(750_000, rel=MISPLACED)
    print(f"{abs(trace['used'][1] - 750_000)} ms went to the wrong seat")


@pytest.mark.emulator
def test_fast_play_a_correction_and_a_power_cut_on_the_rp2040():
    from tools.emulator import EmulatedPico, EmulatedWire

    pico = EmulatedPico(pads=(GM, 1, 2))
    rig = Rig(pico=pico)
    pico.run_until(lambda: rig.showing(GM, "Chess"), 30_000, 200)
    rig.choose("Chess", "Bullet")
    pico.run_until(lambda: rig.showing(GM, "Ready"), 5000, 200)
    play_fast(pico, 100)
    wire = EmulatedWire(pico)
    clock = Connection(wire, "emulator", wire.seconds)
    state = clock.request("status")["state"]
    assert (state["moves"], sum(state["used"])) == ([50, 50], 15_400)
    assert state["used"][1] == pytest.approx(7500, abs=90)  # two erases

    rig.press(GM, PLUS)
    rig.choose("Correct a move count", "Seat 2")
    rig.press(GM, PLUS)
    rig.press(GM, YES, then_ms=2000)
    rig.power_cycle()
    pico.run_until(lambda: rig.showing(GM, "Go on?"), 30_000, 200)
    assert clock.request("status")["state"] == {**state, "moves": [50, 51]}
    assert clock.request("crashes")["text"] is None
