"""The clock's folder in flash, as far as play needs it. One game at a time is open."""

import os
import struct

from tminus_rules import BadInput

from . import files
from .journal import FOLD_BYTES, Journal

WARNING_BYTES = 128 * 1024  # four full games before the flash is full
SMALL_FLASH_BYTES = 1024 * 1024  # a Pico W, whose firmware leaves so little that it warns at half
RESERVE_BYTES = 48 * 1024  # no game starts or is uploaded below this, so that one can finish
COUNTED_TWICE = 2 * 22  # by `statvfs`: two blocks of each folder, the firmware's and these
MAX_TAIL_BYTES = 512

PREPARED_PATH = "%s/%s.prepared"  # from the root and a game's name
FULL = "Flash is full: delete a saved game first"


class Store:
    def __init__(self, root: str = "/tminus") -> None:
        self.root = root
        self.settings_path = root + "/settings"
        self.upload_path = root + "/upload"
        self.live: Journal | None = None
        # Called between files and records, since to start or replay a game can take seconds.
        self.keep_alive = lambda: None
        # Called as a game that is being read grows, or its garbage would scatter it over the heap.
        self.collect = lambda: 0
        self._space: tuple[int, int] | None = None
        # Tails have a folder to themselves, as each erase copies all of a folder's small files.
        for folder in (root, root + "/games", root + "/live"):
            try:
                os.mkdir(folder)
            except OSError:
                pass

    def read_settings(self) -> dict | None:
        """The settings as they were written, or None. BadInput if they are damaged."""
        return files.read_sealed(self.settings_path, dict)

    def write_settings(self, settings: dict) -> None:
        from .pieces import write_in_steps

        try:
            for _ in write_in_steps(self.settings_path, settings):
                pass
        except OSError:
            raise BadInput(FULL) from None

    def ids(self) -> list[int]:
        """The games' numbers, newest first."""
        names = files.names_in(self.root + "/games")
        found = [files.number_in(name) for name in names if name.endswith(".tmlog")]
        return sorted(filter(None, found), reverse=True)

    def make_way(self) -> None:
        """Save the open game, so that another may take its place, or raise BadInput."""
        if self.live:
            self.live.flush()
            if self.live.full and len(self.live.unfolded) >= FOLD_BYTES[1]:
                raise BadInput(FULL)

    def free_bytes(self) -> int:
        return self._measure()[0]

    def nearly_full(self) -> bool:
        free_bytes, all_bytes = self._measure()
        return free_bytes < (WARNING_BYTES // 2 if all_bytes < SMALL_FLASH_BYTES else WARNING_BYTES)

    def space_changed(self) -> None:
        self._space = None

    def size(self, game_id: int) -> int:
        """The length of a game's log. Its bytes up to there never change."""
        if self.live and self.live.id == game_id:
            self.live.mark_time()
            return self.live.end.size
        size = files.size_of(self.log_path(game_id))
        if size < 0:
            raise BadInput("there is no game %d" % game_id)
        return size + len(self.unfolded(game_id))

    def read(self, game_id: int, offset: int, count: int) -> bytes:
        """A part of a game's log, with the records that are not yet folded into its file."""
        path = self.log_path(game_id)
        try:
            data = files.read(path, offset, count)
        except OSError as error:
            raise BadInput("game %d cannot be read: %s" % (game_id, error)) from None
        if len(data) < count:
            start = max(0, offset - files.size_of(path))
            data += self.unfolded(game_id)[start : start + count - len(data)]
        return data

    def unfolded(self, game_id: int) -> bytes | bytearray:
        """The records that follow a game's log file."""
        if self.live and self.live.id == game_id:
            return self.live.unfolded
        if files.size_of(self.tail_path(game_id)) <= 0:
            return b""
        tail = files.read(self.tail_path(game_id), 0, MAX_TAIL_BYTES)
        offset, inverse = struct.unpack("<ii", (tail + bytes(8))[:8])
        path = self.log_path(game_id)
        folded = files.size_of(path) - offset
        if offset != ~inverse or offset < 0 or folded < 0:
            return tail[8:] or tail  # damage: the records' own checks say how much still fits
        if folded >= len(tail) - 8 or files.read(path, offset, folded) != tail[8 : 8 + folded]:
            return b""
        return tail[8 + folded :]

    def clear_restarts(self) -> None:
        files.remove(self.root + "/restarts")

    def read_note(self, name: str) -> list:
        """A note is a list that the clock can do without: a damaged one reads as empty."""
        try:
            return files.read_sealed(self.root + "/" + name, list) or []
        except BadInput:
            return []

    def write_note(self, name: str, values: list) -> None:
        self.keep_alive()
        try:
            files.replace(self.root + "/" + name, files.sealed(values))
        except OSError:
            pass

    def log_path(self, game_id: int) -> str:
        return "%s/games/%04d.tmlog" % (self.root, game_id)

    def snapshot_path(self, game_id: int) -> str:
        return "%s/games/%04d.snap" % (self.root, game_id)

    def tail_path(self, game_id: int) -> str:
        return "%s/live/%04d.tail" % (self.root, game_id)

    def _measure(self) -> tuple[int, int]:
        """Free and all bytes. This walks the whole file system, so the answer is kept."""
        if self._space is None:
            block_bytes, _, blocks, _, free = os.statvfs(self.root)[:5]
            if free > blocks:  # below zero, and wrapped
                free -= 1 << 32
            self._space = block_bytes * max(0, free + COUNTED_TWICE), block_bytes * blocks
        return self._space
