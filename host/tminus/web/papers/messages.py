"""The bodies of the papers' requests and replies."""

from typing import Any

from aiohttp import web

from tminus.web import serving
from tminus_rules import BadInput

_MOST_BYTES = 256 * 1024  # a settings file, or a note in any script, each with what it began as
_DOCUMENT = {
    **serving.HEADERS,
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:",
}


async def read_json(request: web.Request) -> Any:
    return await serving.read_json(request.clone(client_max_size=_MOST_BYTES))


async def read_fields(request: web.Request) -> dict[str, str]:
    fields = await read_json(request)
    if not (isinstance(fields, dict) and all(isinstance(text, str) for text in fields.values())):
        raise BadInput("the request is not a form's fields")
    return fields


def game_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9):
        raise BadInput("that is not a game's number")
    return int(text)


def document(text: str) -> web.Response:
    """A page of its own, to read or print."""
    return web.Response(text=text, content_type="text/html", headers=_DOCUMENT)


def attachment(name: str, data: bytes) -> web.Response:
    headers = {**serving.HEADERS, "Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=data, headers=headers)
