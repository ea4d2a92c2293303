"""What the phases share: where each clock stands on a screen, and the shape of a scene."""

from tminus_board.pins import GM

from ...display import icons, widgets
from ...display.widgets import CENTRE, LARGE, MEDIUM, RIGHT, SMALL, digits, text
from .. import scene
from .wording import PARTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tminus_rules.t_minus.state import State

    from .pads import Pads

MENU_HINT = icons.PAUSE + " menu"
NOBODY = -1  # among choices, where 0 is the GM

# A player's screen: life on the left of rows 0 to 3, and a column beside it.
_LIFE_WIDTH = 86
_SIDE_X, _SIDE_WIDTH = 89, 39
_SAYING_WIDTH = 128 + widgets.text_width("%s")


class Scene(scene.Scene):
    """Every phase has the clocks at the top, and its own rows and hints under them."""

    pads: "Pads"
    state: "State"
    title = ""  # on the GM's screen, beside the Part
    tag_width = 53  # on the GM's screen. Names get what the tags leave.

    def recall(self, kind: str, number: int, blank: list[int]) -> None:
        """Take up the scene's choices. They are in the log, so no undo or power cut loses them."""
        self._subject = ("choose", kind, number)
        stored = self.session.chosen(kind, number)
        self.choices = list(stored) if len(stored) == len(blank) else blank

    def choose(self, pad: int, changes: dict[int, int]) -> None:
        choices = [changes.get(index, value) for index, value in enumerate(self.choices)]
        if self.api.act(pad, self._subject + tuple(choices)):
            self.choices = choices

    def player_rows(self, seat: int) -> tuple:
        """Rows 4 to 6 of a player's screen."""
        raise NotImplementedError

    def player_hints(self, seat: int) -> tuple:
        return ()

    def player_press(self, seat: int, button: int, held: bool) -> None:
        self.api.refuse(seat, "Nothing for you to do now")

    def gm_heading(self) -> tuple:
        """Row 0 of the GM's screen."""
        return heading(PARTS[self.state.part], self.title)

    def gm_rows(self) -> tuple:
        """Rows 5 and 6 of the GM's screen."""
        raise NotImplementedError

    def gm_hints(self) -> tuple:
        return (MENU_HINT,)

    def gm_press(self, button: int, held: bool) -> None:
        self.api.refuse(GM, "Nothing to do now")

    def tag(self, seat: int) -> str:
        """A word on how the seat stands."""
        state = self.state
        if state.away[seat - 1]:
            return "away"
        if not state.life_ms[seat - 1]:
            return "DEAD" if state.part == "final" else "DRY"
        return ""

    def gm_tag(self, seat: int) -> str:
        return self.tag(seat)

    def name(self, seat: int, width: int) -> str:
        return self.api.name(seat, width) if seat else "The GM"

    def say(self, sentence: str, seat: int) -> str:
        """A line with a name for its %s, which gets all the room that the line has to spare."""
        return sentence.replace("%s", self.name(seat, _SAYING_WIDTH - widgets.text_width(sentence)))

    def player_clocks(self, seat: int, running: bool) -> tuple:
        """Rows 0 to 3 of a player's screen."""
        state = self.state
        life_ms = state.life_ms[seat - 1]
        running = running and not state.away[seat - 1]
        tag = self.tag(seat) or ("" if running else "frozen")
        rate, frozen = -bool(running and life_ms), not running
        view: tuple = (
            digits(0, life_ms, LARGE, 0, _LIFE_WIDTH, rate, frozen, seat),
            text(0, self.name(seat, _SIDE_WIDTH), _SIDE_X, _SIDE_WIDTH, CENTRE),
            text(3, tag, _SIDE_X, _SIDE_WIDTH, CENTRE, tag.isupper()),
        )
        allotment_ms = state.moment.allotment_ms[seat - 1] if state.phase == "moment" else None
        if allotment_ms is not None:
            view += (_allotment(seat, 1, allotment_ms, MEDIUM, _SIDE_X, _SIDE_WIDTH, running),)
        elif state.part == "two" and state.spare[seat - 1]:
            view += (text(2, "Spare %d" % state.spare[seat - 1], _SIDE_X, _SIDE_WIDTH, CENTRE),)
        return view

    def gm_clocks(self, running: bool) -> tuple:
        """Rows 1 to 4 of the GM's screen: a line for each seat."""
        state, view = self.state, []
        tag_width = self.tag_width
        tag_x = 128 - tag_width
        life_width = 34 if max(state.life_ms) > 3_599_000 else 26  # with hours, or without
        life_x = tag_x - 3 - life_width
        for seat in state.seats:
            life_ms, tag = state.life_ms[seat - 1], self.gm_tag(seat)
            runs = running and not state.away[seat - 1]
            rate = -bool(runs and life_ms)
            view.append(text(seat, self.name(seat, life_x - 1), 0, life_x - 1))
            view.append(digits(seat, life_ms, SMALL, life_x, life_width, rate, not runs, seat))
            allotment_ms = state.moment.allotment_ms[seat - 1] if state.phase == "moment" else None
            if allotment_ms:
                view.append(_allotment(seat, seat, allotment_ms, SMALL, tag_x, 26, runs))
                view.append(text(seat, tag, tag_x + 28, tag_width - 28, RIGHT))
            else:
                view.append(text(seat, tag, tag_x, tag_width, RIGHT))
        return tuple(view)


def _allotment(
    seat: int, row: int, left_ms: int, size: int, x: int, width: int, runs: bool
) -> tuple:
    rate = -bool(runs and left_ms)
    return digits(row, left_ms, size, x, width, rate, not runs, seat, "Allotment")


def heading(left: str, right: str = "") -> tuple:
    split = 127 - widgets.text_width(right) - 2 if right else 128
    view = (text(0, left, 0, split, invert=True),)
    return view + (text(0, right, split, 128 - split, RIGHT, True),) if right else view


def lines(first_row: int, *strings: str) -> tuple:
    """Centred lines of text, one under another."""
    return tuple([text(first_row + row, line, 0, 128, CENTRE) for row, line in enumerate(strings)])


def after(item: object, items: "list | tuple") -> int:
    """The next of the items, round and round, or the first if this is none of them."""
    return items[(items.index(item) + 1) % len(items)] if item in items else items[0]
