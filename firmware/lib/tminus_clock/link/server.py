"""Turns a request's line into its reply's line. It is loaded only while a host is talking.

A request is served by the function of its name in one of the modules below, which is handed a
`Request` and returns the reply's fields. It refuses by raising BadInput.
"""

import json

from tminus_board.pins import GM
from tminus_rules import BadInput
from tminus_rules.options import show

from ..lazy import borrow, forget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..clock import Clock

# In groups, so that watching a game or downloading one loads no more than it needs.
_GROUPS = {
    "queries": ("hello", "status", "crashes", "selftest_report"),
    "logs": ("log_list", "log_info", "log_read", "log_crc", "log_mark"),
    "configure": ("settings_get", "settings_part", "settings_put"),
    "orders": (
        "name",
        "start",
        "log_open",
        "log_delete",
        "upload_part",
        "upload_finish",
        "selftest",
        "bootloader",
    ),
}
_ENOSPC = 28


class Request:
    def __init__(self, clock: "Clock", fields: dict, data: bytes, kept: dict) -> None:
        self.clock = clock
        self.fields = fields
        self.data = data
        self.kept = kept  # what lasts from one request to the next, until the host goes

    def get(self, name: str, kind: type, default: object = None) -> "Any":
        """A field of that type. Without a default, the request must have it."""
        value = self.fields.get(name, default)
        if type(value) is not kind:
            raise BadInput("the request needs '%s', of type %s" % (name, kind.__name__))
        return value

    def count(self, name: str, highest: int) -> int:
        value = self.get(name, int)
        if not 0 <= value <= highest:
            raise BadInput("'%s' must be from 0 to %d" % (name, highest))
        return value

    def game_id(self) -> int:
        return self.count("id", 99_999_999)

    def make_room(self) -> None:
        """After a MemoryError, put the open game away until the reply has gone."""
        clock = self.clock
        if not clock.journal:
            raise MemoryError
        if clock.session and clock.session.running():
            raise BadInput("it has too little memory for that while clocks run. Press PAUSE first.")
        game_id = clock.journal.id
        clock.dialogs.clear()
        clock.close_game()
        clock.store.close()
        forget("tminus_clock.games")

        def offer_again() -> None:
            clock.dialogs.clear()
            clock.open_game(game_id)

        self.kept["after_reply"] = offer_again


class Server:
    def __init__(self, clock: "Clock") -> None:
        self._clock = clock
        self._frames = borrow("tminus_clock.link.frames")
        self._modules: dict = {}
        self._kept: dict = {}
        self._last = (b"", b"")

    def answer(self, line: bytes) -> bytes | None:
        """The reply, or None if the line is not a request: the clock says nothing unasked."""
        if line == self._last[0]:  # the host grew impatient, and asked again
            return self._last[1]
        frames = self._frames
        found = frames.unpack(frames.REQUEST, line)
        if found is None:
            return None
        self._last = (b"", b"")  # its memory may be needed
        link_format, fields, data = found
        try:
            if link_format != frames.FORMAT:
                raise BadInput(
                    "it speaks link format %d, not format %d. Run `tminus flash` to update it."
                    % (frames.FORMAT, link_format)
                )
            reply = self._pack(self._serve(Request(self._clock, fields, data, self._kept)), fields)
        except (BadInput, OSError, MemoryError, RuntimeError) as error:
            reply = self._pack({"error": _explain(error)}, fields)
        self._last = (line, reply)
        return reply

    def sent(self) -> None:
        """The last reply has gone out."""
        afterwards = self._kept.pop("after_reply", None)
        if afterwards:
            try:
                afterwards()
            except BadInput as error:  # there is no request left to refuse
                self._clock.refuse(GM, str(error))

    def _pack(self, reply: dict, asked: dict) -> bytes:
        number = asked.get("n")
        reply["n"] = number if isinstance(number, int) else None
        data = reply.pop("data", b"")
        return self._frames.pack(self._frames.REPLY, json.dumps(reply), data)

    def _serve(self, request: Request) -> dict:
        name = request.get("do", str)
        for group, names in _GROUPS.items():
            if name in names:
                if group not in self._modules:
                    self._modules[group] = borrow("tminus_clock.link." + group)
                return getattr(self._modules[group], name)(request) or {}
        raise BadInput("it does not know the request %s. Run `tminus flash`." % show(name))


def _explain(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "it has too little memory for that just now. Switching it off and on may help."
    if isinstance(error, OSError):
        return "its flash is full" if error.errno == _ENOSPC else "its flash failed: %s" % error
    if isinstance(error, RuntimeError):  # MicroPython's word for a full stack
        return "that is too involved for it: %s" % error
    return str(error)
