"""What the pads' cards say. The figures are the rules' defaults, and the odds are worked out."""

from dataclasses import dataclass
from fractions import Fraction

from tminus_rules.t_minus.options import read_options
from tminus_rules.time_hack import state as time_hack

DIE_FACES = 10
DEFAULTS = read_options({}, 4)
PLAYER_BUTTONS = ("GO", "+", "STAKE")
GM_BUTTONS = ("YES", "NO", "+")

Rows = dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class Odds:
    columns: tuple[str, ...]
    rows: Rows
    key: str


@dataclass(frozen=True)
class Card:
    game: str
    holder: str
    buttons: tuple[str, ...]
    presses: Rows  # by when, what each of `buttons` does
    notes: dict[str, str]  # by the word or button to look for
    odds: Odds | None = None


def chance_to_win(added: int, opposed: int) -> Fraction:
    """Only a deciding throw counts, and each deciding face is as likely as any other."""
    return Fraction(1 + added, 2 + added + opposed)


def mean_fees_min(added: int, opposed: int) -> Fraction:
    """What a roll's undecided throws cost on average, bids apart."""
    return DEFAULTS["throw_fee"] * (Fraction(DIE_FACES, 2 + added + opposed) - 1)


def faces(lowest: int, highest: int) -> str:
    return f"{lowest}–{highest}" if highest > lowest else str(lowest)


def t_minus_odds() -> Odds:
    def cell(*bids: int) -> str:
        return f"{float(chance_to_win(*bids)):.0%} ({float(mean_fees_min(*bids)):.1f})"

    opposition = range(DEFAULTS["max_oppose2"] + 1)
    rows = {
        f"Wins {faces(DIE_FACES - added, DIE_FACES)}": tuple(
            cell(added, opposed) for opposed in opposition
        )
        for added in range(DEFAULTS["max_boost"] + 1)
    }
    columns = tuple(f"Fails {faces(1, 1 + opposed)}" for opposed in opposition)
    return Odds(
        columns, rows, "The chance to win (and the average minutes lost to undecided throws)."
    )


def time_hack_odds() -> Odds:
    targets = range(2, time_hack.HARDEST + 1)

    def chances(skilled: bool) -> tuple[str, ...]:
        counts = (time_hack.odds(target, skilled) for target in targets)
        return tuple(f"{good / throws:.0%}" for good, throws in counts)

    glitches = tuple(f"{3.5 * (target - 1):g}%" for target in targets)
    return Odds(
        tuple(str(target) for target in targets),
        {"One die": chances(False), "Skilled": chances(True), "Anomaly": glitches},
        "By target: the chance to succeed, and that a retake ends in an anomaly.",
    )


def with_figures(notes: dict[str, str]) -> dict[str, str]:
    return {key: words.format(**DEFAULTS) for key, words in notes.items()}


UNDO = "Names the last action. Press again to take it back."
MISSING_PAD = "Hold UNDO to act for it: YES is its GO, and NO its STAKE."

T_MINUS_PLAYER = Card(
    "T-Minus",
    "player",
    PLAYER_BUTTONS,
    {
        "Draft": ("Take the question", "Next question", "Put it back"),
        "Vote": ("", "Vote, or change", ""),
        "You frame": ("", "Set the Stake", ""),
        "Moment": (f"Enter: {DEFAULTS['entry_fee']} min", "", "Ready another"),
        "Once in": ("Open a roll", "", "Ready another"),
        "Your roll": (
            f"Again: {DEFAULTS['throw_fee']} min",
            f"Boost: {DEFAULTS['boost_fee']} min",
            "Use ready Stake",
        ),
        "Other rolls": ("", "", "Hold: your power"),
        "Committee": ("Buy", "Other, or less", "Return it all"),
        "Wrap-ups": ("Go next", "", "Pass"),
    },
    with_figures(
        {
            "Time": "Life is {part1} min, then {part2} in Part Two, and runs in every Moment. "
            "Allotments: {allotment} for the creator, {entry_allotment} for others. "
            "Fees come off life and allotment.",
            "Rolls": "A 10 wins and a 1 fails. Before you throw, each boost adds a winning face, "
            "and a Stake its rank: {max_boost} at most.",
            "Stakes": "{stake_price} min a rank. One use is free, then {reuse_fee} min each. "
            "In Part One only the holder of How may use them.",
            "Powers": "How, in Part One: lend a Stake, {glass_fee} min more. "
            "Consequences, later: restate the goal, {emotion_fee} min.",
            "Spare Time": "Part Two: you may buy {spare_per_oppose} min for each minute set "
            "against you, up to {max_spare}. Your Final Moment lasts that, plus {final_life}.",
        }
    ),
    t_minus_odds(),
)

