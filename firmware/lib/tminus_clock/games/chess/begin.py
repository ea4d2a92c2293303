"""Beginning a game: choosing a control from the presets, and a rematch."""

from tminus_board.pins import GM, GO, NO, PADS, PAUSE, STAKE, YES
from tminus_rules.chess import DESCRIPTION
from tminus_rules.chess.control import DEFAULT_CONTROL, SWITCHES, in_short

from ...display import icons, widgets
from ...ui.dialogs import Menu, choices
from .seat_dialogs import pad_in_use, show, take

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..api import GameApi
    from .pads import Pads


ASK = 0  # as a number of seats: the clock asks how many play
PRESETS = (
    {"name": "Blitz 5+3", "control": DEFAULT_CONTROL},
    {"name": "Blitz 3+2", "control": "3+2"},
    {"name": "Bullet 1+0", "control": "1"},
    {"name": "Rapid 15+10", "control": "15+10"},
    {"name": "FIDE classical", "control": "40/90+30,30+30"},
    {"name": "US delay G/60 d5", "control": "60d5"},
    {"name": "Go 30 min + 5x30 s", "control": "30m+5x30s"},
    {"name": "Scrabble 25 min", "control": "scrabble:25m,max10m", "on_flag": "out"},
    {"name": "Board game 30 min", "control": "30d10", "seats": ASK, "on_flag": "continue"},
    {"name": "Family: 1 min a turn", "control": "move:1m,warn", "seats": ASK},
    {"name": "Count up", "control": "up", "seats": ASK},
)

_PAGE = 6
_SEAT_ICONS = (icons.GO, icons.PLUS, icons.STAKE)  # in the order of the buttons' numbers


class Picker(Menu):
    """Each line is also on a button of seat 1 or 2. PAUSE, or a held +, turns the page."""

    seat = GM  # who pressed last: the dialogs that follow are theirs

    def __init__(self, api: "GameApi", heading: str, list_items: "Callable[[], list]") -> None:
        super().__init__(heading, list_items())
        self._api, self._list_items = api, list_items

    def settings_changed(self) -> None:
        self.items, self.index = self._list_items(), 0

    def takes(self, pad: int) -> bool:
        return pad == GM or (pad <= 2 and self._api.has_screen(pad))

    def repeats(self, pad: int, button: int) -> bool:
        return False

    def holds(self, pad: int, button: int) -> bool:
        return pad != GM and button != GO

    def captions(self, pad: int) -> tuple:
        items = self.items[self._first_of(pad) :][:3] if pad else ()
        lines = tuple([icon + " " + item[0] for icon, item in zip(_SEAT_ICONS, items)])
        return lines if pad else super().captions(pad)

    def view(self, pad: int) -> tuple | None:
        view, paged = super().view(GM) or (), len(self.items) > _PAGE
        if pad == GM and paged:
            keys = (icons.PLUS + " next", icons.PAUSE + " page", icons.YES + " choose")
            return view[:-1] + (widgets.hints(*keys),)
        if pad == GM or not self.takes(pad):
            return super().view(pad)
        hints = widgets.hints("hold %s more" % icons.PLUS * paged, "hold %s back" % icons.STAKE)
        rows = [widgets.text(1 + 2 * at, line) for at, line in enumerate(self.captions(pad))]
        return (view[0], hints) + tuple(rows)

    def press(self, pad: int, button: int, held: bool) -> None:
        self.seat = pad
        if held and button == STAKE:
            super().press(GM, NO, False)
        elif held or button == PAUSE:
            following = self._first_of(1) + _PAGE
            self.index = following if following < len(self.items) else 0
        elif pad == GM:
            super().press(pad, button, held)
        elif self._first_of(pad) + button < len(self.items):
            self.index = self._first_of(pad) + button
            super().press(GM, YES, False)

    def _first_of(self, seat: int) -> int:
        return self.index - self.index % _PAGE + 3 * (seat - 1)


def begin(api: "GameApi") -> None:
    choose(api, lambda seats, options: api.start("chess", seats, options))


def choose(api: "GameApi", start: "Callable[[int, dict], object]") -> None:
    """Ask for a control, and hand on the seats and options of a new game."""

    def chosen(preset: dict) -> None:
        def start_for(seats: int) -> None:
            api.soon(lambda: start(seats, options_of(api.own_settings(), preset)))

        if preset.get("seats") != ASK:
            start_for(preset.get("seats", 2))
            return
        fewest, most = DESCRIPTION.players
        counts = list(range(fewest, most + 1))
        menu = Picker(
            api, "How many play?", lambda: choices(counts, "{} players".format, start_for)
        )
        # On the virtual table every pad is plugged in, whoever plays.
        plugged = sum(map(api.plugged_in, range(1, PADS)))
        likely = plugged if 0 < plugged < most else len(api.default_names())
        menu.index = max(0, likely - fewest)
        api.open(menu)

    pick(api, "Time control", chosen)


