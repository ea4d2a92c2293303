"""Looks after the heap: the one place that unloads code, and that decides when to collect garbage.

What is imported inside a function is dropped again soon after. Objects that were made from it keep
their code for as long as they live.

The allocator takes the lowest free block that fits. So if garbage is collected well before the heap
is full, what lives on stays at one end, and the other has room for large things: to open a file
takes 1,148 bytes in one piece. A collection takes some 25 ms, so it is made just after the screens
are drawn. Passing all the small gaps among the code would then double a press's time, so they are
filled with garbage, which the next collection frees again.
"""

import gc
import sys

# MicroPython counts call frames among what is allocated, though it frees them at once. So a
# fifth of the free heap stays untouched between collections. In a crowded heap, more must.
_UNTOUCHED_BYTES = 10_000
_PRESS_BYTES = 24_000  # as it counts them, for a press and its first screen
_GAP_BLOCKS = 1200  # of 16 bytes
_LINGER_MS = 2000
_ROOMY_BYTES = 36_000
_AHEAD_BYTES = 9000  # the most that a game's `ahead` takes
_LOADING_BYTES = 40_000  # the most garbage among new code, where it leaves gaps
_JOB_BYTES = 22_000  # for a job's code and garbage, and the 10 KB that must always stay free
_USED_ONCE = ("adafruit_ssd1306", "tminus_board.driver", "tminus_clock.settings.defaults")


class Memory:
    def __init__(self) -> None:
        self.game: str | None = None  # whose code this boot holds; "" for any log's rules
        self._lasting = {name for name in sys.modules if name not in _USED_ONCE}
        self._in_use = self._lasting  # those, and what the open dialogs came from
        self._ahead: tuple = ()  # what is kept for the game, while there is room
        self._count = 0  # of the modules, when last looked at
        self._loaded_ms = 0
        self._free_bytes, self.roomy = 0, False  # as of the last collection that was made here
        self.untidy = False  # since screens were drawn, or code was loaded
        self.unload()

    def keep(self) -> None:
        """The modules that are loaded now stay until the next restart."""
        self._lasting = self._in_use = set(sys.modules)

    def hold(self, for_dialogs: bool) -> None:
        """While dialogs are open, what they are made from stays, or the next would load a copy."""
        held, self._in_use = self._in_use, self._lasting
        if for_dialogs:
            self._in_use = {name for name in sys.modules if name in held or _is_for_dialogs(name)}
        elif held is not self._lasting:
            self.unload()

    def unload(self, spare: set[str] | None = None, ahead: tuple = ()) -> None:
        """Drop every module but the lasting ones, or but the `spare` ones, and those `ahead`."""
        self._ahead = ahead
        for name in list(sys.modules):
            if name not in (spare or self._lasting) and name not in ahead:
                del sys.modules[name]
                parent, _, leaf = name.rpartition(".")
                if hasattr(sys.modules.get(parent), leaf):
                    delattr(sys.modules[parent], leaf)

    def make_room(self) -> int:
        self.unload(self._in_use)
        return self.collect()

    def prepare_to_load(self) -> None:
        """What was loaded before may linger only if there is room for both."""
        if self.collect() < _ROOMY_BYTES:
            self.make_room()

    def is_crowded(self, data_bytes: int = 16_000) -> bool:
        """Make room for a job with this much data. True if there is still too little."""
        return self.make_room() < _JOB_BYTES + data_bytes

    def collect(self) -> int:
        """Before code is loaded, and while a game is: much lives on. Returns the bytes free."""
        self.untidy = True
        gc.collect()
        self._free_bytes = free_bytes = gc.mem_free()
        self.roomy = free_bytes >= _ROOMY_BYTES
        gc.threshold(max(_UNTOUCHED_BYTES, min(free_bytes - _PRESS_BYTES, _LOADING_BYTES)))
        return free_bytes

    def service(self, now_ms: int, busy: bool, ahead: tuple) -> None:
        """Drop the code that has lingered, load what is `ahead`, and collect, unless `busy`."""
        if len(sys.modules) != self._count:
            self._count, self._loaded_ms = len(sys.modules), now_ms
        if busy:
            self.untidy = True
            return
        lingering = self._count > len(self._in_use) + len(self._ahead)
        if lingering and now_ms - self._loaded_ms >= _LINGER_MS:
            self.unload(self._in_use, self._ahead)
        if self.untidy:
            self._load(ahead)
            self.tidy()

    def _load(self, ahead: tuple) -> None:
        """They need more room to come than to stay, or they would come and go at each tidying."""
        least_bytes = _ROOMY_BYTES if ahead is self._ahead else _ROOMY_BYTES + _AHEAD_BYTES
        if self._free_bytes < least_bytes or self._in_use is not self._lasting:
            self._ahead = ()
        elif ahead is not self._ahead:
            self.unload(None, ahead)
            self.collect()  # so that the code goes into the gaps
            for name in ahead:
                __import__(name)

    def tidy(self) -> None:
        """Make ready to draw quickly."""
        garbage_bytes = self.collect()
        self.untidy = False
        if not self.roomy:
            garbage_bytes = max(_UNTOUCHED_BYTES, garbage_bytes - _UNTOUCHED_BYTES)
        gc.threshold(garbage_bytes)
        for count in range(min(_GAP_BLOCKS, (garbage_bytes - _PRESS_BYTES) // 16)):
            _ = (count,)


def _is_for_dialogs(name: str) -> bool:
    games_rules = name.startswith("tminus_rules") and name.count(".") > 1
    return games_rules or ".ui." in name or ".games." in name


def abandon() -> None:
    """After a crash: free all that saving can do without, whatever may still point at it."""
    for name in list(sys.modules):
        if name.startswith("tminus_clock.") and name.split(".")[1] in ("display", "games", "link"):
            sys.modules.pop(name).__dict__.clear()
