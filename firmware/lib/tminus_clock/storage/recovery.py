"""Turns a stored or uploaded log back into a game."""

import os

from tminus_rules import GAMES, BadInput, game_module
from tminus_rules.session import Session

from . import catalogue, files, snapshots
from .journal import SNAPSHOT_RECORDS, UNDO_RECORDS, Journal, leave_in_log
from .reader import Reader, read_header
from .store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def recover(store: Store, game_id: int) -> Journal:
    """The game as it was last saved. If it is damaged, its sound part goes on as a new game."""
    path = store.log_path(game_id)
    folded = files.size_of(path)
    if folded < 0:
        raise BadInput("there is no game %s" % game_id)
    try:
        tail = store.unfolded(game_id)
        with open(path, "rb") as file:

            def read(offset: int, count: int) -> bytes:
                store.keep_alive()
                try:
                    file.seek(offset)
                    data = file.read(count)
                except OSError:  # a broken block ends the log, as a broken record does
                    return b""
                return data + tail[max(0, offset - folded) :][: count - len(data)]

            reader, session, effort = _replay(store, read, folded + len(tail), game_id, file)
            if reader.damage:
                return _salvage(store, game_id, reader, session)
    except (BadInput, OSError) as error:
        raise BadInput("game %d cannot be opened: %s" % (game_id, error)) from None
    journal = Journal(store, game_id, session, reader.end)
    journal.unfolded += tail
    journal.since_snapshot = effort
    return journal


def finish_upload(store: Store) -> int:
    """Play the whole upload through the rules, and only then give it a number."""
    path = store.upload_path
    size = files.size_of(path)
    if size < 0:
        raise BadInput("no upload has begun")

    def read(offset: int, count: int) -> bytes:
        return files.read(path, offset, count)

    try:
        game = read_header(read)[0]["game"]
        for module in ("state", "options") if game in GAMES else ():
            game_module(game, module)  # here, where the stack has room
        reader, session, _ = _replay(store, read, size, 0, None)
        if reader.damage:
            raise BadInput(reader.damage)
        game_id = _admit(store, path, reader, session)
    except (BadInput, OSError) as error:
        files.remove(path)
        raise BadInput("the log was not stored: %s" % error) from None
    catalogue.mark_downloaded(store, game_id, size)
    return game_id


def _replay(
    store: Store, read: "Callable[[int, int], bytes]", size: int, game_id: int, log: object
) -> "tuple[Reader, Session, int]":
    """The reader at the end of the sound records, the game there, and the effort it took."""
    count = -1
    damage = None
    while True:
        reader = Reader(read, size)
        found = snapshots.load(store, game_id, reader.setup, log) if log else None
        session, reader.end = found or (Session(reader.setup), reader.end)
        effort = 0
        for _, action in reader.play(session, count):
            effort += UNDO_RECORDS if action and action[0] == "undo" else 1
            leave_in_log(session, action, reader.end)
            store.keep_alive()
            if not effort % 64:
                store.collect()
        if damage or not reader.spoilt:
            reader.damage = damage or reader.damage
            return reader, session, effort
        count, damage = reader.end.count, reader.damage


def _salvage(store: Store, game_id: int, reader: Reader, session: Session) -> Journal:
    """Copy the sound records. The damaged file is never written to again."""
    catalogue.change_entry(store, game_id, damaged=True)
    path = store.log_path(0)
    size = reader.end.size
    try:
        with open(path, "wb") as copy:
            for offset in range(0, size, 1024):
                copy.write(reader.read(offset, min(1024, size - offset)))
        new_id = _admit(store, path, reader, session)
    except OSError:
        files.remove(path)
        raise BadInput("it is damaged, and there is no room for a copy: delete a game") from None
    journal = Journal(store, new_id, session, reader.end)
    news = "Game %d is damaged. Its first %d records go on as game %d"
    journal.warning = news % (game_id, reader.end.count, new_id)
    return journal


def _admit(store: Store, path: str, reader: Reader, session: Session) -> int:
    """Make a sound log one of the games, with a snapshot so that it opens quickly."""
    game_id = catalogue.take_number(store)
    os.rename(path, store.log_path(game_id))
    catalogue.update_entry(store, game_id, session)
    if reader.end.count >= SNAPSHOT_RECORDS[0]:
        for _ in snapshots.writer(store, game_id, session, reader.end):
            store.keep_alive()
    store.space_changed()
    return game_id