T_MINUS_GM = Card(
    "T-Minus",
    "GM",
    GM_BUTTONS,
    {
        "Draft": ("Deal, then begin", "Clear the picks", ""),
        "Vote": ("Agree", "", "Pick the creator"),
        "Framing": ("Start the Moment", "Back to the vote", "Set the Stake"),
        "Moment": ("", "Hold, then YES: wrap it early", ""),
        "Roll": ("Won: you narrate", "Failed: they do", "Oppose"),
        "Committee": ("Adjourn", "", ""),
        "Wrap-ups": ("Start", "Pass for them", "Another player"),
    },
    with_figures(
        {
            "UNDO": UNDO,
            "PAUSE": "Stops and starts the clocks. While paused, + is the menu.",
            "Opposing": "Each adds a failing face. Part One: {max_oppose1} a roll, from a pool of "
            "{pool_per_point} for each point of the Stake. Later: {max_oppose2} a roll, of which "
            "{auto_oppose} is automatic, and no pool.",
            "3 players": "Your own Moments last {gm_moment} min; as you frame one, NO places "
            "players. From Part Two, hold YES in a roll to restate its goal: once a Moment for "
            "each player.",
            "Lost pad": MISSING_PAD,
        }
    ),
    t_minus_odds(),
)

CHESS_PLAYER = Card(
    "Chess clock",
    "player",
    PLAYER_BUTTONS[:2],
    {
        "To begin": (
            "Start. With two players, it starts the other's clock",
            "Start your own clock",
        ),
        "Your turn": ("End your turn", "Hold: pass for the rest of the round"),
        "Other turns": ("", "Hold: take the turn"),
        "Shared time": ("Begin the next round, with you first", ""),
        "Game over": ("", "Twice: rematch"),
    },
    {
        "Your clock": "It runs while your screen is the bright one.",
        "Warnings": "Two beeps as time gets low, four at 10 seconds, and a tick for each of the "
        "last 5. Each seat has its own pitch.",
        "Shared time": "Nobody is charged. It begins once all have passed.",
    },
)

CHESS_GM = Card(
    "Chess clock",
    "GM",
    GM_BUTTONS,
    {
        "To begin": ("Start", "", "Set up seats and time odds"),
        "Playing": ("", "Hold: shared time", "Hold: reverse the order"),
        "Shared time": ("Next round", "", "Change the order"),
        "Paused": ("Hold: rematch", "Hold: end the game", "Menu, to correct a clock"),
        "Game over": ("Twice: rematch", "", ""),
    },
    {"UNDO": UNDO, "PAUSE": "Stops and starts the clock.", "Lost pad": MISSING_PAD},
)

TIME_HACK_RULES = {
    "Attempts": "A d6 at or over the GM's target succeeds. If skilled, the better of two.",
    "Retakes": "Whoever has the machine may retake a failure, and so succeed. Throw one die fewer "
    "than the target: the sum is the XP gained, and the glitch percentage.",
    "Anomalies": "The GM's d100 makes one if it is at or under the glitch percentage.",
}

TIME_HACK_PLAYER = Card(
    "Time Hack",
    "player",
    PLAYER_BUTTONS,
    {
        "Playing": ("Throw for the target", "Look to the future", "Look to the past"),
        "Looking": ("Jump to this event", "A later event", "An earlier event"),
        "You failed": ("Retake", "Let it stand", ""),
        "Real dice": ("Enter this die", "Raise its face", "Back"),
    },
    TIME_HACK_RULES,
    time_hack_odds(),
)

TIME_HACK_GM = Card(
    "Time Hack",
    "GM",
    GM_BUTTONS,
    {
        "Playing": ("Skilled, or not", "After a jump: an anomaly", "Raise the target"),
        "A retake": ("Throw the d100", "", ""),
    },
    {
        "UNDO": UNDO,
        "PAUSE": "The menu: events, XP, anomalies and the machine.",
        **TIME_HACK_RULES,
        "Lost pad": MISSING_PAD,
    },
    time_hack_odds(),
)

SETS = {
    "t-minus": [T_MINUS_GM, *[T_MINUS_PLAYER] * 4],
    "chess": [CHESS_GM, *[CHESS_PLAYER] * 6],
    "time-hack": [TIME_HACK_GM, *[TIME_HACK_PLAYER] * 3],
}
