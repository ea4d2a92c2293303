"""The built firmware on the official image, by pins alone. With `-s`, these print their figures."""

import ast

import pytest

from tests.link.wire import long_log, start_moment
from tminus import logs
from tminus.build import compiled, source_texts
from tminus.config import transfer
from tminus.link import Connection
from tminus_board.pins import GM, GO, NO, PAUSE, PLUS, UNDO, YES
from tminus_clock.settings import read_settings
from tools.bench import signals
from tools.emulator import EmulatedPico, EmulatedWire
from tools.emulator.flash import START
from tools.emulator.probes import Heap
from tools.rig import Rig, settings_files

pytestmark = pytest.mark.emulator

MINUTE_MS = 60_000
LEAST_FREE_BYTES = 100_000
STACK = slice(0x40000, 0x42000)  # within RAM
LEAST_STACK_BYTES = 1000  # a button's IRQ handler may come on top, and is disabled if it overflows
# Past 1,270 names MicroPython needs 8 KB in one piece, which a used heap may not have. Each
# character that the firmware takes from a string becomes a name too.
MOST_NAMES = 1270 - 100


class Bench(Rig):
    def __init__(self, settings):
        pico = EmulatedPico(compiled() | settings_files(settings))
        self.heap = Heap(pico.chip)
        self.wire = EmulatedWire(pico)
        super().__init__(pico=pico)

    def ask(self, request):
        return Connection(self.wire, "emulator", self.wire.seconds).request(request)

    def timed_press(self, pad, button):
        """From the edge to the end of that pad's redraw."""
        edge_ms = self.pico.now_ms
        self.press(pad, button)
        sound_ms = signals.next_sound_ms(self.pico.tones, edge_ms)
        writes = signals.pixel_writes(self.pico.transfers)
        return signals.redraw_end_ms(writes, pad, sound_ms) - edge_ms

    def choose_slowly(self, *labels):
        """Loading a game's code takes longer than a Rig waits."""
        for label in labels:
            self.choose(label)
            self.wait(1000)

    def never_crashed(self):
        assert (self.ask("crashes")["text"], self.pico.boots) == (None, 1)


def test_the_worked_example_is_played_on_five_screens_and_survives_a_power_cut():
    table = Bench({"players": ["Ana", "Ben", "Cleo", "Dev"]})
    assert all(any(frame) for frame in table.frames(0, 1, 2, 3, 4).values())
    table.choose_slowly("T-Minus", "4 players", "Begin the game")
    for seat in range(1, 5):
        table.press(seat, PLUS, times=seat > 1)
        table.press(seat, GO)
    table.press(GM, YES)
    started_ms = table.pico.now_ms
    table.press(GM, YES)

    table.wait(started_ms + 2 * MINUTE_MS - 2700 - table.pico.now_ms)
    presses = ((1, GO), (1, PLUS), (1, GO), (GM, YES))  # roll, boost, undecided, won
    answers_ms = [table.timed_press(*press) for press in presses]
    table.sees(1, "WON")
    table.wait(started_ms + 2 * MINUTE_MS + 5 - table.pico.now_ms)
    table.press(GM, PAUSE)
    table.sees(1, "5:55:00", "25:00")
    for seat in (2, 3, 4):
        table.sees(seat, "5:58:00")
    free_bytes = min(collection.free_bytes for collection in table.heap.collections)
    in_play_bytes = table.heap.collections[-1].free_bytes
    state = table.ask("status")["state"]
    print(f"\nlife {state['life']}, allotment {state['allotment']}")
    print(f"answers in {[round(ms, 1) for ms in answers_ms]} ms")
    print(f"{in_play_bytes:,} bytes free in the Moment, and {free_bytes:,} at the least")
    minutes = [*state["life"], state["allotment"][0]]
    assert minutes == pytest.approx([m * MINUTE_MS - 5 for m in (355, 358, 358, 358, 25)], abs=2)
    assert max(answers_ms) <= 35  # emulated time, which no load on this computer can change
    assert free_bytes >= LEAST_FREE_BYTES
    table.never_crashed()

    table.power_cycle()
    table.wait(2000)
    table.sees(GM, "GO ON?")
    assert table.ask("status")["state"] == state


