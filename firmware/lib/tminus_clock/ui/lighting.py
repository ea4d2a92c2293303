"""Sets the screens' brightness, and spares the screens and the battery when nobody presses."""

from tminus_board.pins import GM, PADS

from .stack import STRAY_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tminus_board.displays import Displays

    from .. import Now
    from ..settings import Settings
    from .stack import ModeStack

CONTRASTS = (8, 40, 96, 176, 255)  # by the brightness setting, from 1
SLEEP_AFTER_MS = 20 * 60_000  # or when the screens dim, if that is later
FLAT_SHOWN_MS = 30_000  # the same, with flat cells
_DIM_CONTRAST = 1
_SHIFT_EVERY_MS = 60_000  # a still picture burns in
_NO_PAD = -1


class Lighting:
    def __init__(
        self, now: "Now", settings: "Settings", modes: "ModeStack", displays: "Displays"
    ) -> None:
        self._now, self._settings, self._modes, self._displays = now, settings, modes, displays
        self._looks = -1  # all that the screens were last set by, as one number
        self.service(0, False, False)

    def service(self, now_ms: int, flat: bool, has_host: bool) -> None:
        display, game = self._settings.values["display"], self._modes.game
        idle_ms, dim_ms = now_ms - self._now.active_ms, display["dim_after_s"] * 1000
        running = bool(game and game.session.running())
        sleep_ms = FLAT_SHOWN_MS if flat else max(SLEEP_AFTER_MS, dim_ms)
        self._sleep(idle_ms >= sleep_ms and not (running or has_host), now_ms)
        turn = game.turn() if game and running and idle_ms >= dim_ms else 0
        self._light(display["brightness"], (idle_ms - dim_ms) // _SHIFT_EVERY_MS, turn)

    def _sleep(self, asleep: bool, now_ms: int) -> None:
        modes = self._modes
        if asleep != modes.asleep:
            modes.asleep, modes.unseen_ms = asleep, now_ms + STRAY_MS
            self._displays.sleep(asleep)
            modes.refresh()

    def _light(self, brightness: int, shifts: int, turn: int) -> None:
        """`shifts` is negative until the screens dim. The screen of the seat on turn never does."""
        looks = (brightness * PADS + turn) * 3 + (2 if shifts < 0 else shifts % 2)
        if looks != self._looks:
            self._looks, displays = looks, self._displays
            spared = _NO_PAD if not turn else turn if displays.present(turn) else GM
            for pad in range(PADS):
                bright = shifts < 0 or pad == spared
                contrast = CONTRASTS[brightness - 1] if bright else _DIM_CONTRAST
                displays.style(pad, contrast, max(0, shifts) % 2)
