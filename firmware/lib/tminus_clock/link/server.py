"""Turns a request's line into its reply's line. It is loaded only while a host is talking.

A request is served by the function of its name in one of the modules below, which is handed a
`Request` and returns the reply's fields. It refuses by raising BadInput.
"""

import json

from tminus_rules import BadInput
from tminus_rules.options import show

from ..lazy import borrow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..clock import Clock

# In groups, so that watching a game or downloading one loads no more than it needs.
_GROUPS = (
    ("queries", "hello status crashes selftest_report"),
    ("logs", "log_list log_info log_read log_crc log_mark"),
    ("configure", "settings_get settings_part settings_put"),
    ("orders", "name start log_open log_delete upload_part upload_finish selftest bootloader"),
)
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
        link_format, fields, data = found
        try:
            if link_format != frames.FORMAT:
                raise BadInput(
                    "it speaks link format %d, not format %d. Run `tminus flash` to update it."
                    % (frames.FORMAT, link_format)
                )
            reply = self._serve(Request(self._clock, fields, data, self._kept))
        except BadInput as error:
            reply = {"error": str(error)}
        except OSError as error:
            full = error.errno == _ENOSPC
            reply = {"error": "its flash is full" if full else "its flash failed: %s" % error}
        except MemoryError:
            reply = {"error": "it has too little memory for that"}
        number = fields.get("n")
        reply["n"] = number if isinstance(number, int) else None
        data = reply.pop("data", b"")
        self._last = (line, frames.pack(frames.REPLY, json.dumps(reply), data))
        return self._last[1]

    def sent(self) -> None:
        """The last reply has gone out."""
        afterwards = self._kept.pop("after_reply", None)
        if afterwards:
            afterwards()

    def _serve(self, request: Request) -> dict:
        name = request.get("do", str)
        for group, names in _GROUPS:
            if name in names.split():
                if group not in self._modules:
                    self._modules[group] = borrow("tminus_clock.link." + group)
                return getattr(self._modules[group], name)(request) or {}
        raise BadInput("it does not know the request %s. Run `tminus flash`." % show(name))