def change_control(pads: "Pads", only: int | None) -> None:
    """In mid-game, for one seat or for everyone."""

    def change(preset: dict, keep: int) -> None:
        control = preset.get("control%s" % only) or preset["control"]
        if take(pads, ("control", control, only, keep)) and not only:
            for seat in pads.state.order:
                if preset.get("control%d" % seat):
                    take(pads, ("control", preset["control%d" % seat], seat, keep))

    def ask_about_times(preset: dict) -> None:
        items = [
            ("Keep the time left", lambda: change(preset, 1)),
            ("Start from its full time", lambda: change(preset, 0)),
        ]
        seat = pad_in_use(pads.api)
        pads.api.close_all()  # the dials make room for the rules that change a control
        show(pads.api, Menu("On the new control", items), seat)

    pads.api.soon(lambda: pick(pads.api, "New control", ask_about_times))


def pick(api: "GameApi", heading: str, chosen: "Callable[[dict], object]") -> None:
    """Offer the presets and the dials. `chosen` is given options, maybe with `name` and `seats`."""

    def dial(seats: int) -> None:
        from .dials import open_dials

        open_dials(api, lambda control: chosen({"control": control, "seats": seats}))

    def choose_one(index: int) -> None:
        chosen(presets(api.own_settings())[index])

    def list_items() -> list:
        """Only the names are kept, since twelve presets can take 10 KB of the heap."""
        own = api.own_settings()
        names, seats = [preset["name"] for preset in presets(own)], own.get("seats", 2)
        items = choices(list(range(len(names))), lambda index: names[index], choose_one)
        return items + [("Dial your own", lambda: dial(seats))]

    api.open(Picker(api, heading, list_items))


def presets(own: dict) -> list[dict]:
    """`own` is the chess clock's section of the settings, as it is stored."""
    usual = _usual(own)
    return ([usual] if usual else []) + list(own.get("presets", ())) + list(PRESETS)


def options_of(own: dict, preset: dict) -> dict:
    """A preset takes what it lacks from the settings."""
    options = {name: preset[name] for name in preset if name not in ("name", "seats")}
    inherited: tuple = SWITCHES
    if preset.get("seats", 2) != 2 or options.get("board_game"):
        inherited += ("nudge_s", "round_bonus_s")
        options["board_game"] = True
    return dict({name: own[name] for name in inherited if name in own}, **options)


def _usual(own: dict) -> dict | None:
    """The settings' own game, unless it is the first preset. They are stored without defaults."""
    odds = [int(name[-1]) for name in own if name.startswith("control") and name != "control"]
    usual: dict = dict({"control": DEFAULT_CONTROL, "seats": max([2] + odds)}, **own)
    for name in ("presets",) + SWITCHES:
        usual.pop(name, None)
    if usual == {"control": DEFAULT_CONTROL, "seats": 2}:
        return None
    return dict(usual, name="Usual: " + ("time odds" if odds else in_short(usual["control"])))


def restart(pads: "Pads", seats: int, options: dict, actions: list) -> None:
    """Begin a new game at this table. A name newly given in the settings takes the seat."""
    names, began = list(pads.api.default_names()), pads.session.setup["names"]
    names += [""] * (pads.state.players - len(names))
    for index, now in enumerate(pads.session.player_names()):
        if not names[index] or names[index] in began[index : index + 1]:
            names[index] = now
    if names[:2] != pads.session.player_names()[:2]:  # other people, so another match
        actions = [action for action in actions if action[0] != "match"]
    pads.api.close_all()  # the menus and their presets leave the heap first
    pads.api.start("chess", seats, options, tuple(actions), names)


def options_now(pads: "Pads") -> dict:
    """The options that this game began with, and the nudge and round bonus as they are now."""
    state = pads.state
    nudge_s, bonus_s = state.nudge_ms // 1000, state.round_bonus_ms // 1000
    return dict(state.options, nudge_s=nudge_s, round_bonus_s=bonus_s)


def begin_rematch(pads: "Pads") -> None:
    """This game is ended, and stays among the saved games. Two players swap colours."""
    state = pads.state
    if state.running():
        pads.api.record(("end",))
    actions: list = []
    if state.players == 2 and any(state.points()):
        actions.append(("match",) + tuple(state.points()))
    if not pads.board_game:
        actions.append(("white", 3 - state.white))
    restart(pads, state.players, options_now(pads), actions)
