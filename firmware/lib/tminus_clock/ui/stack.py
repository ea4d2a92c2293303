"""What has the pads: the open game, and the stack of dialogs that lies over it."""

from tminus_board.pins import GM, GO, PADS, PLUS, UNDO

from .. import NEVER_MS, Now
from .mode import Dialog, Game, Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..memory import Memory

STRAY_MS = 500
_ALL_PADS = (1 << PADS) - 1


class ModeStack:
    """When it is empty, the loop brings back the game that was put away, or else the first menu."""

    def __init__(self, now: Now, memory: "Memory") -> None:
        self._now, self._memory = now, memory
        self.game: Game | None = None
        self.put_away = 0  # the number of the game that a restart has closed for the time being
        self.dialogs: list[Dialog] = []
        self.jobs: list[Callable[[], object]] = []
        self.acting_for = GM  # the seat whose screen and buttons the GM's pad has taken on
        self.stale = _ALL_PADS  # a bit for each pad that must be drawn again
        self.last_pad, self.last_button = GM, -1  # of the last press. That pad is drawn first
        self.screenless = 0  # a bit for each seat that has pressed a button, but has no screen
        self.asleep = False  # the screens are dark, and a press only wakes them
        self.unseen_ms = 0  # presses before this time were made without sight of the mode on top
        self._echo_ms = 0  # until this time, the last press again is a second tap
        self._due_ms: int | None = None
        self._guards: list[tuple] = [(0, ())] * PADS  # until when, and which buttons

    def top(self) -> "Mode | None":
        return self.dialogs[-1] if self.dialogs else self.game

    def can_go_back(self) -> bool:
        """Whether anything lies beneath the dialog on top."""
        return bool(self.game or self.put_away) or len(self.dialogs) > 1

    def open(self, dialog: "Dialog") -> None:
        dialog.modes = self
        self.dialogs.append(dialog)
        self._memory.hold(True)
        self._changed_hands(dialog)

    def close(self) -> None:
        """Close the dialog on top."""
        if self.dialogs:
            self._changed_hands(self.dialogs[-1])
            self.dialogs.pop().closed()
        if not self.dialogs:
            self._memory.hold(False)
        self.refresh()

    def close_all(self) -> None:
        self.close()
        while self.dialogs:
            self.close()

    def act_for(self, seat: int) -> None:
        self.acting_for = seat
        self.close_all()

    def soon(self, job: "Callable[[], object]") -> None:
        """Do this after the press, where the stack has room, and show a BadInput that it raises."""
        self.jobs.append(job)

    def refresh(self) -> None:
        """Something has changed: draw every screen again, and ask when the next change is due."""
        self._due_ms = None
        self.stale = _ALL_PADS

    def redraw(self, pad: int) -> None:
        on_the_gms = pad == self.acting_for or self.screenless >> pad & 1
        self.stale |= 1 << pad | on_the_gms << GM

    def due_ms(self) -> int:
        """When the mode on top next changes by itself."""
        if self._due_ms is None:
            mode = self.top()
            self._due_ms = self._now.ms + max(1, mode.due_in_ms() if mode else NEVER_MS)
        return self._due_ms

    def hand_over(self) -> None:
        """The last press has changed what its button means, so ignore a second tap of it."""
        self._echo_ms = self._now.pressed_ms + STRAY_MS

    def is_meant(self, pad: int, button: int) -> bool:
        """Whether a press can be meant for the mode on top, and not for the one before it."""
        now_ms = self._now.ms
        if now_ms < self.unseen_ms or (pad and self.dialogs and self.is_stray(pad, button)):
            return False
        if pad != self.last_pad:
            self._echo_ms = 0
        # UNDO is meant to be pressed twice, and in a dialog the GM's + only moves on.
        harmless = pad == GM and (button == UNDO or (button == PLUS and bool(self.dialogs)))
        return now_ms >= self._echo_ms or button != self.last_button or harmless

    def guard(self, pad: int | None = None, buttons: tuple = (), length_ms: int = STRAY_MS) -> None:
        """For a moment, take presses for strays. By default: all buttons, on every pad."""
        guard = (self._now.ms + length_ms, buttons)
        if pad is None:
            self._guards = [guard] * PADS
        else:
            self._guards[pad] = guard

    def is_stray(self, pad: int, button: int) -> bool:
        until_ms, buttons = self._guards[pad]
        return self._now.ms < until_ms and (not buttons or button in buttons)

    def _changed_hands(self, dialog: "Dialog") -> None:
        self.hand_over()
        for seat in range(1, PADS):
            if dialog.takes(seat):  # two players may both have answered
                self.guard(seat, (GO,))
        self.refresh()
