"""The Saved tab's routes, which only the computer has."""

import asyncio
import io
import tempfile
import zipfile
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from aiohttp import web

from tminus.errors import Failure
from tminus.link import Connection, NoAnswer
from tminus.logs import download, logfile
from tminus.logs.games import Game, distinct
from tminus.report.club import render_games
from tminus.web import serving
from tminus.web.papers.messages import attachment, document, game_number, read_fields
from tminus.web.papers.worker import Worker
from tminus.web.serving import say
from tminus_clock.storage.records import MAX_LOG_BYTES


class SavedRoutes:
    """Work on many games is a job for each, so that others' typing is saved in between."""

    def __init__(self, worker: Worker) -> None:
        self._worker, self._client = worker, worker.client

    def routes(self) -> list[web.RouteDef]:
        game = r"{id:\d{1,8}}"
        return [
            web.get("/roster", self._roster),
            web.get("/report", self._report),
            web.post("/download", self._download_all),
            web.post(f"/download/{game}", self._download),
            web.post(f"/open/{game}", self._open),
            web.post(f"/delete/{game}", self._delete),
            web.post("/restore", self._restore),
        ]

    async def _roster(self, _: web.Request) -> web.Response:
        await self._worker.do(lambda: self._client.look("games"))
        names = await self._worker.do(self._client.saved.roster)
        return web.json_response(names, headers=serving.HEADERS)

    async def _report(self, request: web.Request) -> web.Response:
        """One page for the games that are ticked or, if none is, for them all."""
        ticked = sorted(map(game_number, request.query.getall("game", [])))

        def read(game_id: int, connection: Connection) -> Game:
            log = self._client.history_of(connection, game_id).log
            return Game(f"game {game_id}", replace(log, records=log.records[:]))

        games, unread = [], []
        for game_id in ticked or await self._ids():
            try:
                games.append(await self._worker.ask(partial(read, game_id)))
            except NoAnswer:
                raise
            except Failure as error:
                unread.append(f"game {game_id}: {error}")
        return document(await asyncio.to_thread(render_games, distinct(games), unread))

    async def _download(self, request: web.Request) -> web.Response:
        return attachment(*await self._fetch(int(request.match_info["id"])))

    async def _download_all(self, _: web.Request) -> web.Response:
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            for game_id in await self._ids():
                archive.writestr(*await self._fetch(game_id))
        return attachment(f"tminus-games-{date.today()}.zip", data.getvalue())

    async def _open(self, request: web.Request) -> web.Response:
        game_id = int(request.match_info["id"])

        def open_game(connection: Connection) -> None:
            size = connection.request("log_info", id=game_id)["size"]
            connection.request("log_open", id=game_id, patience_s=download.opening_patience_s(size))

        await self._worker.ask(open_game)
        return say(f"The GM's pad is offering game {game_id}.")

    async def _delete(self, request: web.Request) -> web.Response:
        """`size` is the one that the page showed, so that play since then is not lost unseen."""
        game_id, size = int(request.match_info["id"]), -1
        with suppress(ValueError):
            size = int((await read_fields(request)).get("size", ""))
        await self._worker.ask(lambda clock: clock.request("log_delete", id=game_id, size=size))
        return say(f"Game {game_id} is deleted.")

    async def _restore(self, request: web.Request) -> web.Response:
        data = await request.clone(client_max_size=MAX_LOG_BYTES + 1).read()
        name, warnings = request.query.get("name", "the file"), list[str]()
        log = await self._worker.do(lambda: logfile.from_bytes(data, name, warnings.append))
        game_id = await self._worker.ask(
            lambda connection: download.upload(connection, download.encode_for(connection, log))
        )
        if log.damage:
            warnings.append(f"It is damaged, so this is its sound part: {log.damage}")
        return say("\n".join([f"Restored {name} as game {game_id}, which is now open.", *warnings]))

    async def _ids(self) -> list[int]:
        return sorted(await self._worker.ask(lambda clock: clock.request("log_list")["ids"]))

    async def _fetch(self, game_id: int) -> tuple[str, bytes]:
        """A verified copy of a log, and its file's name."""

        def fetch(connection: Connection) -> tuple[str, bytes]:
            self._client.saved.doubt(game_id)
            with tempfile.TemporaryDirectory() as folder:
                game = download.stored_game(connection, game_id, is_open=False)
                path = download.download(connection, game, Path(folder)).path
                return path.name, path.read_bytes()

        return await self._worker.ask(fetch)
