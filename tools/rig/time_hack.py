"""Sets a clock on the table with a game of Time Hack on it, and loads its dice."""

import tempfile
from itertools import count
from pathlib import Path

from tminus import logfile
from tminus.sim import Flash
from tminus_board.pins import GM, YES
from tminus_clock.dice import Dice
from tminus_clock.storage import Store
from tools.rig import Rig


def saved_game(log: logfile.Log) -> dict[str, bytes]:
    """The files, by their paths on the Pico, of a clock that was last playing this game."""
    with tempfile.TemporaryDirectory() as folder:
        store = Store(folder)
        store.begin_upload()
        store.append_upload(logfile.encode(log))
        store.open(store.finish_upload(lambda: None), lambda: None).flush()
        files = [path for path in Path(folder).rglob("*") if path.is_file()]
        return {
            "/tminus/" + path.relative_to(folder).as_posix(): path.read_bytes() for path in files
        }


def playing(script: str, seed: str = "dice") -> Rig:
    """At the end of the script."""
    log = logfile.from_script(script)
    log.setup["seed"] = seed
    flash = Flash()
    flash.files.update(saved_game(log))
    rig = Rig(flash=flash)
    rig.press(GM, YES)
    return rig


def seed_for(*faces: int | tuple[int, int] | None) -> str:
    """A seed whose first dice are these: a d6's face, (face, sides), or None for anything."""
    wanted = [
        (index, *(face if isinstance(face, tuple) else (face, 6)))
        for index, face in enumerate(faces)
        if face
    ]
    return next(
        seed
        for seed in map(str, count())
        if all(Dice(seed).face(index, sides) == face for index, face, sides in wanted)
    )
