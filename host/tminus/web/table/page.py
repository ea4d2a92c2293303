"""What the virtual table adds to the server: the pads' pixels and pins, the buzzer and the power.

The computer's page may also give these orders:

    {"pad": 1, "button": "go", "down": true}, with "held_ms" on a release if it likes
    {"power": false}
"""

import base64
from collections import deque
from pathlib import Path
from typing import Any

from tminus.web.follower import now_ms
from tminus.web.server import Server
from tminus.web.table.realtime import RealTimePico
from tminus.web.tabs import Tab
from tminus_board.pins import BUTTON_NAMES, PADS, buttons_of

RELOAD_MS = 5000  # how long the last tab has to come back, before the game is paused

_TOGETHER_MS = 500  # tabs that close within this time were closed together, as in one window
_REFRESH_MS = 200  # how often views are fetched again, while clocks run faster than they say
_PRESS_MS = 600
_BUTTONS = {
    (pad, BUTTON_NAMES[button]): (pad, button) for pad in range(PADS) for button in buttons_of(pad)
}


class TableServer(Server):
    front_page = "table.html"

    def __init__(self, table: RealTimePico, link_url: str, folder: Path) -> None:
        super().__init__(link_url, folder / "phones.json")
        self._table = table
        self._link_url = link_url
        self._seats = 0
        self._tones = deque[tuple[int, int, int]](maxlen=32)  # a count, ms since the last, and Hz
        self._tone_count = self._tone_ms = 0
        self._closed_ms = self._refreshed_ms = -RELOAD_MS

    def tick(self) -> None:
        table = self._table
        for at_ms, hz in table.pico.tones:
            self._tone_count += 1
            self._tones.append((self._tone_count, at_ms - self._tone_ms, hz))
            self._tone_ms = at_ms
        table.pico.tones.clear()
        if (seats := table.seats()) is not None:  # while it is off or loading, they stay out
            self._seats = seats
        if table.out_of_step and now_ms() - self._refreshed_ms > _REFRESH_MS:
            table.out_of_step, self._refreshed_ms = False, now_ms()
            self.follower.refresh()
        super().tick()
        self._pause_if_deserted()

    def lost(self, tab: Tab) -> None:
        self._table.let_go(tab)
        if tab.is_closed() and not tab.phone:
            self._closed_ms = now_ms()

    def _pause_if_deserted(self) -> None:
        """When the last tab closes, the Pico's time is held back until we know if it reloads."""
        table, since_ms = self._table, now_ms() - self._closed_ms
        if any(self.tabs):
            table.held_back = False
        elif since_ms < _TOGETHER_MS:
            table.held_back = table.clocks_run()
        elif table.held_back and since_ms > RELOAD_MS:
            table.pause()

    def status(self) -> dict[str, Any]:
        table = self._table
        status = super().status() if table.powered else {"trouble": "Switched off. Games are kept."}
        return {**status, "speed": table.speed, "slept_s": round(table.slept_s)}

    def look_at_computer(self, pads: tuple[int, ...]) -> dict[str, Any]:
        table, pico = self._table, self._table.pico
        return {
            **super().look_at_computer(pads),
            "power": table.powered,
            "link": self._link_url,
            "seats": self._seats,
            "playing": table.is_playing(),
            "down": [(pad, BUTTON_NAMES[button]) for pad, button in table.down()],
            "tones": list(self._tones),
            "screens": [
                {
                    "pixels": base64.b64encode(pico.frame(pad)).decode(),
                    "contrast": pico.contrast(pad),
                }
                for pad in range(PADS)
            ],
        }

    async def obey_phone(self, tab: Tab, order: object) -> None:
        self._table.advance_to_a_press()
        if self._table.speed != 1:  # sped up, the firmware takes its phones for gone between views
            self._table.keep_real_time(_PRESS_MS)
            self.follower.refresh()
        await super().obey_phone(tab, order)

    async def obey_computer(self, tab: Tab, order: object) -> None:
        match order:
            case {"power": bool(on)}:
                self._table.switch(on)
            case {"pad": int(pad), "button": str(name), "down": bool(down), **more} if (
                button := _BUTTONS.get((pad, name))
            ) and isinstance(held_ms := more.get("held_ms", 0), int):
                self._table.hold(tab, button, down, held_ms)
            case _:
                await super().obey_computer(tab, order)