def test_a_blitz_game_is_played_undone_and_lost_on_time():
    table = Bench({"game": "chess", "players": ["Ana", "Zoë"], "chess": {"control": "10s+1"}})
    for _ in range(2):
        table.press(GM, YES, then_ms=1500)
    table.press(2, GO)
    assert max(table.timed_press(seat, GO) for seat in (1, 2, 1)) <= 35
    table.press(GM, UNDO, times=2)
    table.press(GM, PAUSE)
    table.wait(12_000)
    table.sees(1, "FLAG FELL")
    state = table.ask("status")["state"]
    assert (state["flagged"], state["moves"]) == ([1], [1, 1])
    table.never_crashed()


def test_a_traveller_is_begun_in_time_hack():
    table = Bench({"players": ["Ana", "Ben"]})
    table.choose_slowly("Time Hack", "2 players")
    for _ in range(2):
        table.press(GM, YES)
    table.press(GM, YES)
    table.sees(GM, "Lifespan")
    table.press(2, GO)
    table.sees(GM, f"Lives to be {table.ask('status')['state']['lifespan']}")
    table.press(GM, NO)
    table.never_crashed()


def test_one_evening_with_every_game_and_a_host_leaves_room_on_the_stack():
    table = Bench({"players": ["Zoë", "Ben"]})
    host = Connection(table.wire, "emulator", table.wire.seconds)

    table.choose_slowly("T-Minus", "2 players", "Begin the game")
    transfer.push(host, read_settings({"chess": {"control": "40/90+30, 20/60d5, 15+30"}}))
    table.press(GM, PAUSE, then_ms=1000)
    table.choose_slowly("New game", "Chess")
    table.press(GM, YES, then_ms=2500)
    table.sees(1, "1:30:")
    table.press(GM, PAUSE, then_ms=1000)
    table.choose_slowly("New game", "Time Hack", "2 players")
    start_moment(host)
    table.press(GM, PAUSE)
    logs.upload(host, long_log(200))
    for saved in ("1: T-Minus", "2: Chess", "3: Time Hack"):
        table.wait(2000)
        table.press(GM, NO, then_ms=1000)
        table.choose_slowly("Saved games", saved, "Open")
        table.wait(1500)
        table.sees(GM, "GO ON?")
    table.never_crashed()
    stack = bytes(table.pico.chip.rp2040.sram[STACK])  # power-on filled it with zeros
    unused_bytes = len(stack) - len(stack.lstrip(b"\0"))
    print(f"\n{unused_bytes} bytes of stack unused, {table.heap.names()} names")
    assert unused_bytes >= LEAST_STACK_BYTES


def test_no_member_is_renamed_that_micropython_has_too():
    def members(shrunk):
        trees = map(ast.parse, source_texts(shrunk).values())
        nodes = [node for tree in trees for node in ast.walk(tree)]
        methods = [item for node in nodes if isinstance(node, ast.ClassDef) for item in node.body]
        return {getattr(node, "attr", "") for node in nodes} | {
            getattr(method, "name", "") for method in methods
        }

    image = bytes(EmulatedPico({}).chip.rp2040.flash[:START])
    renamed = {name for name in members(False) - members(True) if name[0].islower()}
    assert len(renamed) > 200
    assert not [name for name in renamed if f"\0{name}\0".encode() in image]


def test_every_module_loads_and_their_names_together_fit_the_table():
    skipped = ("__init__.mpy", "LICENSE", ".py")
    paths = [path for path in compiled() if not path.endswith(skipped)]
    modules = [path.removeprefix("lib/").removesuffix(".mpy").replace("/", ".") for path in paths]
    main = f"""
import gc, sys
gc.threshold(20_000)
for name in {" ".join(modules)!r}.split():
    __import__(name)
    if gc.mem_free() < 100_000:
        sys.modules.clear()
print("loaded")
"""
    pico = EmulatedPico(compiled() | {"main.py": main.encode()})
    pico.power_on()
    pico.run_until(lambda: b">>>" in pico.console.received, 60_000, 100)
    assert b"loaded" in pico.serial_out()
    names = Heap(pico.chip).names()
    print(f"\n{names} names")
    assert 1000 < names <= MOST_NAMES
