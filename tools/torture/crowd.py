"""Random presses and host requests on the emulated RP2040, whose heap and stack can run out.

The monkey knows only what the screens and the link tell it. A run depends on nothing but its seed
and the firmware, so `python -m tools.torture.crowd SEED STEPS` plays one again, step by step.
"""

import random
import re
import sys
from binascii import crc32
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from tminus.config import transfer
from tminus.config.checking import read_settings
from tminus.errors import Failure
from tminus.link import Refused
from tminus.link.pads import Pads
from tminus.logs import logfile
from tminus_board.pins import GM, GO, NO, PADS, PAUSE, PINS, PLUS, STAKE, UNDO, YES, pin_name
from tminus_clock.link import CHUNK
from tminus_clock.ui.gestures import HOLD_MS
from tminus_rules import GAMES, description, title
from tools.rig.emulated import LEAST_HEAP_BYTES, LEAST_STACK_BYTES, EmulatedRig
from tools.torture import stock
from tools.torture.random_play import Chance

_OUT_OF_ROOM = re.compile("memory|too involved", re.IGNORECASE)
_IN_A_MENU = "(YES) choose"
_IN_A_DIALOG = re.compile(r"\(YES\) (choose|set|OK|to|go on|look)|\(NO\) back| leaves")
BOUNDS = {"heap": LEAST_HEAP_BYTES, "stack": LEAST_STACK_BYTES}
QSTR_POOL_END = 2540  # one more would take 15 KB in one piece
AT_LIMITS_EVERY = 6  # one seed in so many has games at their limits


@dataclass
class Outcome:
    counts: Counter[str] = field(default_factory=Counter)
    menus: set[str] = field(default_factory=set)  # their headings
    least: dict[str, tuple[int, str]] = field(default_factory=dict)  # what was free, and when
    unfed_ms: float = 0  # the watchdog's longest wait

    def misses(self) -> list[str]:
        return [
            f"{margin}: only {free_bytes:,} free, {when}"
            for margin, (free_bytes, when) in self.least.items()
            if free_bytes < BOUNDS.get(margin, 0)
        ]


class _Finished(Exception):
    pass


