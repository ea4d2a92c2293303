"""The requests for a pad's view and its presses, by which a phone is a pad. See docs/link.md.

A view is read from the widgets that the pad's screen is made of, so the two cannot disagree.
"""

from tminus_board.pins import BUTTON_NAMES, GM, GO, NO, PADS, PLUS, STAKE, UNDO, YES
from tminus_rules import BadInput

from ..display import paint, widgets
from . import BELL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from tminus_board.serial import Serial

    from ..health import Health
    from ..play import Play
    from ..ui.controls import Controls
    from ..ui.views import Views
    from .server import Request

_LAPSE_MS = 5000
_FOR_THE_GM = {GO: YES, STAKE: NO}  # a seat's buttons, while the GM acts for it


class PadRequests:
    """It lasts while a host keeps asking. The loop sets a bit in `stale` when a view may change."""

    def __init__(
        self, play: "Play", views: "Views", controls: "Controls", health: "Health"
    ) -> None:
        self._play, self._views, self._notices = play, views, play.notices
        self._controls, self._health, self._modes = controls, health, play.modes
        self.stale = 0
        self._rung = False
        self._changes: list[int] = []  # a count for each pad
        self._asked_ms = play.now.ms
        self.just_pressed = False  # so that its reply is made before any screen is drawn
        self._press: tuple = ()  # one that the loop has yet to take
        self._pressed = -1  # the mark of the last press, which a host may send twice

    def service(self, serial: "Serial") -> "PadRequests | None":
        """Ring once for a change. Returns None when the host has gone, and its phones with it."""
        if self._play.now.ms - self._asked_ms >= _LAPSE_MS:
            self._health.seat_phones(0)
            return None
        if self.stale and not self._rung:
            self._rung = bool(serial.write(b"\n" + BELL + b"\n"))
        return self

    def view(self, request: "Request") -> "Generator[None, None, dict]":
        phones = request.get("phones", list, [])
        self._health.seat_phones(sum(1 << pad for pad in range(PADS) if pad in phones))
        self._changes = self._changes or [request.mark] * PADS  # unlike those of an earlier boot
        return self._reply(request)

    def press(self, request: "Request") -> "Generator[None, None, dict]":
        """A whole tap or hold, so that no button can be left down."""
        pad, name = request.count("pad", PADS - 1), request.get("button", str)
        if name not in (BUTTON_NAMES[:YES] if pad else ("plus",) + BUTTON_NAMES[YES:]):
            raise BadInput("pad %d has no such button" % pad)
        if not self._changes:  # or the press that caused a restart would be taken again after it
            raise BadInput("ask for a view before pressing")
        press = pad, BUTTON_NAMES.index(name), request.get("hold", bool, False)
        menu, item = self._menu_on(pad), None
        if "item" in request.fields:
            if not menu:
                raise BadInput("that pad shows no list")
            item = request.count("item", len(menu.items) - 1)
        if request.mark != self._pressed:
            self._pressed, self._press = request.mark, press + (menu, item)
        return self._reply(request)

    def take_press(self) -> None:
        """The loop calls this where it takes the pins' presses, with as much stack to spare."""
        if not self._press:
            return
        pad, button, held, menu, item = self._press
        self._press, self.just_pressed, controls = (), True, self._controls
        if menu != self._menu_on(pad) or not controls.accepts(pad, button):
            return
        if item is not None:
            menu.index = item
        if controls.holds(pad, button) or not held:
            controls.press(pad, button, held)

    def _reply(self, request: "Request") -> "Generator[None, None, dict]":
        while self._press:
            yield
        for pad in range(PADS):
            self._changes[pad] += (self.stale | self._modes.stale) >> pad & 1
        self.stale, self._rung, self._asked_ms = 0, False, self._play.now.ms
        reply = {"changes": self._changes}
        if "pad" in request.fields:
            widgets.unshortened = True
            try:
                self._describe(request.count("pad", PADS - 1), reply)
            finally:
                widgets.unshortened = False
        return reply

    def _describe(self, pad: int, reply: "dict[str, Any]") -> None:
        game, session = self._modes.game, self._play.session
        mode, seat, view = self._views.bare_view(pad)
        lines, clocks, labels = [], [], ()
        for widget in view:
            painter, row, _, x = widget[:4]
            if not painter:
                clocks.append((row, x) + widget[8:])
            elif painter is paint.hints:
                labels = widget.content
            elif painter is paint.faces:
                reply["faces"] = (row,) + widget.content
            elif isinstance(widget.content, str) and widget.content:
                lines.append((row, x, widget.content, widget.rows, widget.invert))
        buttons = {}
        for label in labels + (mode.captions(seat) if mode else ()):
            hold = "hold " if label and label.startswith("hold ") else ""
            data = (label or "").encode()[len(hold) :]
            if data and data[0] <= len(BUTTON_NAMES):  # a button's icon is its number, plus 1
                button = data[0] - 1 if seat == pad else _FOR_THE_GM.get(data[0] - 1, data[0] - 1)
                buttons[hold + BUTTON_NAMES[button]] = data[1:].decode().strip()
            elif data:
                lines.append((8, len(lines), label, 1, False))
        dialogs = self._modes.dialogs
        if dialogs and (mode is game or not dialogs[-1].takes(pad)):
            buttons.clear()
        elif game and not dialogs and pad == GM:
            self._label_shared(buttons)
        reply.update(
            game=session and session.setup["game"],
            names=list(map(session.player, session.state.seats)) if session else [],
            paused=bool(session and session.paused),
            turn=game.turn() if game else 0,
            lit=widgets.LIT in view,
            clocks=clocks,
            lines=lines,
            notice=self._notices.texts[pad] or self._notices.texts[seat],
            faults=self._notices.faults if pad == GM else [],
            buttons=buttons,
            repeats=[BUTTON_NAMES[b] for b in (PLUS, UNDO) if self._controls.repeats(pad, b)],
            cue=self._play.sounds.last[pad],
        )
        menu = self._menu_on(pad)
        if menu:
            reply["menu"] = menu.labels(), menu.index

    def _menu_on(self, pad: int) -> "Any":
        return self._modes.dialogs[-1].menu_on(pad) if self._modes.dialogs else None

    def _label_shared(self, buttons: dict) -> None:
        """As `Controls` acts on them."""
        session, acting_for = self._play.session, self._modes.acting_for
        assert session
        stop = "pause" if session.state.pausable() else "menu"
        buttons["pause"] = "resume" if session.paused else stop
        undo = "undo: yes" if self._notices.asked(GM) == "undo" else "undo"
        buttons["undo"] = "leave the seat" if acting_for else undo if session.last_action() else ""
        if self._controls.holds(GM, UNDO):
            buttons["hold undo"] = "act for a seat with no pad"
        if session.paused and not acting_for:
            buttons["plus"] = "menu"
