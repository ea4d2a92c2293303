"""A Moment in play: entering, rolls, Stakes, the two powers, and wrapping early."""

from tminus_board.pins import GM, GO, NO, PLUS, STAKE, YES
from tminus_rules.t_minus import moments, rolls
from tminus_rules.times import MINUTE_MS, write_countdown

from ...display import icons, widgets
from ...display.widgets import SMALL, digits, text
from . import wording
from .scene import Scene, after, heading, lines
from .wording import price

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tminus_rules.t_minus.pieces import Roll

    from .pads import Pads

_SHORT_TAGS = {"in Moment": "to go", "overtime": "DRY"}  # the GM's screen has less room
_WON, _FAILED, _OPPOSE = icons.YES + " won", icons.NO + " failed", icons.PLUS + " oppose"
_ROLL, _WRAP, _PAUSE = icons.GO + " roll", "hold %s wrap" % icons.NO, icons.PAUSE + " pause"
_NOTES = {  # by tag, for a row that is free
    "in Moment": "Roll when you try something",
    "not in": "Your life runs, in or out",
    "OUT": "Your allotment is used up",
    "DRY": "No life left in this Part",
}


class MomentScene(Scene):
    """Each seat has two choices: the Stake that it picked, and how often that had been used."""

    def __init__(self, pads: "Pads") -> None:
        super().__init__(pads)
        self.recall("ready", self.state.moments, [0, 0] * self.state.players)
        if self.state.part == "final":
            self.tag_width = 28
        self._ending = ("resolve",) if self.state.part == "final" else ("wrap",)
        # Made once, since MicroPython looks for each new string among all its names.
        self._again = icons.GO + " again " + price(self.state.options["throw_fee"])
        self._boost = icons.PLUS + " boost " + price(self.state.options["boost_fee"])
        self._tag = wording.moment_tag(self.state.moments, self.state.moment.question)
        self._whose = self._tag + " " + icons.DOT + " %s"
        self._ranked: dict = {}  # by seat: a screen asks twice, and twenty Stakes take 6 ms

    def changed(self, action: tuple | None) -> None:
        self._ranked.clear()
        if action == ("emotion",) and self.state.roll:
            for pad in (GM, self.state.roll.seat):
                self.api.tell(pad, "Emotion Against Reason!\nNew goal. Bids are returned", 4000)

    def turn(self) -> int:
        return self.state.roll.seat if self.state.roll else 0

    def captions(self, pad: int) -> tuple:
        state = self.state
        roll, options = state.roll, state.options
        if not roll:
            return ()
        if pad == GM:
            cost = price(state.moment.pool is not None)
            return (
                "" if rolls.why_not_oppose(state) else "%s oppose %s" % (icons.PLUS, cost),
                "hold %s Emotion free" % icons.YES if self._has_emotion() else "",
            )
        if pad != roll.seat:
            return (icons.STAKE + " next Stake" if self._usable(pad)[1:] else "",)
        faces = wording.undecided(roll)
        throw = "%s I threw %s: throw again %s"
        if options["dice"] == "clock":
            throw = "%s throw: on %s you pay %s"
        return (
            faces and throw % (icons.GO, faces, price(options["throw_fee"])),
            "%s use the Stake %s" % (icons.STAKE, self._fee(pad)) if self._can_use(pad) else "",
        )

    def context(self) -> object:
        return self.state.roll, self.session.paused

    # The ready Stake

    def _usable(self, seat: int) -> list[int]:
        """The numbers of the seat's Stakes that could serve, best first."""
        if seat not in self._ranked:
            able = self.state.stakes[seat - 1] and self.state.limit_ms(seat)
            self._ranked[seat] = self._rank(seat) if able else []
        return self._ranked[seat]

    def _rank(self, seat: int) -> list[int]:
        state, roll = self.state, self.state.roll
        room = state.options["max_boost"] - (roll.added if roll else 0)
        ranked = []
        for index, stake in enumerate(state.stakes[seat - 1]):
            if rolls.may_use(state, seat, stake) and not (roll and roll.has(seat, index + 1)):
                fee = rolls.stake_fee(state, seat, stake)
                ranked.append((-min(stake.rank, room), fee, stake.rank, index + 1))
        return [entry[3] for entry in sorted(ranked)]

    def ready(self, seat: int) -> int:
        """The number of the Stake that a press would use, or 0. A pick lasts until it is used."""
        usable, picked = self._usable(seat), self.choices[2 * seat - 2]
        if picked in usable and self._uses(seat, picked) == self.choices[2 * seat - 1]:
            return picked
        return usable[0] if usable else 0

    def _can_use(self, seat: int) -> bool:
        number = self.ready(seat)
        return number > 0 and not rolls.why_not_use(self.state, seat, number)

    def _uses(self, seat: int, number: int) -> int:
        return self.state.stakes[seat - 1][number - 1].uses

    def _stake_line(self, seat: int) -> str:
        number = self.ready(seat)
        if not number:
            return ""
        stake = self.state.stakes[seat - 1][number - 1]
        if stake.temporary:
            return "%s Rank %d, for one roll only" % (icons.STAKE, stake.rank)
        name = self.session.name_of("stake", stake.moment)
        name = widgets.fit(name or wording.moment_tag(stake.moment, stake.question), 60)
        return "%s %s rank %d, %s" % (icons.STAKE, name, stake.rank, self._fee(seat))

    def _fee(self, seat: int) -> str:
        """The price of the seat's ready Stake."""
        stake = self.state.stakes[seat - 1][self.ready(seat) - 1]
        return price(rolls.stake_fee(self.state, seat, stake))

    def _power(self, seat: int) -> tuple | None:
        """What holding STAKE does for this seat in another's roll."""
        state = self.state
        if not state.roll or state.roll.seat == seat:
            return None
        if state.holders.get("consequences") == seat:
            return ("emotion",)
        number = self.ready(seat) if state.holders.get("how") == seat else 0
        return ("use", seat, number) if number else None

    # The players' pads

    def tag(self, seat: int) -> str:
        state = self.state
        level = self.pads.levels[seat - 1]
        if state.away[seat - 1] or not state.in_moment(seat):
            return super().tag(seat) or ("OUT" if level else "not in")
        if state.roll and state.closing():
            return "TIME"
        if level or state.part == "final":
            return ("in", "LOW", "1 MIN")[level]
        return "in Moment" if state.life_ms[seat - 1] else "overtime"

    def player_rows(self, seat: int) -> tuple:
        state = self.state
        roll = state.roll
        if not roll:
            note = self._spare_line(seat) or _NOTES.get(self.tag(seat), "")
            return lines(4, self._title(), self._stake_line(seat), note)
        rows = ["Emotion: a new goal"] if roll.restated and not roll.locked else []
        may_add = not roll.locked and roll.added < state.options["max_boost"]
        may_use = may_add and seat in (roll.seat, state.holders.get("how"))
        stake = self._stake_line(seat) if may_use else ""
        odds = "%d%% to win" % rolls.win_percent(roll)
        if roll.seat != seat:
            odds = self.say("%s rolls: " + odds, roll.seat)
            rows = [odds, stake] + rows + ["Undecided: throws again" if roll.locked else ""]
        elif roll.locked or roll.added or roll.restated:
            odds = "%s %s paid %s" % (odds, icons.DOT, write_countdown(roll.cost_ms))
            rows += [stake, odds, self._how_to_throw(roll)]
        else:
            rows += [stake or "State your goal. " + odds, self._how_to_throw(roll)]
        return (self._faces(4, roll),) + lines(5, *[row for row in rows if row][:2])

    def _how_to_throw(self, roll: "Roll") -> str:
        faces, options = wording.undecided(roll), self.state.options
        if options["dice"] == "clock":
            return faces and "On %s, throw again: %s" % (faces, price(options["throw_fee"]))
        start = "Throw again" if roll.locked else "Throw a d10"
        return "%s. On %s, press %s" % (start, faces, icons.GO) if faces else start

    def _title(self, whose: bool = True) -> str:
        state = self.state
        name = self.session.name_of("moment", state.moments)
        if name or state.part == "final":
            return name or wording.PARTS["final"]
        return self.say(self._whose, state.moment.creator) if whose else self._tag

    def _spare_line(self, seat: int) -> str:
        state = self.state
        earned = rolls.spare_earned(state, seat) if state.part == "two" else 0
        if not earned:
            return ""
        moment = state.moment
        left_ms = moment.allotment_ms[moment.creator - 1] if moment.creator else moment.left_ms
        if state.life_ms[seat - 1] - left_ms < earned * state.options["spare_price"] * MINUTE_MS:
            return "%s Keep life for %dm Spare" % (icons.WARNING, earned)
        return "%dm Spare Time earned" % earned

    def _faces(self, row: int, roll: "Roll") -> tuple:
        return widgets.faces(row, roll.fail_to(), roll.win_from(), self.pads.last_face())

    def player_hints(self, seat: int) -> tuple:
        state = self.state
        options, roll = state.options, state.roll
        if not roll:
            other = icons.STAKE + " next Stake" if len(self._usable(seat)) > 1 else ""
            if state.in_moment(seat):
                return _ROLL, other
            if moments.why_not_enter(state, seat):
                return (other,)
            return icons.GO + " enter " + price(moments.entry_terms(state)[0]), other
        if roll.seat == seat:
            again = self._again if roll.fail_to() + 1 < roll.win_from() else ""
            return (
                icons.GO + " throw" if options["dice"] == "clock" else again,
                "" if rolls.why_not_boost(state) else self._boost,
                icons.STAKE + " use" if self._can_use(seat) else "",
            )
        power = self._power(seat)
        if not power or state.refusal(power):
            return ()
        if power[0] == "emotion":
            return ("hold %s Emotion %s" % (icons.STAKE, price(options["emotion_fee"])),)
        return ("hold %s lend it %s" % (icons.STAKE, self._fee(seat)),)

    def player_press(self, seat: int, button: int, held: bool) -> None:
        api, state = self.api, self.state
        rolling = state.roll is not None and state.roll.seat == seat
        if button == GO and rolling:
            self._throw(seat)
        elif button == GO and state.in_moment(seat):
            api.act(seat, ("roll", seat))
        elif button == GO:
            api.act(seat, ("roll" if state.part == "final" else "enter", seat), "charge")
        elif button == PLUS and rolling:
            api.act(seat, ("boost",), "charge")
        elif button == PLUS:
            api.refuse(seat, "Boost in your own roll")
        elif held:
            self._pay_with(seat, self._power(seat))
        elif rolling:
            number = self.ready(seat)
            self._pay_with(seat, ("use", seat, number) if number else None)
        else:
            self._pick_another(seat)

    def _throw(self, seat: int) -> None:
        api, state = self.api, self.state
        if state.options["dice"] == "clock":
            api.act(seat, ("throw", api.dice.face(state.throws, 10)), "charge")
        elif state.roll and wording.undecided(state.roll):
            api.act(seat, ("throw", "again"), "charge")
        else:
            api.refuse(seat, "Every face decides this roll: tell the GM yours")

    def _pay_with(self, seat: int, action: tuple | None) -> None:
        if action:
            self.api.act(seat, action, "charge")
            self.api.guard(seat, (STAKE,))  # a second tap would pay for the next Stake
        elif self.state.holders.get("how", seat) != seat and self.state.stakes[seat - 1]:
            self.api.refuse(seat, "Stakes wait for Part Two")
        else:
            self.api.refuse(seat, "No Stake to use")

    def _pick_another(self, seat: int) -> None:
        usable = self._usable(seat)
        if len(usable) > 1:
            number = after(self.ready(seat), usable)
            self.choose(seat, {2 * seat - 2: number, 2 * seat - 1: self._uses(seat, number)})
        elif self._power(seat):
            self.api.refuse(seat, "Keep %s down to use your power" % icons.STAKE)
        elif usable:
            self.api.refuse(seat, "Use it in your own roll")
        else:
            self._pay_with(seat, None)

    # The GM's pad

    def _asks(self) -> bool:
        return self.api.asked(GM) == self._ending

    def gm_tag(self, seat: int) -> str:
        roll = self.state.roll
        tag = "rolls" if roll and roll.seat == seat else self.tag(seat)
        return _SHORT_TAGS.get(tag, tag)

    def gm_heading(self) -> tuple:
        state, session = self.state, self.session
        moment, roll = state.moment, state.roll
        left = "%d%% to win" % rolls.win_percent(roll) if roll else self._title(whose=False)
        if session.paused:
            right = "PAUSED"
        elif moment.pool is not None:
            right = "%dm to oppose" % moment.pool
        elif roll and roll.restated:
            right = "Emotion: new goal"
        elif roll and self._has_emotion():
            right = "hold %s Emotion" % icons.YES
        else:
            right = wording.PARTS["two"] if state.part == "two" else ""
        return heading(left, right)

    def gm_clocks(self, running: bool) -> tuple:
        view, left_ms = super().gm_clocks(running), self.state.moment.left_ms
        if left_ms is None:
            return view
        own = digits(4, left_ms, SMALL, 72, 26, -bool(running), not running, what="GM's Moment")
        return view + (text(4, "Your Moment", 0, 70), own)

    def gm_rows(self) -> tuple:
        state = self.state
        roll, creator = state.roll, state.moment.creator
        if roll:
            faces = wording.undecided(roll)
            if state.options["dice"] == "clock":
                note = "The roller throws with " + icons.GO
            else:
                note = faces and "On %s, the roller presses %s" % (faces, icons.GO)
            return (self._faces(5, roll),) + lines(6, note)
        if self._asks():
            question = "Is it resolved?" if state.part == "final" else "Wrap the Moment now?"
            return (text(6, question, align=widgets.CENTRE, invert=True),)
        if state.part == "final":
            return lines(6, "It ends when you resolve it")
        if creator and state.away[creator - 1]:
            return lines(5, self.say("%s is away,", creator), "so only a wrap ends it")
        return lines(6, self.say("It ends when %s is out", creator)) if creator else ()

    def gm_hints(self) -> tuple:
        state = self.state
        if not state.roll:
            if self._asks():
                return icons.YES + " " + self._ending[0], icons.NO + " play on"
            return "hold %s resolve" % icons.NO if state.part == "final" else _WRAP, _PAUSE
        oppose = "" if rolls.why_not_oppose(state) else _OPPOSE
        if state.options["dice"] == "clock":
            return (oppose,)
        return _WON, _FAILED, oppose

    def _has_emotion(self) -> bool:
        return self.state.holders.get("consequences") == GM and not self.state.refusal(("emotion",))

    def holds(self, pad: int, button: int) -> bool:
        state = self.state
        if pad != GM:
            return button == STAKE and self._power(pad) is not None
        if state.roll:  # even once Emotion is spent, so that a hold is refused, not taken as a win
            return button == YES and state.holders.get("consequences") == GM
        return button == NO and not self._asks()

    def gm_press(self, button: int, held: bool) -> None:
        api, state = self.api, self.state
        if button == PLUS:
            api.act(GM, ("oppose",), "charge")
        elif state.roll and held:
            api.act(GM, ("emotion",), "charge")
        elif state.roll and state.options["dice"] == "clock":
            api.refuse(GM, "The roller throws, with " + icons.GO)
        elif state.roll:
            api.act(GM, ("throw", "win" if button == YES else "fail"), None)
        elif self._asks():
            if button == YES:
                api.act(GM, self._ending, None)
        elif not held:
            late = self.pads.timed_out()
            api.refuse(GM, "Too late: time failed the roll" if late else "No roll is open")
        elif self.session.paused:
            api.refuse(GM, "The game is paused")
        else:
            api.ask(GM, self._ending)
