"""Power-on, and the ways out of the loop: Ctrl-C, a crash and a hang."""

from .loop import Loop
from .memory import abandon
from .parts import Parts
from .settings import Settings
from .storage.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from tminus_board.board import Board

_EARLY_CRASH_MS = 10_000
_SPARE_BYTES = 1500  # set aside for a crash: enough to open a file
_LISTEN_MS = 3000


def run(make_board: "Callable[[dict], Board]") -> None:
    """Run the clock. It returns only to give a host the REPL."""
    spare = [bytearray(_SPARE_BYTES)]
    store = Store()
    board, settings = _wire_up(make_board, store)
    parts = None
    try:
        hung = board.watchdog.caused_reset
        if hung:
            _crashes().note_restart(store)
            _crashes().note_hang(store)  # now, in case it hangs again as the game opens
        board.watchdog.start()
        store.keep_alive = board.watchdog.feed
        parts = Parts(board, store, settings)
        loop = Loop(parts)

        def greet() -> None:
            from .greeting import carry_on, power_on

            note = board.restart_note()
            return carry_on(parts, loop, note) if note else power_on(parts, hung)

        parts.modes.soon(greet)
        loop.run()
    except KeyboardInterrupt as interrupt:
        if board.watchdog.interrupted():
            _recover(board, store, parts, interrupt, spare)
            return
        try:
            if parts:
                parts.play.close()
        finally:
            board.release()
    except Exception as error:
        _recover(board, store, parts, error, spare)


def _wire_up(make_board: "Callable[[dict], Board]", store: Store) -> "tuple[Board, Settings]":
    settings = Settings(store)
    settings.apply(settings.read())
    try:
        return make_board(settings.values), settings
    except (ValueError, KeyError, TypeError) as error:
        _crashes().note_error(store, error, _crashes().whereabouts(None))
    from .settings.defaults import default_settings

    settings.values.update(pins={}, display=default_settings()["display"])
    settings.warning = "The wiring in the settings does not work, so the usual one is used."
    return make_board(settings.values), settings


def _recover(
    board: "Board", store: Store, parts: Parts | None, error: BaseException, spare: list
) -> None:
    """Keep the game and the traceback, freeing memory for each in turn, and start afresh."""
    spare[0] = None
    board.buzzer.off()
    board.watchdog.feed()
    journal, early = None, True
    if parts:
        journal, early = parts.play.journal, parts.now.ms < _EARLY_CRASH_MS
        parts.modes.dialogs.clear()
        parts.modes.game = parts.play.journal = parts.play.session = None
        del parts.views, parts.link
    abandon()
    errors = [error]
    try:
        if journal:
            journal.flush()
    except Exception as second_error:
        errors.insert(0, second_error)
    try:
        crashes = _crashes()
        where = crashes.whereabouts(journal)
        journal = store.live = None
        crashes.note_restart(store)
        for each in errors:
            crashes.note_error(store, each, where)
    finally:
        if early and _host_interrupts(board):
            board.release()
        else:
            board.reset()


def _crashes() -> "Any":
    """It is loaded only when something has gone wrong."""
    from .storage import crashes

    return crashes


def _host_interrupts(board: "Board") -> bool:
    """Listen a while for Ctrl-C, so that firmware which crashes at once can still be replaced."""
    started, byte = board.ticks_ms(), bytearray(1)
    while board.ticks_diff(board.ticks_ms(), started) < _LISTEN_MS:
        board.watchdog.feed()
        if not board.serial.read_into(byte):
            while board.buttons.poll():  # a queued press would end each wait at once
                pass
            board.wait(100)
        elif byte[0] == 3:
            return True
    return False