class Crowd(EmulatedRig):
    def __init__(self, seed: int, say: Callable[[str], object]) -> None:
        self.random, self.chance = random.Random(seed), Chance(seed)
        self.outcome = Outcome()
        self.step, self.steps = 0, 0
        self._seed, self._say = seed, say
        self._game = "no game"
        self._at_limits = not seed % AT_LIMITS_EVERY
        super().__init__(stock.crowded_clock(self._at_limits))
        self.link = self.host()
        self._send = self.link.request
        self.link.request = self._request  # type: ignore[method-assign]

    def run(self, steps: int) -> Outcome:
        self.steps = steps
        bouts = {
            self._play: 30,
            self._wander: 20,
            self._start_by_buttons: 4,
            self._open: 6,
            self._start: 1,
            self._name: 4,
            self._note_down: 2,
            self._browse: 6,
            self._phones: 5,
            self._configure: 2,
            self._restore: 1,
            self._delete: 1,
            self._test_itself: 0.3,
            self._switch_off: 0.3,
        }
        with suppress(_Finished):
            self._open()
            while True:
                (bout,) = self.random.choices(list(bouts), list(bouts.values()))
                self._say(bout.__name__.strip("_"))
                with suppress(Refused):
                    bout()
        return self.finish()

    def finish(self) -> Outcome:
        self.settle()
        self._check()
        assert not (notes := self.notes()), "\n".join(notes)
        self.outcome.counts["restarts to change games"] = self.pico.soft_resets
        return self.outcome

    # Steps

    def _count(self, kind: str, what: str) -> None:
        self._check()
        if self.step == self.steps:
            raise _Finished
        self.step += 1
        self.outcome.counts.update([kind, f"steps in {self._game}"])
        self._say(f"{self.step} at {self.pico.now_ms / 1000:.1f} s: {what}")
        self.pico.transfers.clear()

    def _check(self) -> None:
        self.check_alive()
        self._note("heap", self.heap.least_bytes, " > ".join(self.heap.least_at))
        self._note("heap in one piece", self.heap.least_piece_bytes)
        self._note("qstrs before the next pool", QSTR_POOL_END - self.heap.names())
        self._note("stack", self.stack.least_bytes, " > ".join(self.stack.deepest_at))
        self.outcome.unfed_ms = self.feeding.longest_ms

    def _note(self, margin: str, free_bytes: int, calls: str = "") -> None:
        least = self.outcome.least
        if margin not in least or free_bytes < least[margin][0]:
            least[margin] = (free_bytes, f"in {self._game}; see {self.again()} {calls}".strip())
            self._say(f"least {margin}: {free_bytes:,} {calls}")

    def again(self) -> str:
        return f"`python -m tools.torture.crowd {self._seed} {self.step}`"

    def press(self, pad: int, button: int, times: int = 1, *rest: Any, **timing: Any) -> None:
        for _ in range(times):
            self._count("presses", f"{pin_name(pad, button)} on {self.screen(GM).split()}")
            super().press(pad, button, 1, *rest, **timing)
            screen = self.screen(GM)
            assert "memory" not in screen.lower(), screen
            if _IN_A_MENU in screen:
                self.outcome.menus.add(re.sub(r"[^A-Za-z ].*", "", screen.split("\n")[0]).strip())

    def _tap(self, pad: int, button: int) -> None:
        contact_ms = self.random.choice([40] * 11 + [HOLD_MS + 100])
        self.press(pad, button, contact_ms=contact_ms, then_ms=self.random.choice((30, 30, 520)))

    def _request(self, name: str, /, **fields: Any) -> dict:
        """Now and then someone presses while it is served."""
        self._count("host requests", f"{name} {str(fields)[:80]}")
        if not self.random.randrange(6):
            key, after_ms = self._any_key(range(1, 5)), self.random.uniform(1, 300)
            self.pico.set_button(*key, True, after_ms)
            self.pico.set_button(*key, False, after_ms + 40)
        fields["patience_s"] = 60  # for a game with no snapshot
        try:
            return self._send(name, **fields)
        except Refused as error:
            self._say(str(error))
            self.check_alive()
            if _OUT_OF_ROOM.search(str(error)):
                raise AssertionError(f"{name}: {error}") from None
            self.outcome.counts["host requests refused by a rule"] += 1
            raise
        except Failure as error:
            self.check_alive()
            raise AssertionError(f"{name}: {error}") from None

    def _any_key(self, seats: range) -> tuple[int, int]:
        keys = [(seat, button) for seat in seats for button in (GO, GO, PLUS, STAKE)]
        return self.random.choice([key for key in keys if pin_name(*key) in PINS])

    def _status(self) -> dict:
        status = self.link.request("status")
        self._game = status["game"] or "no game"
        return status

    def _stop_clocks(self) -> dict:
        status = self._status()
        if not status["paused"] and _IN_A_MENU not in self.screen(GM):
            self._tap(GM, PAUSE)
        return status

    # Bouts

    def _close_dialogs(self) -> None:
        for _ in range(6):
            if self.showing(GM, "another game"):
                self._tap(GM, YES)
            elif _IN_A_DIALOG.search(self.screen(GM)):
                self._tap(GM, NO)

    def _play(self) -> None:
        self._close_dialogs()
        status = self._status()
        if not status["game"]:
            return self._open()
        if status["paused"]:
            self._tap(GM, PAUSE)
        self.wait(self.random.choice((0, 0, 3000)))  # the last bout's code may linger, or not
        for _ in range(self.random.randint(10, 40)):
            if not self.random.randrange(12):
                self._status()
            elif self.random.randrange(3):
                self._tap(*self._any_key(range(1, len(status["players"]) + 1)))
            else:
                self._tap(GM, self.random.choice((YES, YES, YES, YES, NO, NO, PLUS, PLUS, UNDO)))
            if _IN_A_DIALOG.search(self.screen(GM)):
                break
        return None

    def _reach_menu(self) -> bool:
        for button in (PAUSE, PLUS, NO, PAUSE, PLUS, None):
            if _IN_A_MENU in self.screen(GM):
                return True
            if button is not None:
                self._tap(GM, button)
        return False

    def _wander(self) -> None:
        """Down the menus, and through whatever they open."""
        self._reach_menu()
        for _ in range(self.random.randint(2, 7)):
            if _IN_A_MENU in self.screen(GM):
                button = self.random.choice((PLUS, PLUS, PLUS, UNDO))
                self.press(GM, button, self.random.choice((0, 0, 1, 1, 2, 3, 5)), then_ms=30)
            else:
                self._tap(GM, self.random.choice((PLUS, PLUS, UNDO, YES)))
            self._tap(GM, self.random.choice((YES, YES, YES, NO)))

    def _start_by_buttons(self) -> None:
        if not self._reach_menu():
            return
        for label in ("New game", title(self.random.choice(GAMES))):
            for _ in range(12):
                lines = self.screen(GM).split("\n")
                if label in lines[0]:
                    break
                if any("(POINTER)" in line and label in line for line in lines):
                    self._tap(GM, YES)
                    break
                self.press(GM, UNDO, then_ms=30)
        self.press(GM, PLUS, self.random.randrange(3), then_ms=30)
        self.press(GM, YES, 2)

    def _open(self) -> None:
        self._stop_clocks()
        ids = range(1, stock.SAVED_GAMES + 1)
        at_its_limits = self._at_limits and self.random.randrange(3)
        wanted = ids[: len(GAMES)] if at_its_limits else ids[-stock.EVENINGS * len(GAMES) :]
        with suppress(Refused):
            self.link.request("log_open", id=self.random.choice(wanted))
        self._status()

    def _start(self, game: str | None = None) -> None:
        self._stop_clocks()
        game = game or self.random.choice(GAMES)
        players = self.random.randint(*description(game).players)
        names = stock.player_names(self.chance)[:players]
        self.link.request("start", game=game, players=players, names=names)

    def _name(self) -> None:
        game = self._status()["game"]
        for _ in range(4 if game and description(game).named else 0):
            kind, number = self.random.choice(description(game).named), self.random.randint(1, 4)
            name = stock.text(self.chance, self.random.randint(1, description(game).max_name))
            with suppress(Refused):
                self.link.request("name", kind=kind, number=number, text=name)

    def _note_down(self) -> None:
        """A note in the open game, and one prepared for the next."""
        values = ["game", 0, 0, None, 1, 1, stock.text(self.chance, 100)]
        self.link.request("prepare", game=self.random.choice(GAMES), values=values)
        self.link.request("note", values=values)

    def _browse(self) -> None:
        ask = self.link.request
        ask(self.random.choice(("hello", "crashes", "settings_get", "selftest_report")))
        listing = ask("log_list")
        game_id = self.random.choice([self.random.choice(listing["ids"]), listing["open"] or 1])
        size = ask("log_info", id=game_id)["size"]
        stretch = {"id": game_id, "offset": max(0, size - CHUNK), "count": min(size, CHUNK)}
        data = ask("log_read", **stretch)["data"]
        assert ask("log_crc", crc=0, **stretch)["crc"] == crc32(data)
        ask("log_mark", id=game_id, size=size)

    def _phones(self) -> None:
        """Every pad is on a phone too, and they press what their views offer."""
        pads = Pads(self.link)
        pads.seated = pads.watched = set(range(PADS))
        for _ in range(5):
            for _ in range(PADS + 1):
                pads.poll()
            offered = [
                (pad, button["button"], button["hold"])
                for pad, view in pads.views.items()
                for button in view["buttons"]
                if button["label"] and button["button"] != "pause" and not view["menu"]
            ]
            if offered:
                pads.press(*self.random.choice(offered))
                self.wait(520)

    def _configure(self) -> None:
        settings = stock.largest_settings(self.random.randrange(1000))
        if self.random.randrange(2):
            settings = read_settings({"players": settings["players"]})
        transfer.push(self.link, settings)

    def _restore(self) -> None:
        """Without the listing of every game that `logs.upload` starts with."""
        self._stop_clocks()
        data = logfile.encode(stock.evening(self.random.choice(GAMES), self.chance, 100))
        for offset in range(0, len(data), CHUNK):
            self.link.request("upload_part", offset=offset, data=data[offset : offset + CHUNK])
        self.link.request("upload_finish", size=len(data), crc=crc32(data))

    def _delete(self) -> None:
        self._stop_clocks()
        game_id = self.random.choice(self.link.request("log_list")["ids"])
        size = self.link.request("log_info", id=game_id)["size"]
        self.link.request("log_delete", id=game_id, size=size)

    def _test_itself(self) -> None:
        self._stop_clocks()
        self.link.request("selftest")
        for _ in range(8):
            self._tap(*self._any_key(range(5)))
        self.link.request("selftest_report")
        self._open()

    def _switch_off(self) -> None:
        self._check()
        self.power_cycle()
        self.outcome.counts["power cuts"] += 1


def run(seed: int, steps: int, say: Callable[[str], object] = lambda _: None) -> Outcome:
    """AssertionError at a crash, a hang or a lack of memory. The outcome has the margins."""
    crowd = Crowd(seed, say)
    try:
        return crowd.run(steps)
    except AssertionError as error:
        raise AssertionError(f"{error}\n{crowd.screen(GM)}\nSee {crowd.again()}") from None


if __name__ == "__main__":
    print(run(*map(int, sys.argv[1:3]), say=print))  # type: ignore[arg-type,misc]
