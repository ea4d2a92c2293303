"""The routes to pages of their own: a game's report, and what is printed for the table."""

from aiohttp import web

from tminus.config import reading
from tminus.link import Connection
from tminus.logs.history import History
from tminus.report import page
from tminus.web.papers import views
from tminus.web.papers.messages import document, game_number
from tminus.web.papers.sheets import Forbidden
from tminus.web.papers.worker import Worker
from tminus_rules import BadInput


class Documents:
    """As one seat may see them. A phone has only the open game's."""

    def __init__(self, worker: Worker, seat: int | None) -> None:
        self._worker, self._client, self._seat = worker, worker.client, seat

    def routes(self) -> list[web.RouteDef]:
        prints = "handout" if self._seat else "|".join(views.PRINTS)
        return [
            web.get(r"/report/{id:\d{1,8}}", self._report),
            web.get(f"/{{what:{prints}}}/{{game}}", self._print),
        ]

    async def _report(self, request: web.Request) -> web.Response:
        private = request.query.get("private") == "yes"
        if private and self._seat:
            raise Forbidden("only the GM may read the private notes")

        def render(connection: Connection) -> str:
            history = self._history(connection, int(request.match_info["id"]))
            return page.render(history.log, private=private)

        return document(await self._worker.ask(render))

    async def _print(self, request: web.Request) -> web.Response:
        """With the rules of the saved game that `game=7` names, or else of the next new game."""
        what, game = request.match_info["what"], request.match_info["game"]
        number = request.query.get("game", "")
        if what not in views.prints_of(game):
            raise web.HTTPNotFound

        def for_saved_game(connection: Connection) -> str:
            history = self._history(connection, game_number(number))
            setup = history.log.setup
            if setup["game"] != game:
                raise BadInput(f"game {number} is a game of another kind")
            which = ", ".join(filter(None, [f"game {number}", history.title]))
            return views.printed(what, game, setup["options"], setup["players"], f"For {which}.")

        def for_next_game() -> str:
            self._client.changed()
            self._client.look("print")
            if settings := self._client.settings:
                return views.printed(what, game, settings[game], None, "For the next new game.")
            standard = reading.check({})[game]
            return views.printed(what, game, standard, None, "For the standard rules.")

        worker = self._worker
        return document(await (worker.ask(for_saved_game) if number else worker.do(for_next_game)))

    def _history(self, connection: Connection, game_id: int) -> History:
        if self._seat is not None and connection.request("status")["id"] != game_id:
            raise Forbidden("a phone can read only the game that is open")
        return self._client.history_of(connection, game_id)
