"""The GM's menu: events, the machine, XP and anomalies by hand, and the dice."""

from tminus_board.pins import GM, PAUSE, PLUS, UNDO, YES
from tminus_rules import BadInput
from tminus_rules.time_hack import labels
from tminus_rules.time_hack.state import MAX_AMOUNT

from ...dialogs import Confirm, Dial, Menu, Titled, choices
from ...display import icons, widgets
from .pictures import event_text, line, listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .play import Play

_LEAP = 10
_FURTHEST = 99_999  # years on a dial


class TimelineList(Titled):
    """The whole timeline, to read, or to place a new event in."""

    def __init__(self, play: "Play", placing: bool) -> None:
        super().__init__(play.clock, "Place the new event" if placing else "The timeline")
        self._play = play
        self._placing = placing
        self._place = 0

    def body(self) -> tuple:
        session, timeline = self._play.session, self._play.state.timeline
        order = timeline.order
        places = range(len(order) + self._placing)  # a copy of the order might not find room
        self._place %= len(places)  # a host may have undone an event

        def text(place: int, width: int) -> str:
            if self._placing and place == self._place:
                return "NEW EVENT #%d" % len(places)
            event = order[place - (self._placing and place > self._place)]
            pawns = self._play.state.pawns.count(event)
            return event_text(session, timeline, event, width, icons.PAWN * pawns)

        hints = [icons.PLUS + "later", icons.UNDO + "earlier", icons.NO + "back"]
        if self._placing:
            hints[2] = icons.YES + "add"
            note = "%s leaps %d   %sback" % (icons.PAUSE, _LEAP, icons.NO)
        else:
            note = labels.date_label(timeline, order[self._place])
        return listing(places, self._place, 5, text) + (line(6, note), widgets.hints(*hints))

    def repeats(self, pad: int, button: int) -> bool:
        return button != YES

    def key(self, button: int) -> None:
        order = self._play.state.timeline.order
        if button != YES:
            step = {PLUS: 1, UNDO: -1, PAUSE: _LEAP}[button]
            self._place = (self._place + step) % (len(order) + self._placing)
        elif not self._placing:
            self.clock.close()
        else:
            beside = ("after", order[self._place - 1]) if self._place else ("before", order[0])
            self.clock.soon(lambda: _add(self._play, *beside))


def items(play: "Play") -> list:
    clock, state = play.clock, play.state
    timeline = ("See the timeline", lambda: clock.open(TimelineList(play, False)))
    if state.over():
        return [timeline]
    if state.phase == "making":
        return [timeline, ("Skip to play", lambda: _take(play, ("begin",)))]
    entries: list = [
        ("Add an event", lambda: _choose_placing(play)),
        timeline,
        ("Give or take the machine", lambda: _open_machine(play)),
        ("Spend XP or anomalies", lambda: _choose_tally(play, "spend")),
        ("Grant XP or anomalies", lambda: _choose_tally(play, "grant")),
        (
            lambda: "Dice: " + ("real" if state.real_dice else "the clock's"),
            lambda: clock.act(GM, ("dice", "clock" if state.real_dice else "real")),
        ),
        ("End the story", lambda: _confirm_end(play)),
    ]
    if any(state.jumped):
        entries.insert(2, ("Anomaly after a jump", lambda: declare_anomaly(play)))
    if state.retaker() and not play.showing_throw:
        entries.insert(0, ("Offer the retake again", lambda: _offer_retake(play)))
    return entries


def declare_anomaly(play: "Play") -> None:
    def declare(seat: int) -> None:
        _take(play, ("anomaly", seat, play.draw_kind()))

    def label(seat: int) -> str:
        name = widgets.fit(play.session.player(seat), 60)
        return "%s, to #%d" % (name, play.state.pawns[seat - 1])

    seats = [seat for seat in _seats(play) if play.state.jumped[seat - 1]]
    last = play.session.last_action()
    index = seats.index(last[1]) if last and last[0] == "jump" else 0
    play.clock.open(Menu(play.clock, "Anomaly: whose jump?", choices(seats, label, declare), index))


def _seats(play: "Play") -> list[int]:
    return list(range(1, play.state.players + 1))


def _take(play: "Play", action: tuple) -> None:
    """Take the action and go back to play. A dialog shows the BadInput of a refusal."""
    why = play.clock.record(action, "tap")
    if why:
        raise BadInput(why)
    play.clock.close_all()


def _offer_retake(play: "Play") -> None:
    play.showing_throw = True
    play.cursors.clear()
    play.clock.close_all()


def _add(play: "Play", place: str, number: int) -> None:
    _take(play, ("event", place, "", number))
    play.clock.tell(GM, "Write its card: #%d" % len(play.state.timeline.order), 5000)


def _choose_placing(play: "Play") -> None:
    def dial(place: str, start: int) -> None:
        def done(number: int) -> None:
            _add(play, place, number)

        limits = (-_FURTHEST, _FURTHEST)
        clock.open(Dial(clock, "The event's " + place, start, limits, done, (1, 10, 100, 1000)))

    clock, timeline = play.clock, play.state.timeline
    why = timeline.card_refusal(("event", "after", "", 1))
    if why:
        raise BadInput(why)
    born = timeline.birth_year()
    entries = [
        ("Among the cards", lambda: clock.open(TimelineList(play, True))),
        ("At an age", lambda: dial("age", 30)),
    ]
    if born is not None:
        entries.append(("In a year", lambda: dial("year", born)))
    clock.open(Menu(clock, "Add an event", entries))


def _open_machine(play: "Play") -> None:
    def item(seat: int) -> tuple:
        name = widgets.fit(play.session.player(seat), 90)
        return (
            lambda: name + (": yes" if state.machine[seat - 1] else ": no"),
            lambda: clock.act(GM, ("machine", seat, "no" if state.machine[seat - 1] else "yes")),
        )

    clock, state = play.clock, play.state
    clock.open(Menu(clock, "Who has the machine?", [item(seat) for seat in _seats(play)]))


def _choose_tally(play: "Play", verb: str) -> None:
    def held(seat: int | None) -> int:
        return state.xp[seat - 1] if seat else state.anomalies

    def label(seat: int | None) -> str:
        whose = widgets.fit(play.session.player(seat), 55) + "'s XP" if seat else "Anomalies"
        return "%s: %d" % (whose, held(seat))

    def ask(seat: int | None) -> None:
        def done(amount: int) -> None:
            _take(play, (verb, seat, amount))

        most = min(held(seat), MAX_AMOUNT) if verb == "spend" else MAX_AMOUNT
        if not most:
            raise BadInput("There is nothing to spend")
        question = "%s how %s?" % (heading, "much XP" if seat else "many")
        clock.open(Dial(clock, question, 1, (1, most), done, (1, 10) if most > 10 else (1,)))

    clock, state = play.clock, play.state
    heading = verb[0].upper() + verb[1:]
    clock.open(Menu(clock, heading, choices([None] + _seats(play), label, ask)))


def _confirm_end(play: "Play") -> None:
    text = "This marks it as finished.\nTo go on another evening, just switch off."
    clock = play.clock
    clock.open(Confirm(clock, "End the story?", text, "end", lambda: _take(play, ("finish",))))
