"""A clock's pads as data in plain words, for whatever shows them on a phone. See docs/link.md."""

import re
from typing import Any

from tminus.link.connection import Connection, Refused
from tminus_board.pins import BUTTON_NAMES, GM, GO, NO, PAUSE, PLUS, STAKE, UNDO, YES
from tminus_clock.display import icons
from tminus_clock.ui.sounds import CUES, PITCH_HZ

View = dict[str, Any]

HEARTBEAT_S = 1.5  # the clock takes the phones for gone after 5 s

_SEAT_BUTTONS, _GM_BUTTONS = (GO, PLUS, STAKE), (YES, NO, PLUS, UNDO, PAUSE)
_CLOCK_FIELDS = ("ms", "rate", "tenths", "up", "seat", "what")
_SLACK_MS = 150  # a running clock within this of where it was expected has not been changed
_WORDS = {
    icons.GO: "GO",
    icons.PLUS: "+",
    icons.STAKE: "STAKE",
    icons.YES: "YES",
    icons.NO: "NO",
    icons.UNDO: "UNDO",
    icons.PAUSE: "PAUSE",
    icons.POINTER: "▶",
    icons.TICK: "✓",
    icons.CROSS: "✗",
    icons.FLAG: "⚑",
    icons.WARNING: "⚠",
    icons.PAWN: "♟",
    icons.RIPPLE: "≈",
    icons.DOT: "·",
    icons.UP: "↑",
    icons.DOWN: "↓",
    icons.MORE: "…",
}
_SPELT_OUT = str.maketrans(_WORDS)
_LABEL = re.compile(r"(?P<hold>hold )?(?P<icon>[\x01-\x07]) ?(?P<words>.+?)(?:  +|$)", re.MULTILINE)
_PRICE = re.compile(r"[:,]? (\d+m(?:\d+s)?|\d+s|free)$")
_TIME = re.compile(r"(\d+)([ms])")


class Pads:
    """Call `poll` in a loop. Like its connection, it is for one thread at a time."""

    def __init__(self, connection: Connection) -> None:
        self.seated: set[int] = set()  # the pads that phones hold
        self.watched: set[int] = set()  # the pads whose views are wanted
        self.views: dict[int, View] = {}
        self._connection = connection
        self._told: set[int] = set()  # the seated pads, as the clock last heard
        self._changes: list[int] = []  # the clock's count for each pad
        self._fetched: dict[int, int] = {}  # that count, as of each view
        self._viewed_s: dict[int, float] = {}
        self._asked_s = -HEARTBEAT_S

    def poll(self) -> dict[int, View]:
        """The views that have changed. It makes one request, or else listens for a moment."""
        link = self._connection
        stale = [pad for pad in self.watched if not self._is_fresh(pad)]
        if not stale and not (self.watched or self.seated or self._told):
            link.listen()
            return {}
        overdue = link.seconds() - self._asked_s >= HEARTBEAT_S or self.seated != self._told
        if not (stale or overdue or link.rung or link.listen()):
            return {}
        if not stale and link.rung:  # nearly every change is to all the pads
            stale = list(self.watched)
        if not stale:
            self._ask_for_view()
            return {}
        pad = min(stale, key=lambda pad: self._viewed_s.get(pad, 0))
        return {pad: self.views[pad]} if self._take(pad, self._ask_for_view(pad=pad)) else {}

    def fetch(self, pad: int) -> View:
        """One pad's view as it is now."""
        self._take(pad, self._ask_for_view(pad=pad))
        return self.views[pad]

    def refresh(self) -> None:
        """Have `poll` fetch every view again."""
        self._fetched.clear()

    def press(self, pad: int, button: str, hold: bool = False) -> View:
        """One whole tap or hold. Returns that pad's view after it."""
        return self._press(pad, button=button, hold=hold)

    def pick(self, index: int, pad: int = GM) -> View:
        """Choose an item of the menu on that pad."""
        return self._press(pad, button="go" if pad else "yes", item=index)

    def _press(self, pad: int, **fields: Any) -> View:
        link = self._connection
        if self.seated != self._told or link.seconds() - self._asked_s > 2 * HEARTBEAT_S:
            self._ask_for_view()
        try:
            reply = self._ask("press", pad=pad, **fields)
        except Refused as refusal:
            if "ask for a view" not in str(refusal):
                raise
            reply = self._ask_for_view(pad=pad)  # it has restarted, perhaps for this very press
        self._take(pad, reply)
        return self.views[pad]

    def _is_fresh(self, pad: int) -> bool:
        return (
            pad in self.views and pad in self._fetched and self._fetched[pad] == self._changes[pad]
        )

    def _ask_for_view(self, **fields: int) -> dict[str, Any]:
        seated = set(self.seated)
        reply = self._ask("view", phones=sorted(seated), **fields)
        self._told = seated
        return reply

    def _ask(self, name: str, **fields: Any) -> dict[str, Any]:
        self._connection.rung = False
        reply = self._connection.request(name, **fields)
        self._changes, self._asked_s = reply["changes"], self._connection.seconds()
        return reply

    def _take(self, pad: int, reply: dict[str, Any]) -> bool:
        """Keep the view. False if it is the last one, with its clocks run on as they foretold."""
        old, new = self.views.get(pad), view_of(pad, reply)
        elapsed_ms = 1000 * (self._asked_s - self._viewed_s.get(pad, 0))
        self._fetched[pad] = self._changes[pad]
        self.views[pad], self._viewed_s[pad] = new, self._asked_s
        if not old or _without_times(old) != _without_times(new):
            return True
        return any(
            abs(was["ms"] + was["rate"] * elapsed_ms - now["ms"]) > _SLACK_MS * abs(was["rate"])
            for was, now in zip(old["clocks"], new["clocks"], strict=True)
        )


