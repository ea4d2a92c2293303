"""What is laid over a screen for a while: news, a refusal, a question, or the clock's faults."""

from tminus_board.pins import GM, PADS

from .. import NEVER_MS, Now
from .sounds import Sounds
from .stack import ModeStack

NOTICE_MS = 2500
ASK_MS = 6000
_NO_QUESTION = (None, None, 0)


class Notices:
    def __init__(self, now: Now, modes: ModeStack, sounds: Sounds) -> None:
        self._now, self._modes, self._sounds = now, modes, sounds
        self.texts: list[str | None] = [None] * PADS
        self.faults: list[str] = []
        self._ends_ms = [0] * PADS
        self._question: tuple = _NO_QUESTION  # the pad, what it was asked, and until when

    def tell(self, pad: int, text: str, length_ms: int = NOTICE_MS) -> None:
        """Lay a notice over the pad's screen. No text takes down the one that is there."""
        self.texts[pad] = text or None
        self._ends_ms[pad] = self._now.ms + length_ms
        self._modes.redraw(pad)

    def refuse(self, pad: int, why: str) -> None:
        self._sounds.sound("refusal", pad)
        self.tell(pad, why)

    def show_faults(self, faults: list[str]) -> None:
        """Put the present faults on the GM's screen, and sound if one of them is new."""
        if [fault for fault in faults if fault not in self.faults]:
            self._sounds.sound("warning", GM, after=True)
        self.faults = faults

    def clear_all(self) -> None:
        self.texts, self._question = [None] * PADS, _NO_QUESTION

    def expire(self, now_ms: int) -> int:
        """Take down what has had its time, and return how long until there is more to do."""
        soonest_ms = NEVER_MS
        for pad in range(PADS):
            if self.texts[pad] is not None:
                left_ms = self._ends_ms[pad] - now_ms
                if left_ms <= 0:
                    self.tell(pad, "")
                soonest_ms = min(soonest_ms, left_ms)
        return soonest_ms

    def ask(self, pad: int, question: object, text: str = "") -> None:
        """Open a question, until the pad's next press is over, an action is taken, or 6 s pass."""
        self.withdraw()
        self._question = (pad, question, self._now.ms + ASK_MS)
        self.tell(pad, text, ASK_MS)
        self.texts[pad] = text  # even with no text, its end redraws the pad
        self._sounds.sound("tap", pad)

    def asked(self, pad: int) -> object:
        """The question that is open on the pad, or None."""
        whom, question, until_ms = self._question
        return question if whom == pad and self._now.ms < until_ms else None

    def confirmed(self, pad: int, question: object, text: str) -> bool:
        """Whether this is the second press for the question. The first one asks it."""
        if self.asked(pad) == question:
            return True
        self.ask(pad, question, text)
        self._modes.hand_over()
        return False

    def withdraw(self) -> None:
        """What the question was about has changed."""
        pad, _, until_ms = self._question
        if self._now.ms < until_ms:
            self.tell(pad, "")
            self._question = _NO_QUESTION

    def after_press(self, pad: int) -> None:
        """A press answers the pad's question, unless it was the one that asked it."""
        whom, _, until_ms = self._question
        if whom == pad and until_ms < self._now.ms + ASK_MS:
            self._question = _NO_QUESTION
