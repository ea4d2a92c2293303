"""The Pico's flash as littlefs presents it: what is atomic, what takes room, and what erases.

A file's new contents count only once it is flushed or closed. This is a model of that behaviour,
for speed; `make torture` cuts the power under the real littlefs.
"""

import os
import posixpath
import time
from collections.abc import Callable
from pathlib import Path

from tminus.errors import Failure
from tminus.files import write_whole

from .errors import os_error

BLOCK_BYTES = 4096
INLINE_BYTES = 512  # a file no larger lives in its folder's own blocks
ERASE_US = 45_000
_PAGE_BYTES = 256
_PAGE_US = 400
_ENTRY_BYTES = 32  # a name and its tags, roughly


class Flash:
    def __init__(self, size_bytes: int = 1408 * 1024, folder: Path | str | None = None) -> None:
        self.size_bytes = size_bytes
        self.folder = None if folder is None else Path(folder)
        self.files: dict[str, bytes] = {}  # by absolute path; a test may change it directly
        self.writes = 0  # commits of any kind
        self.erases = 0
        self.waited_s = 0.0  # of real time, on the disk that holds `folder`
        self.trouble: str | None = None  # why the latest change did not reach `folder`
        # Set by the Pico that it is in: passes time with IRQs off, and cuts the power.
        self.stall: Callable[[int], None] = lambda time_us: None
        self.cut_power: Callable[[], None] = lambda: None
        self._folders = {"/"}
        self._logged: dict[str, int] = {}  # bytes used in each folder's current block
        self._cut_at = 0
        if self.folder:
            self._load(self.folder)

    def cut_at_write(self, count: int) -> None:
        """Cut the power during the `count`th write from now, which is lost. 1 is the next."""
        self._cut_at = self.writes + count

    def folders(self) -> set[str]:
        for path in self.files:
            while (path := path[: path.rindex("/")] or "/") not in self._folders:
                self._folders.add(path)
        return self._folders

    def children(self, folder: str) -> list[str]:
        paths = (*self.files, *self.folders())
        return sorted(path for path in paths if path != "/" and posixpath.dirname(path) == folder)

    def free_blocks(self) -> int:
        used = 2 * len(self.folders())
        inline = 0
        for data in self.files.values():
            used += _blocks(len(data))
            inline += _ENTRY_BYTES + (len(data) if len(data) <= INLINE_BYTES else 0)
        used += 2 * (inline // (BLOCK_BYTES // 2))  # a folder splits when half a block is live
        return max(0, self.size_bytes // BLOCK_BYTES - used)

    def commit(self, path: str, data: bytes, unchanged_bytes: int = 0) -> None:
        """Replace a file. Blocks from the first changed one on are copied to fresh ones."""
        fresh = 0
        if len(data) > INLINE_BYTES:
            kept = unchanged_bytes // BLOCK_BYTES
            fresh = max(1, _blocks(len(data)) - kept)
            if fresh > self.free_blocks():
                raise os_error("ENOSPC")
            for _ in range(fresh):
                self._erase()
            self.stall((len(data) - kept * BLOCK_BYTES) // _PAGE_BYTES * _PAGE_US)
        self._log(path, 0 if fresh else len(data))
        self._mirror(lambda place: write_whole(place, data), path)
        self.files[path] = data

    def make_folder(self, path: str) -> None:
        if self.free_blocks() < 2:
            raise os_error("ENOSPC")
        self._erase()
        self._log(path, 0)
        self._mirror(lambda place: place.mkdir(parents=True, exist_ok=True), path)
        self._folders.add(path)

    def remove(self, path: str) -> None:
        self._log(path, 0)
        if path in self.files:
            self._mirror(lambda place: place.unlink(missing_ok=True), path)
            del self.files[path]
        else:
            self._mirror(Path.rmdir, path)
            self._folders.remove(path)

    def rename(self, old: str, new: str) -> None:
        self._log(new, 0)
        self._mirror(os.replace, old, new)
        for path in [path for path in self.files if _within(path, old)]:
            self.files[new + path[len(old) :]] = self.files.pop(path)
        self._folders = {
            new + path[len(old) :] if _within(path, old) else path for path in self._folders
        }

    def _log(self, path: str, inline_bytes: int) -> None:
        """Add a commit to the folder's block, which is compacted into its twin when full."""
        self.writes += 1
        if self.writes == self._cut_at:
            self.cut_power()
        folder = posixpath.dirname(path)
        pages = -(-(inline_bytes + _ENTRY_BYTES) // _PAGE_BYTES)
        logged = self._logged.get(folder, 0) + pages * _PAGE_BYTES
        if logged > BLOCK_BYTES:
            self._erase()
            logged = (pages + 1) * _PAGE_BYTES
        self.stall(pages * _PAGE_US)
        self._logged[folder] = logged

    def _erase(self) -> None:
        self.erases += 1
        self.stall(ERASE_US)

    def _mirror(self, change: Callable[..., object], *paths: str) -> None:
        if self.folder:
            started_s = time.monotonic()
            try:
                change(*(self.folder / path[1:] for path in paths))
            except (Failure, OSError) as error:
                self.trouble = str(error)
                raise os_error("ENOSPC") from error  # the firmware keeps its records, and retries
            finally:
                self.waited_s += time.monotonic() - started_s
            self.trouble = None

    def _load(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for place in folder.rglob("*"):
                path = "/" + place.relative_to(folder).as_posix()
                if "/." in path:
                    continue  # the host's own files, and any write that it was killed in
                if place.is_dir():
                    self._folders.add(path)
                elif place.is_file() and place.stat().st_size <= self.size_bytes:
                    self.files[path] = place.read_bytes()
        except OSError as error:
            raise Failure(f"cannot use {error.filename}: {error.strerror}") from error


def _blocks(size_bytes: int) -> int:
    return 0 if size_bytes <= INLINE_BYTES else -(-size_bytes // BLOCK_BYTES)


def _within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder + "/")
