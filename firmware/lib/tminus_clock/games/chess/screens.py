"""What each pad shows, above the bottom row.

The panel of the seat on turn is lit by one command, so a change of turn alters few pixels here:
keep it so, as the bus takes 3 ms for each row.
"""

from tminus_rules.chess.control import CANADIAN, COUNT_UP, HOURGLASS, JAPANESE, SCRABBLE, in_short
from tminus_rules.chess.state import OVER, PLAYING, READY
from tminus_rules.times import write_countdown, write_time

from ...display import icons, widgets
from ...display.widgets import CENTRE, LEFT, RIGHT, digits, text
from .alerts import is_low

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tminus_rules.chess.state import State
    from tminus_rules.chess.timer import Timer

    from .pads import Pads

_PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")
PAUSE = icons.STAKE + " pause"
END_TURN = icons.GO + " end turn"


def seat_view(pads: "Pads", seat: int) -> tuple:
    state = pads.state
    timer = state.timers[seat - 1]
    low = icons.WARNING + " " if is_low(timer) else ""
    moves = "Moves %d" % timer.moves + ("/%d" % timer.stage_ends if timer.stage_ends else "")
    room = 62 if timer.stage_ends else 78
    if state.phase != PLAYING and state.players == 2 and any(state.points()):
        moves, room = "Match " + match_score(state, seat), 56
    view: tuple = (
        text(0, low + pads.api.name(seat, room - (12 if low else 2)), 1, room),
        text(0, moves, room + 1, 126 - room, RIGHT),
    )
    if seat in state.flagged or seat in state.out:
        why = "OUT" if seat in state.out else "FLAG FELL " + _place(state, seat).upper()
        view += (widgets.title(1, why), seat_time(pads, seat, 3, 3, 0, 128, CENTRE))
    else:
        view += (seat_time(pads, seat, 1, 5, 0, 128, CENTRE),)
    return view + _status(pads, seat, timer)


def opponent_row(pads: "Pads", seat: int) -> tuple:
    """The bottom row in a game of two: the other clock, with its periods in brackets."""
    state, other = pads.state, 3 - seat
    timer = state.timers[other - 1]
    waiting = PAUSE if has_more(state.timers[seat - 1]) else "Wait"
    words = END_TURN if seat == state.turn else waiting
    if _count(timer):
        return (
            text(7, words, 1, 48),
            text(7, pads.api.name(other, 22), 49, 22, RIGHT),
            seat_time(pads, other, 7, 1, 72, 35),
            text(7, "(%d)" % timer.left, 108, 20, RIGHT),
        )
    return (
        text(7, words, 1, 50),
        text(7, pads.api.name(other, 35), 51, 35, RIGHT),
        seat_time(pads, other, 7, 1, 89, 39, LEFT),
    )


def gm_view(pads: "Pads") -> tuple:
    state = pads.state
    size = 6 // state.players  # rows for each seat
    if size == 3 and pads.hub_alone():
        return _gm_heading(pads, False) + _half(pads, 1, 0) + _half(pads, 2, 66)
    view = _gm_heading(pads, True)
    for place, seat in enumerate(state.order):
        row, timer = 1 + place * size, state.timers[seat - 1]
        mark = icons.POINTER if seat == state.turn else icons.PAUSE * state.is_waiting(seat)
        view += (text(row, mark, 0, 7), text(row, pads.api.name(seat, 48), 7, 50))
        note = _standing(state, seat, size > 1) or (_count(timer, size == 1) if size < 3 else "")
        if size == 1:
            view += (text(row, note or _moves(timer, "%d mv", 99), 57, 31, RIGHT),)
            view += (seat_time(pads, seat, row, 1, 89, 39),)
            continue
        view += (text(row + 1, note or _moves(timer, "Moves %d", 999), 11, 46),)
        view += (seat_time(pads, seat, row, size, 57, 71),)
        if size == 3:
            view += (text(row + 2, _count(timer) or _role(state, seat), 11, 46),)
    return view


