"""The Committee: + picks what is on offer, GO buys it, and STAKE gives everything back."""

from tminus_board.pins import GM, GO, PLUS, YES
from tminus_rules.t_minus import committee, rolls
from tminus_rules.times import MINUTE_MS

from ...display import icons, widgets
from . import wording
from .scene import MENU_HINT, Scene, heading, lines
from .wording import price

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .pads import Pads


class Committee(Scene):
    """Its choices are each seat's pick: minutes of Spare Time, a temporary Stake's rank, or 0."""

    tag_width = 54

    def __init__(self, pads: "Pads") -> None:
        super().__init__(pads)
        self.recall("basket", self.state.moments, [0] * self.state.players)
        self._offered: dict = {}  # by seat: each screen asks more than once

    def changed(self, action: tuple | None) -> None:
        self._offered.clear()

    def _offers(self, seat: int) -> list[tuple]:
        """What the seat can buy and pay for, the likeliest first."""
        if seat not in self._offered:
            self._offered[seat] = self._find_offers(seat)
        return self._offered[seat]

    def _find_offers(self, seat: int) -> list[tuple]:
        state = self.state
        wares: list[tuple]
        if state.part == "two":
            return [("spare", seat, minutes) for minutes in range(self._affordable(seat), 0, -1)]
        wares = [("buy", seat)]
        if state.moment.creator == GM:
            wares += [("temp", seat, rank) for rank in range(state.options["max_temp_rank"], 0, -1)]
        return [ware for ware in wares if not state.refusal(ware)]

    def _affordable(self, seat: int) -> int:
        earned = rolls.spare_earned(self.state, seat)
        minute_ms = self.state.options["spare_price"] * MINUTE_MS
        return min(earned, self.state.life_ms[seat - 1] // minute_ms) if minute_ms else earned

    def _offer(self, seat: int, offers: list[tuple]) -> tuple | None:
        picked = ("spare" if self.state.part == "two" else "temp", seat, self.choices[seat - 1])
        return picked if picked in offers else offers[0] if offers else None

    def _price(self, offer: tuple) -> int:
        if offer[0] == "buy":
            return committee.stake_price(self.state, offer[1])
        return offer[2] * self.state.options[offer[0] + "_price"]

    def _why_nothing(self, seat: int) -> str:
        action = ("buy", seat) if self.state.part == "one" else ("spare", seat, 1)
        return self.state.refusal(action) or ""

    def _basket(self, seat: int) -> str:
        """What the seat has bought."""
        state = self.state
        if state.part == "two":
            minutes = state.moment.bought[seat - 1]
            return "%dm Spare" % minutes if minutes else ""
        stakes = committee.new_stakes(state, seat)
        if len(stakes) != 1:
            return "%d Stakes" % len(stakes) if stakes else ""
        return "%s %d" % ("temporary" if stakes[0].temporary else "rank", stakes[0].rank)

    def player_rows(self, seat: int) -> tuple:
        state = self.state
        offer, basket = self._offer(seat, self._offers(seat)), self._basket(seat)
        basket = basket.replace("rank", "a Stake of rank").replace("temporary", "temporary rank")
        bought = basket and "Bought: " + basket
        if not offer:
            rest = bought or self._why_nothing(seat)
            return lines(4, "Committee") + widgets.paragraph(5, rest, 2, widgets.CENTRE)
        if offer[0] == "buy":
            name = self.session.name_of("stake", state.moments)
            name = name or "Stake " + wording.moment_tag(state.moments, state.moment.question)
            ware = "%s, rank %d" % (widgets.fit(name, 92), state.moment.stake or 0)
            note = "Helps your rolls" + ("" if state.holders["how"] == seat else " in Part Two")
        elif offer[0] == "temp":
            ware = "Temporary Stake, rank %d" % offer[2]
            note = "Use it once, before Part Two"
        else:
            ware, note = "%dm of Spare Time" % offer[2], "Life for the Final Moment"
            earned, affordable = rolls.spare_earned(state, seat), self._affordable(seat)
            if affordable < earned:
                note = "%s Life covers %d of %d" % (icons.WARNING, affordable, earned)
        return lines(4, bought or "Committee: on offer", ware, note)

    def player_hints(self, seat: int) -> tuple:
        offers = self._offers(seat)
        offer = self._offer(seat, offers)
        return (
            icons.GO + " buy " + price(self._price(offer)) if offer else "",
            icons.PLUS + (" less" if self.state.part == "two" else " other") if offers[1:] else "",
            icons.STAKE + " return" if self._basket(seat) else "",
        )

    def player_press(self, seat: int, button: int, held: bool) -> None:
        api, offers = self.api, self._offers(seat)
        offer = self._offer(seat, offers)
        if button not in (GO, PLUS):
            api.act(seat, ("refund", seat))
        elif not offer:
            api.refuse(seat, self._why_nothing(seat))
        elif button == GO:
            api.act(seat, offer, "charge")
        elif offers[1:]:
            other = offers[(offers.index(offer) + 1) % len(offers)]
            self.choose(seat, {seat - 1: 0 if other[0] == "buy" else other[2]})
        else:
            api.refuse(seat, "Nothing else is on offer")

    def gm_heading(self) -> tuple:
        state = self.state
        return heading("Committee", wording.moment_tag(state.moments, state.moment.question))

    def gm_tag(self, seat: int) -> str:
        return self._basket(seat) or self.tag(seat) or ("may buy" if self._offers(seat) else "")

    def gm_rows(self) -> tuple:
        last = "%s ends after this" % wording.PARTS[self.state.part]
        moment = self.state.moment
        rows = lines(5, last if self.state.last_moment else "", "Adjourn when all have bought")
        if moment.creator == GM and moment.pool is not None:  # with three players, row 4 is free
            rows += lines(4, "Temporary Stakes: %dm left" % moment.pool)
        return rows

    def gm_hints(self) -> tuple:
        return icons.YES + " adjourn", MENU_HINT

    def gm_press(self, button: int, held: bool) -> None:
        if button == YES:
            self.api.act(GM, ("adjourn",))
        else:
            self.api.refuse(GM, "Players buy on their own pads")
