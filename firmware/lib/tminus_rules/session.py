"""A game in progress: one game's state, with what all games share: time, pause, undo and names."""

from . import REVISION, BadInput, description, game_module
from .state import BaseState

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

UNDO_DEPTH = 32
MAX_NAME = 40  # characters, in a player's name
_KEPT_CHOICES = 16


def make_setup(
    game: str,
    players: object,
    options: dict,
    names: list | None = None,
    seed: str = "",
    revision: object = REVISION,
) -> dict:
    """Check and complete all that a game starts from, or raise BadInput.

    Every option is written out, so a stored game keeps its rules whatever the defaults become.
    `seed` feeds the clock's dice.
    """
    from .options import read_text, whole_number

    revision = whole_number("revision", revision, 1, 9999)
    if revision > REVISION:
        raise BadInput("revision %d of the rules is from a later release: update first" % revision)
    rules = description(game)
    count = whole_number("players", players, *rules.players)
    return {
        "game": game,
        "players": count,
        "options": rules.read_options(options, count),
        "names": [read_text("a player's name", name, MAX_NAME) for name in (names or [])[:count]],
        "seed": seed,
        "revision": revision,
    }


def new_state(setup: dict) -> BaseState:
    state = game_module(setup["game"], "state").State(setup["players"], setup["options"])
    state.revision = setup["revision"]
    return state