def _half(pads: "Pads", seat: int, x: int) -> tuple:
    """One side of a screen that two players share. The mover's name is a bright bar."""
    state, timer = pads.state, pads.state.timers[seat - 1]
    lit = seat == state.turn and not pads.session.paused
    name = (icons.WARNING + " ") * is_low(timer) + pads.api.name(seat, 50)
    view = (text(1, name, x, 62, CENTRE, lit), seat_time(pads, seat, 2, 4, x, 62, CENTRE))
    note = _standing(state, seat, True)
    if has_more(timer) and not note:
        return view + more(pads, seat, 6, x + 8, 54)
    note = note or _moves(timer, (_role(state, seat) or "Moves") + " (%d)", 999)
    return view + (text(6, note, x, 62, CENTRE),)


def match_score(state: "State", first: int = 1) -> str:
    points = state.points()
    return "%g-%g" % (points[first - 1] / 2, points[2 - first] / 2)


def _role(state: "State", seat: int) -> str:
    """A player's colour, until a later stage of the control is the more useful thing to show."""
    stage = state.timers[seat - 1].stage
    if stage:
        return "Stage %d" % (stage + 1)
    if state.white and state.has_colours():
        return "White" if seat == state.white else "Black"
    return "First" if seat == state.white and state.phase == READY else ""


def whose(pads: "Pads", seat: int) -> str:
    turn = pads.state.turn
    what = " reaction" if pads.state.waiting else " turn"
    if not turn:
        return "shared time"
    return ("your" if turn == seat else pads.api.name(turn, 48) + "'s") + what


def label(state: "State") -> str:
    """The control, in a few characters."""
    spellings = {timer.control.spelling for timer in state.timers}
    return in_short(spellings.pop()) if len(spellings) == 1 else "Time odds"


def times(state: "State") -> str:
    return ", ".join([write_countdown(timer.life_ms) for timer in state.timers])


def seat_time(
    pads: "Pads", seat: int, row: int, size: int, x: int, width: int, align: int = RIGHT
) -> tuple:
    state = pads.state
    timer = state.timers[seat - 1]
    method, life_ms, paused = timer.control.method, timer.life_ms, pads.session.paused
    rate = 0
    if state.turn and not paused:
        if seat == state.turn:
            rate = 1 if method == COUNT_UP else 0 if state.delay_ms else -1
        elif method == HOURGLASS and state.others(state.turn) == [seat]:
            rate = 1
    # Below zero the digits round away from it, so that -1:01 and 20 points come together.
    up = method == COUNT_UP or life_ms < 0 or (not life_ms and not state.delay_ms)
    return digits(row, life_ms, size, x, width, rate, paused, seat, "", not up, align, False, up)


def turn_time(pads: "Pads", row: int, x: int, invert: bool) -> tuple:
    """How long this turn has run, in 64 pixels. A slow turn has its colours turned round."""
    state = pads.state
    slow = state.is_slow()
    words = icons.WARNING + " Slow" if slow else "React" if state.waiting else "Turn"
    ms, rate, invert = state.turn_ms, int(not pads.session.paused), invert != slow
    return (
        text(row, words, x, 32, RIGHT, invert),
        digits(row, ms, 1, x + 32, 32, rate, what="Turn", align=CENTRE, invert=invert, up=True),
    )


def _status(pads: "Pads", seat: int, timer: "Timer") -> tuple:
    """Row 6 of a seat: how the game stands, or else what more it has for its next move."""
    state, control = pads.state, timer.control
    role = (text(6, _role(state, seat), 1, 38),)
    if state.phase == READY:
        return role + (text(6, change_label(pads, seat), 39, 88, RIGHT),)
    if timer.penalty() and not state.places:
        return (text(6, "Penalty: %d points" % (timer.penalty() or 0), align=CENTRE, invert=True),)
    if state.phase == OVER:
        words = ending(pads) if state.places or seat not in state.flagged else ""
    elif pads.session.paused:
        words = "Paused: " + whose(pads, seat)
    elif seat == state.turn and (pads.board_game or state.nudge_ms or control.overrun):
        if has_more(timer):
            return turn_time(pads, 6, 0, False) + more(pads, seat, 6, 72, 56)
        return turn_time(pads, 6, 32, False)
    elif state.is_waiting(seat):
        words = "The turn will come back"
    elif seat in state.passed:
        words = "Passed for round %d" % state.round
    elif state.is_out(seat) or not has_more(timer):
        words = "Time used" if control.method == COUNT_UP else "" if pads.board_game else PAUSE
        return role + (text(6, words, 39, 88, RIGHT),)
    elif control.method == JAPANESE:
        words = ("Periods: " if timer.overtime else "Then ") + _count(timer)
        if timer.overtime and timer.left == 1:
            words = icons.WARNING + " Last period"
    elif control.method == CANADIAN and timer.overtime:
        words = "Moves to make: %d of %d" % (timer.left, control.count)
    elif control.method == CANADIAN:
        words = "Then %d in %s" % (control.count, write_time(control.overtime_ms))
    elif control.method == SCRABBLE:
        words = "No penalty"
    else:
        return role + more(pads, seat, 6, 40, 56)
    return (text(6, words, align=CENTRE),)


