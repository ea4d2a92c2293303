"""A game of Time Hack. Beside the cards that `timeline` lists, its actions are:

("lifespan", age, *dice)                  a chosen age, or None and four d6
("begin",)  ("finish",)                   play opens; the story ends
("attempt", seat, target, *dice)          one die, or two if skilled
("retake", *dice)  ("glitch", d100, kind) kind: an entry in the group's table, or None
("jump", seat, event)                     ("anomaly", seat, kind), declared after a jump
("machine", seat, "yes" or "no")          ("dice", "clock" or "real")
("grant", seat, amount)  ("spend", ...)   XP, or the GM's anomalies if the seat is None
"""

from ..state import BaseState
from . import traveller
from .timeline import BIRTH, Timeline

HARDEST = 6
MAX_AMOUNT = 999

_CARDS = ("birth", "death", "background", "bestowal", "turning")
_OPENS_PLAY = ("begin", "attempt", "jump")


def succeeds(attempt: tuple) -> bool:
    return max(attempt[3:]) >= attempt[2]


def odds(target: int, skilled: bool) -> tuple[int, int]:
    """The throws that succeed, and all the throws."""
    count = 2 if skilled else 1
    return 6**count - (target - 1) ** count, 6**count


class State(BaseState):
    def __init__(self, players: int, options: dict) -> None:
        super().__init__(players, options)
        self.phase = "making"  # then "playing", then "over"
        self.timeline = Timeline()
        self.pawns = [BIRTH] * players
        self.machine = [True] * players
        self.jumped = [False] * players  # whether the GM may still declare an anomaly
        self.xp = [0] * players
        self.anomalies = 0
        self.real_dice = options["dice"] == "real"
        # The place in the clock's stream of dice. Undo winds it back, so no throw can be escaped.
        self.thrown = 0
        # The last attempt, and what has followed it.
        self.attempt: tuple = ()
        self.retake: tuple = ()  # its dice
        self.percentile: int | None = None

    def result(self) -> str | None:
        if not self.attempt:
            return None
        return "success" if self.retake or succeeds(self.attempt) else "failure"

    def glitch(self) -> int | None:
        """The percentage that awaits its d100."""
        return sum(self.retake) if self.retake and self.percentile is None else None

    def retaker(self) -> int | None:
        """The seat that may retake now."""
        if self.result() == "failure" and self.machine[self.attempt[1] - 1]:
            return self.attempt[1]
        return None

    def dies_young(self) -> bool:
        lifespan = self.timeline.lifespan
        return lifespan is not None and lifespan < self.options["young_under"]

    def over(self) -> bool:
        return self.phase == "over"

    def refusal(self, action: tuple) -> str | None:
        verb = action[0]
        if self.over():
            return "The game is over"
        if verb in _CARDS:
            return traveller.refusal(self.timeline, self.players, action)
        if verb in ("attempt", "jump", "anomaly", "machine", "grant", "spend"):
            seat = action[1]
            if seat is not None and not 1 <= seat <= self.players:
                return "There is no seat %d" % seat
        if verb in ("attempt", "finish") and self.glitch():
            return "The GM's d100 comes first"
        if verb == "attempt":
            if not 1 <= action[2] <= HARDEST:
                return "The target runs from 1 to %d" % HARDEST
            return _dice_refusal(action[3:], 1, 2)
        if verb == "retake":
            return self._retake_refusal(action[1:])
        if verb == "glitch":
            return self._glitch_refusal(*action[1:])
        if verb == "jump":
            return self._jump_refusal(*action[1:])
        if verb == "anomaly":
            if not self.jumped[action[1] - 1]:
                return "An anomaly is declared once, after a jump"
            return self._kind_refusal(action[2])
        if verb in ("grant", "spend"):
            return self._tally_refusal(*action)
        if verb == "event":
            return self.timeline.event_refusal(action)
        if verb == "lifespan":
            return self._lifespan_refusal(action[1], action[2:])
        if verb == "begin":
            return None if self.phase == "making" else "Play has begun"
        return None if verb in ("machine", "dice", "finish") else "Time Hack has no such action"

    def apply(self, action: tuple) -> None:
        verb = action[0]
        if verb in _OPENS_PLAY:
            self.phase = "playing"
        if verb == "attempt":
            self.attempt, self.retake, self.percentile = action, (), None
            self.thrown += len(action) - 3
        elif verb == "retake":
            self.retake = action[1:]
            self.xp[self.attempt[1] - 1] += sum(self.retake)
            self.thrown += len(self.retake)
        elif verb == "glitch":
            self.percentile = action[1]
            self.thrown += 1
            if action[1] <= sum(self.retake):
                self._anomaly(self.attempt[1])
        elif verb == "jump":
            self.pawns[action[1] - 1] = action[2]
            self.jumped[action[1] - 1] = True
        elif verb == "anomaly":
            self.jumped[action[1] - 1] = False
            self._anomaly(action[1])
        elif verb in ("grant", "spend"):
            self._tally(action[1], action[2] if verb == "grant" else -action[2])
        elif verb == "machine":
            self.machine[action[1] - 1] = action[2] == "yes"
        elif verb == "dice":
            self.real_dice = action[1] == "real"
        elif verb == "event":
            self.timeline.write(action)
        elif verb == "lifespan":
            self.timeline.lifespan = _lifespan(action[1], action[2:])
            self.thrown += 4
        elif verb in _CARDS:
            self._write_card(action)
        elif verb == "finish":
            self.phase = "over"

    def trace(self) -> dict:
        timeline = self.timeline
        return {
            "result": self.result(),
            "glitch": self.glitch(),
            "xp": self.xp[:],
            "anomalies": self.anomalies,
            "phase": self.phase,
            "retaker": self.retaker(),
            "machine": self.machine[:],
            "lifespan": timeline.lifespan,
            "timeline": timeline.order[:],
            "pawns": self.pawns[:],
            "marked": [event for event in timeline.order if timeline.marks[event - 1]],
            "rippled": len(timeline.rippled()),  # a second long list would burden `status`
        }

    def dump(self) -> list:
        return [
            [self.phase, self.anomalies, self.real_dice, self.thrown, self.percentile],
            [self.pawns[:], self.machine[:], self.jumped[:], self.xp[:]],
            [self.attempt, self.retake],
            self.timeline.dump(),
        ]

    def restore(self, data: list) -> None:
        self.phase, self.anomalies, self.real_dice, self.thrown, self.percentile = data[0]
        self.pawns, self.machine, self.jumped, self.xp = map(list, data[1])
        self.attempt, self.retake = map(tuple, data[2])
        self.timeline.restore(data[3])

    def _retake_refusal(self, dice: tuple) -> str | None:
        if self.result() != "failure":
            return "There is no failure to retake"
        if not self.retaker():
            return "A retake needs the machine"
        count = self.attempt[2] - 1
        return _dice_refusal(dice, count, count)

    def _glitch_refusal(self, face: int, kind: int | None) -> str | None:
        glitch = self.glitch()
        if not glitch:
            return "The d100 follows a retake"
        if not 1 <= face <= 100:
            return "A d100 has no %d" % face
        if kind is not None and face > glitch:
            return "No anomaly, so it has no kind"
        return self._kind_refusal(kind)

    def _kind_refusal(self, kind: int | None) -> str | None:
        if kind is None or 1 <= kind <= len(self.options["anomaly_table"]):
            return None
        return "The anomaly table has no entry %d" % kind

    def _jump_refusal(self, seat: int, event: int) -> str | None:
        if not self.machine[seat - 1]:
            return "A jump needs the machine"
        if self.glitch() and self.attempt[1] == seat:
            return "The GM's d100 comes first"
        if not self.timeline.has(event):
            return "There is no event %d" % event
        return "The pawn is there already" if self.pawns[seat - 1] == event else None

    def _tally_refusal(self, verb: str, seat: int | None, amount: int) -> str | None:
        if not 1 <= amount <= MAX_AMOUNT:
            return "The amount runs from 1 to %d" % MAX_AMOUNT
        held = self.xp[seat - 1] if seat else self.anomalies
        return "Only %d to spend" % held if verb == "spend" and amount > held else None

    def _lifespan_refusal(self, age: int | None, dice: tuple) -> str | None:
        if age is None:
            if self.timeline.lifespan is not None and not self.dies_young():
                return "Only a traveller who dies young throws again"
            why = _dice_refusal(dice, 4, 4)
        else:
            fits = 0 <= age <= traveller.OLDEST
            why = None if fits else "A lifespan runs from 0 to %d" % traveller.OLDEST
        return why or self.timeline.lifespan_refusal(_lifespan(age, dice))

    def _write_card(self, card: tuple) -> None:
        """Until play opens, each pawn goes to the event that defines its version."""
        event = self.timeline.write(card)
        self.thrown += 1
        if self.phase == "making" and card[0] in ("bestowal", "turning"):
            self.pawns[card[4] - 1 if card[0] == "turning" else 0] = event

    def _anomaly(self, seat: int) -> None:
        self.anomalies += 1
        self.timeline.marks[self.pawns[seat - 1] - 1] += 1
        self.thrown += 1  # the draw from the group's table

    def _tally(self, seat: int | None, change: int) -> None:
        if seat:
            self.xp[seat - 1] += change
        else:
            self.anomalies += change


def _lifespan(age: int | None, dice: tuple) -> int:
    return traveller.lifespan(dice) if age is None else age


def _dice_refusal(dice: tuple, fewest: int, most: int) -> str | None:
    if not fewest <= len(dice) <= most:
        wanted = str(most) if fewest == most else "%d or %d" % (fewest, most)
        return "That takes %s d6, not %d" % (wanted, len(dice))
    for face in dice:
        if not 1 <= face <= 6:
            return "A d6 has no %d" % face
    return None
