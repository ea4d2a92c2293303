"""The buzzer's tunes, played a note at a time from the loop so that none ever blocks."""

from tminus_board.pins import GM, PADS

from .. import NEVER_MS, Now

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tminus_board.buzzer import Buzzer

    from ..settings import Settings

PITCH_HZ = (1047, 1319, 1568, 1760, 2093, 2349, 2637)  # by pad: a pentatonic scale, for a piezo

# Each note is its pitch, as a percentage of the pad's own or 0 for a rest, then its length in ms.
CUES = {
    "tap": (100, 20),
    "charge": (150, 40, 100, 70),
    "refusal": (25, 70, 0, 40, 25, 70),
    "start": (100, 70, 150, 70, 200, 120),
    "win": (100, 60, 125, 60, 150, 60, 200, 140),
    "fail": (100, 110, 84, 110, 71, 220),
    "low": (100, 120, 0, 80, 100, 120),
    "lower": (100, 80, 0, 60, 100, 80, 0, 60, 100, 80, 0, 60, 100, 80),
    "second": (100, 20),  # each of the last five: a tap to the ear, and a phone may say it
    "count": (150, 150),
    "out": (100, 200, 75, 350),
    "over": (200, 180, 150, 180, 125, 180, 100, 450),
    "dry": (100, 250, 75, 250, 50, 600),
    "dead": (50, 400, 0, 100, 50, 400, 0, 100, 37, 900),
    "alarm": (200, 130, 140, 130) * 6,
    "warning": (200, 60, 0, 60, 200, 60, 0, 60, 140, 160),
}


_GAP_MS = 120  # between one cue and the next


class Sounds:
    def __init__(self, now: Now, settings: "Settings", buzzer: "Buzzer") -> None:
        self._now, self._settings, self._buzzer = now, settings, buzzer
        self.last: list[tuple | None] = [None] * PADS  # for phones: each pad's cue, and when
        self._notes: list[int] = []  # Hz, ms, Hz, ms..., the one now sounding first
        self._ends_ms: int | None = None

    def sound(self, cue: str | tuple, pad: int = GM, after: bool = False) -> None:
        """Sound a cue at a pad's pitch: at once, or `after` whatever is sounding."""
        self._now.active_ms = self._now.ms
        self.last[pad] = self._now.ms, cue
        if self._settings.values["sound"]["on"]:
            self.play(cue, pad, after)

    def play(self, cue: str | tuple, pad: int, after: bool) -> None:
        """Even with the sound off. A cue is a name in CUES, or notes like theirs."""
        notes = list(CUES[cue] if isinstance(cue, str) else cue)
        for index in range(0, len(notes), 2):
            notes[index] = PITCH_HZ[pad] * notes[index] // 100
        if after and self._notes:
            self._notes += [0, _GAP_MS] + notes
            return
        self._notes = notes
        self._tone()
        self._ends_ms = None  # `service` sets it: the caller's time is a press's, already past

    def stop(self) -> None:
        self._notes = []
        self._tone()

    def service(self, now_ms: int) -> None:
        if self._notes and self._ends_ms is not None and now_ms >= self._ends_ms:
            del self._notes[:2]
            self._tone()
            self._ends_ms = None
        if self._notes and self._ends_ms is None:
            self._ends_ms = now_ms + self._notes[1]

    def due_in_ms(self, now_ms: int) -> int:
        if not self._notes:
            return NEVER_MS
        return 0 if self._ends_ms is None else max(0, self._ends_ms - now_ms)

    def _tone(self) -> None:
        if self._notes and self._notes[0]:
            self._buzzer.tone(self._notes[0])
        else:
            self._buzzer.off()