def view_of(pad: int, reply: dict[str, Any]) -> View:
    """The reply to `view` or `press`, with its fields named and its icons spelt out."""
    names = ["", *reply["names"]]
    buttons = _buttons(pad, reply)
    lines = _lines(reply)
    menu = None
    if "menu" in reply:
        items, index = reply["menu"]
        menu = {"title": lines[0]["text"], "items": list(map(_in_words, items)), "index": index}
    clocks = []
    for row, x, *values in sorted(reply["clocks"]):
        clock = dict(zip(_CLOCK_FIELDS, values, strict=True))
        clocks.append(clock | {"name": names[clock["seat"]], "row": row, "x": x})
    return {
        "pad": pad,
        "name": names[pad] if pad < len(names) else "",
        "players": len(reply["names"]),
        **{key: reply[key] for key in ("game", "paused", "turn", "lit")},
        "clocks": clocks,
        "lines": [] if menu else lines,
        "notice": _in_words(reply["notice"] or "") or None,
        "faults": list(map(_in_words, reply["faults"])),
        "buttons": buttons,
        "menu": menu,
        "cue": _cue(pad, *reply["cue"]) if reply["cue"] else None,
    }


def _lines(reply: dict[str, Any]) -> list[dict[str, Any]]:
    lines = list(reply["lines"])
    if "faces" in reply:
        row, *faces = reply["faces"]
        lines.append([row, 0, _faces_in_words(*faces), 1, False])
    return [
        {"row": row, "x": x, "text": words, "style": "title" if rows > 1 else "strong" * inverted}
        for row, x, text, rows, inverted in sorted(lines)
        if (words := _in_words(_without_labels(text, reply["buttons"])))
    ]


def _without_labels(text: str, labels: dict[str, str]) -> str:
    """A screen short of room says in its lines what a phone has on its buttons."""

    def unless_on_a_button(found: re.Match[str]) -> str:
        label = labels.get((found["hold"] or "") + BUTTON_NAMES[ord(found["icon"]) - 1], "")
        return "" if label.lower().startswith(found["words"].lower()) else found[0]

    return _LABEL.sub(unless_on_a_button, text)


def _faces_in_words(fail_to: int, win_from: int, thrown: int | None) -> str:
    def span(low: int, high: int, outcome: str) -> str:
        low, high = max(low, 1), min(high, 10)
        faces = str(low) if low == high else f"{low} to {high}"
        return f"{outcome} on {faces}." if low <= high else ""

    sentences = [span(win_from, 10, "Wins"), span(1, min(fail_to, win_from - 1), "Fails")]
    return " ".join(filter(None, [*sentences, f"Threw {thrown}." if thrown else ""]))


def _buttons(pad: int, reply: dict[str, Any]) -> list[dict[str, Any]]:
    names = [BUTTON_NAMES[button] for button in (_SEAT_BUTTONS if pad else _GM_BUTTONS)]
    return [
        {
            "button": name,
            "hold": bool(hold),
            "label": _label(words),
            "repeats": not hold and name in reply["repeats"],
        }
        for hold in ("", "hold ")
        for name in names
        if (words := reply["buttons"].get(hold + name, "")) or not hold
    ]


def _label(words: str) -> str:
    """From "enter 5m" to "Enter, 5 min"."""

    def price(found: re.Match[str]) -> str:
        return ", " + _TIME.sub(r"\1 \2 ", found[1]).replace(" m ", " min ").strip()

    words = _PRICE.sub(price, _in_words(words).removeprefix("to "))
    return words[:1].upper() + words[1:]


def _cue(pad: int, count: int, cue: str | list[int]) -> dict[str, Any]:
    name, notes = (cue, CUES[cue]) if isinstance(cue, str) else ("", cue)
    pitches = [PITCH_HZ[pad] * percent // 100 for percent in notes[::2]]
    return {
        "count": count,
        "name": name,
        "notes": list(map(list, zip(pitches, notes[1::2], strict=True))),
    }


def _in_words(text: str) -> str:
    """A screen sets an icon close against its words, and breaks lines to fit."""
    spaced = re.sub(r"([\x01-\x08])(?=\w)", r"\1 ", text)
    return spaced.translate(_SPELT_OUT).strip()


def _without_times(view: View) -> View:
    return view | {"clocks": [clock | {"ms": 0} for clock in view["clocks"]]}
