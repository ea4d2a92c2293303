"""What the pads' cards say. The rules are T-Minus's defaults, and the odds are worked out here."""

from dataclasses import dataclass
from fractions import Fraction

DIE_FACES = 10
THROW_FEE_MIN = 2
MOST_BIDS = 3

Rows = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Card:
    game: str
    holder: str
    buttons: Rows  # the press, and what it does
    rules: Rows  # a word to look for, and the rule
    has_odds: bool = False


def chance_to_win(added: int, opposed: int) -> Fraction:
    """Only a deciding throw counts, and each deciding face is as likely as any other."""
    return Fraction(1 + added, 2 + added + opposed)


def mean_fees_min(added: int, opposed: int) -> Fraction:
    """What a roll's undecided throws cost on average, bids apart."""
    return THROW_FEE_MIN * (Fraction(DIE_FACES, 2 + added + opposed) - 1)


def faces(lowest: int, highest: int) -> str:
    return f"{lowest}–{highest}" if highest > lowest else str(lowest)


def odds_table() -> list[list[str]]:
    bids = range(MOST_BIDS + 1)
    rows = [["", *(f"Fails on {faces(1, 1 + opposed)}" for opposed in bids)]]
    for added in bids:
        cells = [
            f"<b>{float(chance_to_win(added, opposed)):.0%}</b>"
            f" {float(mean_fees_min(added, opposed)):.1f}"
            for opposed in bids
        ]
        rows.append([f"Wins on {faces(DIE_FACES - added, DIE_FACES)}", *cells])
    return rows


ODDS_KEY = "<b>The chance to win</b>, then the minutes that undecided throws cost on average."

T_MINUS_PLAYER = Card(
    "T-Minus",
    "player",
    buttons=(
        (
            "GO",
            "Enter the Moment (5 min). Once in, open a roll. In your roll, throw again (2 min).",
        ),
        ("+", "Boost before you throw: 1 min for a winning face. Vote."),
        ("STAKE", "In your roll, use the ready Stake. Otherwise, ready another."),
        ("Hold STAKE", "In another's roll: lend a Stake, or Emotion Against Reason."),
        ("Committee", "GO buys the Stake or your Spare Time. + buys less."),
    ),
    rules=(
        ("Life", "360 min, then 120 in Part Two. Everyone's runs in every Moment."),
        ("Allotment", "30 min for the creator, 25 for who enters. What you pay comes off it too."),
        ("Rolls", "A 10 wins and a 1 fails. Boosts and Stakes add 3 faces at most."),
        ("Stakes", "Cost 1 min a point. The first use is free, then 1 min each."),
        ("Spare Time", "Part Two: buy up to twice what the GM set against you, 20 in all."),
    ),
    has_odds=True,
)

T_MINUS_GM = Card(
    "T-Minus",
    "GM",
    buttons=(
        ("YES", "Start the Moment. The roll is won. Adjourn."),
        ("NO", "The roll has failed. Hold, then YES: wrap the Moment."),
        ("+", "Oppose: one more failing face."),
        ("UNDO", "Names the last action. Again takes it back."),
        ("PAUSE", "Stops and starts every clock."),
    ),
    rules=(("Pool", "Part One: 5 min for each point of the Stake. At most 2 on a roll."),),
    has_odds=True,
)

SETS = {"t-minus": [T_MINUS_GM, *[T_MINUS_PLAYER] * 4]}
