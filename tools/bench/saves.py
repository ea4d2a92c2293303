"""Saved games, as files to put in the Pico's flash and to read back from it."""

import tempfile
from pathlib import Path

from tminus import logfile
from tminus_clock.settings import read_settings, trim
from tminus_clock.storage import Store
from tminus_clock.storage.journal import SNAPSHOT_RECORDS
from tools.rig.t_minus import NAMES

_FOLDER = "tminus"


def saved_game(script: str) -> dict[str, bytes]:
    """A clock that last played this. Its snapshot is as stale as quiet play lets one become."""
    log = logfile.from_script(script)
    log.setup["names"] = NAMES[: log.setup["players"]]
    later = log.records[1 - SNAPSHOT_RECORDS[0] :]
    del log.records[len(log.records) - len(later) :]
    with tempfile.TemporaryDirectory() as folder:
        store = Store(folder)
        store.write_settings(trim(read_settings({"players": NAMES})))
        store.begin_upload()
        store.append_upload(logfile.encode(log))
        journal = store.open(store.finish_upload(lambda: None), lambda: None)
        for wait_ms, action in later:
            journal.session.wait(wait_ms)
            if action:
                journal.session.act(action)
                journal.record(action)
        journal.flush()
        Path(store.tail_path(journal.id)).touch()  # so that its folder is there, as after a boot
        paths = [path for path in Path(folder).rglob("*") if path.is_file()]
        return {
            f"{_FOLDER}/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths
        }


def last_log(files: dict[str, bytes]) -> logfile.Log:
    """The log of the game last played. RuntimeError if the firmware has crashed."""
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            if name.startswith(_FOLDER + "/"):
                path = Path(folder, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
        store = Store(str(Path(folder, _FOLDER)))
        if crashes := store.crashes():
            raise RuntimeError(f"the firmware crashed:\n{crashes[-1]}")
        game_id = store.ids()[0]
        return logfile.parse(store.read(game_id, 0, store.size(game_id)))