class Session:
    """Takes the actions of its game, and these: pause, resume, undo, name, note, date and choose.

    Undo keeps no stack of states. It keeps the state as it was UNDO_DEPTH actions ago, and the
    trail of actions since, and plays the trail again without its last step.
    """

    def __init__(self, setup: dict) -> None:
        self.setup = setup
        self.description = description(setup["game"])
        self.state = new_state(setup)
        self.paused = False
        self.ran_ms = 0  # all the time that the clocks have run; undo never takes any back
        self.names: dict[str, str] = {}  # "moment 3": "The bar"
        # A clock leaves most names in its log, and keeps by `_key` the places to read them from.
        self.places: dict[int, int] = {}
        self.read_name: "Callable[[int], str]" = str
        self.date = ""
        self._choices: list[tuple] = []  # the newest `choose` actions, oldest first
        self.trail: list[list] = []  # [action, the time that has run after it]
        self._base = new_state(setup)
        # Steps that have left the trail. The base takes them later, so that no press waits for it.
        self._owed: list[list] = []

    def running(self) -> bool:
        return not self.paused and self.state.running()

    def wait(self, elapsed_ms: int) -> None:
        """Let real time pass."""
        if self._owed:
            self._update_base()
        if elapsed_ms > 0 and self.running():
            used_ms = self.state.run(elapsed_ms)
            self.ran_ms += used_ms
            self._credit(used_ms)

    def refusal(self, action: tuple) -> str | None:
        """Why the action cannot be taken now, or None."""
        verb = action[0]
        if verb == "pause":
            if self.paused:
                return "Already paused"
            return None if self.state.pausable() else "The clocks are not running"
        if verb == "resume":
            return None if self.paused else "Not paused"
        if verb == "undo":
            return None if self.trail else "Nothing to undo"
        if verb in ("name", "note"):
            from .names import why_not_name, why_not_note

            if verb == "note":
                return why_not_note(action[1:])
            longest = MAX_NAME if action[1] == "player" else self.description.max_name
            return why_not_name(self, longest, *action[1:])
        if verb == "date":
            return None
        if verb == "choose":
            values = action[2:]
            sound = isinstance(action[1], str) and 0 < len(values) <= 17
            if sound and all(isinstance(value, int) and abs(value) < 100_000 for value in values):
                return None
            return "A choice is a word, a number, and up to 16 small numbers"
        if self.paused and not self.state.allowed_while_paused(action):
            return "The game is paused"
        return self.state.refusal(action)

    def act(self, action: tuple) -> str | None:
        """Take the action. If it is refused, change nothing and return why."""
        why = self.refusal(action)
        if why:
            return why
        verb = action[0]
        if verb in ("pause", "resume"):
            self.paused = verb == "pause"
        elif verb == "undo":
            self._replay_trail(self._take_back())  # from here, since the rules go deep
            self.paused = self.state.pausable()
        elif verb == "name":
            self._name(*action[1:])
        elif verb == "date":
            self.date = action[1]
        elif verb == "choose":
            others = [choice for choice in self._choices if choice[:3] != action[:3]]
            self._choices = others[1 - _KEPT_CHOICES :] + [action]
        elif verb != "note":  # which only the log keeps, for the host to read
            self._take(action)
        return None

    def last_action(self) -> tuple | None:
        """What undo would take back."""
        return self.trail[-1][0] if self.trail else None

    def player(self, seat: int) -> str:
        return self._given_name(seat) or "Seat %d" % seat

    def player_names(self) -> list[str]:
        """Each seat's name as it is now, or "" for none."""
        return [self._given_name(seat) for seat in self.state.seats]

    def name_of(self, kind: str, number: int) -> str | None:
        if place := self.places and self.places.get(self._key(kind, number)):
            return self.read_name(place)
        return self.names.get("%s %d" % (kind, number)) if self.names else None

    def chosen(self, kind: str, number: int) -> tuple:
        """The values of the last ("choose", kind, number, ...), if there was one.

        That action keeps a pick or a vote that is not yet acted on. The rules never see it, and
        undo leaves it alone.
        """
        for choice in self._choices:
            if choice[1] == kind and choice[2] == number:
                return choice[3:]
        return ()

    def has(self, kind: str, number: int) -> bool:
        """Whether there is such a thing. `refusal` does not ask, as older logs name ahead."""
        if kind == "player":
            return 1 <= number <= self.setup["players"]
        return self.state.has(kind, number)

    def unnamings(self) -> list[tuple]:
        """After an undo: the actions that stop a later thing taking an undone one's name."""
        if not self.names and not self.places:
            return []
        from .names import named

        return [("name",) + thing + ("",) for thing in named(self) if not self.has(*thing)]

    def trace(self) -> dict:
        line = self.state.trace()
        if self.description.timed:
            line["running"] = self.running()
        return line

    def dump(self) -> dict:
        """All that `restore` needs beside the setup, undo included, as JSON values."""
        self._update_base()
        return {
            "base": self._base.dump(),
            "trail": [[list(action), ran_ms] for action, ran_ms in self.trail],
            "paused": self.paused,
            "ran_ms": self.ran_ms,
            "names": dict(self.names),
            "places": [list(self.places), list(self.places.values())],
            "date": self.date,
            "choices": list(map(list, self._choices)),
        }

    def restore(self, data: dict) -> None:
        self._base.restore(data["base"])
        self._owed.clear()
        self.trail = [[tuple(action), ran_ms] for action, ran_ms in data["trail"]]
        self.paused = data["paused"]
        self.ran_ms = data["ran_ms"]
        self.names = data["names"]
        self.places = dict(zip(*data["places"]))
        self.date = data["date"]
        self._choices = list(map(tuple, data["choices"]))
        self._replay_trail()

    def _given_name(self, seat: int) -> str:
        name = self.name_of("player", seat)
        if name is None:
            names = self.setup["names"]
            return names[seat - 1] if seat <= len(names) else ""
        return name

    def _take(self, action: tuple) -> None:
        self.state.apply(action)
        self.paused = self.paused and self.state.pausable()
        self.trail.append([action, 0])
        if len(self.trail) > UNDO_DEPTH:
            self._owed.append(self.trail.pop(0))

    def _update_base(self) -> None:
        while self._owed:
            action, ran_ms = self._owed.pop(0)
            self._base.apply(action)
            if ran_ms:
                self._base.run(ran_ms)

    def _take_back(self) -> int:
        """Drop the last step. Returns the time since then that must run again."""
        self._update_base()
        action, ran_ms = self.trail.pop()
        return ran_ms if self.state.undo_reruns_time(action) else 0

    def _credit(self, used_ms: int) -> None:
        """Add time that the state has just run to the last step that stands."""
        if self.trail:
            self.trail[-1][1] += used_ms
        else:
            self._base.run(used_ms)

    def _replay_trail(self, rerun_ms: int = 0) -> None:
        self.state.restore(self._base.dump())
        for action, ran_ms in self.trail:
            self.state.apply(action)
            if ran_ms:
                self.state.run(ran_ms)
        if rerun_ms:
            self._credit(self.state.run(rerun_ms))

    def _name(self, kind: str, number: int, text: str) -> None:
        key = "%s %d" % (kind, number)
        self.places.pop(self._key(kind, number), None)
        if text or kind == "player":  # whose name from the set-up must not come back
            self.names[key] = text
        else:
            self.names.pop(key, None)

    def _key(self, kind: str, number: int) -> int:
        kinds = self.description.named
        return number * len(kinds) + kinds.index(kind) if kind in kinds else 0

    def leave_name(self, kind: str, number: int, place: int) -> None:
        self._name(kind, number, "")
        self.places[self._key(kind, number)] = place