def change_label(pads: "Pads", seat: int) -> str:
    control = in_short(pads.state.timers[seat - 1].control.spelling)
    what = control if len(control) <= 10 else "the control"
    return "%s change %s" % (icons.STAKE, what) if seat <= 2 else control


def has_more(timer: "Timer") -> bool:
    """Whether the main time is not the whole story."""
    control = timer.control
    return bool(control.count or control.method == SCRABBLE or timer.delay_ms())


def more(pads: "Pads", seat: int, row: int, x: int, width: int) -> tuple:
    """The rest of it in short: the delay, the periods, the moves due or the penalty."""
    state = pads.state
    timer = state.timers[seat - 1]
    if not timer.delay_ms() or seat in state.flagged:
        penalty = timer.penalty()
        return (text(row, "-%d pts" % penalty if penalty else _count(timer), x, width),)
    moving = seat == state.turn
    rate = -1 if moving and state.delay_ms and not pads.session.paused else 0
    left_ms = state.delay_ms if moving else timer.delay_ms()
    delay = digits(row, left_ms, 1, x + 25, width - 25, rate, False, seat, "Delay", True, LEFT)
    return (text(row, "Delay", x, 25), delay)


def _count(timer: "Timer", short: bool = False) -> str:
    """The periods left, or the moves due in a block."""
    control = timer.control
    if control.method == JAPANESE:
        return ("(%d)" if short else "%d x " + write_time(control.overtime_ms)) % timer.left
    return "%d due" % timer.left if timer.overtime else ""


def _moves(timer: "Timer", words: str, most: int) -> str:
    return (words if timer.moves <= most else "%d") % timer.moves


def _place(state: "State", seat: int) -> str:
    return _PLACES[state.flagged.index(seat)]


def _standing(state: "State", seat: int, roomy: bool) -> str:
    """For the GM: what is unusual about a seat."""
    flag = icons.FLAG + " " if seat in state.flagged else ""
    if seat in state.out:
        return "Out"
    if seat in state.passed and not state.is_out(seat):
        return flag + ("Passed" if roomy else "pass")
    if flag:
        return flag + _place(state, seat)
    penalty = state.timers[seat - 1].penalty()
    return ("-%d pts" if roomy else "-%d") % penalty if penalty else ""


def ending(pads: "Pads") -> str:
    """The result, or with none, why the game is over."""
    state = pads.state
    if state.places:
        if state.places.count(1) == 1:
            return pads.name(state.places.index(1) + 1) + " won"
        return "A draw" if max(state.places) == 1 else "A tie for 1st"
    if state.out and not state.ended:
        return "%s is left" % pads.name(state.others(state.out[0])[0])
    return "%s flagged first" % pads.name(state.flagged[0]) if state.flagged else "Game over"


def _gm_heading(pads: "Pads", lit: bool) -> tuple:
    state = pads.state
    if state.phase == OVER:
        words = ending(pads)
        if state.players == 2 and any(state.match):
            words += ", " + match_score(state)
    elif pads.session.paused:
        words = "Paused   %s go on  %s menu" % (icons.PAUSE, icons.PLUS)
    elif not state.turn:
        shared = digits(0, state.turn_ms, 1, 88, 40, 1, invert=lit, up=True, what="Shared time")
        return (text(0, "Shared time", 0, 88, invert=lit), shared)
    elif pads.board_game or state.nudge_ms:
        words = "Round %d" % state.round if pads.board_game else label(state)
        return (text(0, words, 0, 64, invert=lit),) + turn_time(pads, 0, 64, lit)
    else:
        words = label(state)
    return (text(0, words, align=CENTRE, invert=lit),)
