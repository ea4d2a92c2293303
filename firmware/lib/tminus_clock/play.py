"""The open game. Every action comes through `record`: rules, then sound, journal and screens."""

from tminus_board.pins import GM

from .dice import Dice
from .display import widgets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tminus_rules.session import Session

    from . import Now
    from .storage.journal import Journal
    from .ui.notices import Notices
    from .ui.sounds import Sounds
    from .ui.stack import ModeStack

_MOST_WIDTHS = 16


class Play:
    def __init__(
        self, now: "Now", modes: "ModeStack", notices: "Notices", sounds: "Sounds"
    ) -> None:
        self.now, self.modes, self.notices, self.sounds = now, modes, notices, sounds
        self.journal: Journal | None = None
        self.session: Session | None = None
        self.dice = Dice("")
        self._names: dict[int, list[str]] = {}  # the players', by the width that they fit

    def open(self, journal: "Journal", seed: str) -> None:
        self.journal, self.session, self.dice.seed = journal, journal.session, seed
        self.now.active_ms = self.now.ms

    def close(self) -> None:
        """Save the game, and clear the screens of it and of every dialog."""
        self.pause()
        if self.journal:
            self.journal.flush()
        self.journal = self.session = self.modes.game = None
        self._names.clear()
        self.modes.act_for(GM)
        self.notices.clear_all()
        self.sounds.stop()

    def running(self) -> bool:
        return bool(self.session and self.session.running())

    def advance(self, to_ms: int) -> None:
        """Bring the game up to a time, stopping at each instant at which something happens."""
        now, modes = self.now, self.modes
        while now.ms < to_ms:
            due_ms = modes.due_ms()
            step_ms = min(to_ms, due_ms) - now.ms
            now.ms += step_ms
            if self.session is not None:
                self.session.wait(step_ms)
            if now.ms == due_ms:
                mode = modes.top()
                if mode:
                    mode.changed(None)
                modes.refresh()

    def act(self, pad: int, action: tuple, cue: str | tuple | None = "tap") -> bool:
        """Take an action for a pad, with a sound at its pitch, or show the pad why not."""
        why = self.record(action, cue, pad)
        if why:
            self.notices.refuse(pad, why)
        return not why

    def record(self, action: tuple, cue: str | tuple | None = None, pad: int = GM) -> str | None:
        """Take an action, or return why not."""
        session, journal = self.session, self.journal
        if session is None or journal is None or self.modes.game is None:
            return "No game is open"
        verb = action[0]
        why = (None if verb in ("pause", "resume") else journal.refusal()) or session.act(action)
        if why:
            return why
        if verb in ("pause", "undo"):
            self.sounds.stop()
        if cue:
            self.sounds.sound(cue, pad)
        journal.record(action)
        if verb not in ("name", "pause"):
            self._note_date(session, journal)
            self.notices.withdraw()
        if verb == "undo":
            for unnaming in session.unnamings():
                session.act(unnaming)
                journal.record(unnaming)
        self.show(action)
        return None

    def show(self, action: tuple) -> None:
        """Bring the pads up to an action that the session has just taken."""
        if action[0] == "name":
            self._names.clear()
        if self.modes.game is not None:
            self.modes.game.changed(action)
        self.modes.refresh()

    def pause(self) -> None:
        """Pause the game, if it is at a point where it can be."""
        self.record(("pause",))

    def name(self, seat: int, width: int = 128) -> str:
        """A player's name, in at most this many pixels, and unlike the others' in as many."""
        session = self.session
        assert session
        if widgets.unshortened:
            return session.player(seat)
        if width not in self._names:
            if len(self._names) >= _MOST_WIDTHS:
                self._names.clear()
            names = list(map(session.player, session.state.seats))
            self._names[width] = widgets.fit_apart(names, width)
        return self._names[width][seat - 1]

    def _note_date(self, session: "Session", journal: "Journal") -> None:
        """A day goes into the log with the first play on it, not when a host merely looks in."""
        date = self.now.date
        if date and date[:10] != session.date[:10]:
            session.act(("date", date))
            journal.record(("date", date))
