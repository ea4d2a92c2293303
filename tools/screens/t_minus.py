"""Every screen of T-Minus: a short game of four, then what only three players see."""

from collections.abc import Iterator

from tminus_board.pins import GM, GO, NO, PLUS, STAKE, UNDO, YES
from tools.rig.t_minus import new_table
from tools.screens.gallery import Stop


def screens() -> Iterator[Stop]:
    yield from _part_one()
    yield from _part_two()
    yield from _three_players()


def _part_one() -> Iterator[Stop]:
    table = new_table(names=["Ana", "Ben", "Zoë", "Maximilian"])
    table.press(1, GO)
    yield "draft", table.frames(GM, 1, 2)
    table.press(GM, YES)
    yield "draft dealt", table.frames(GM)
    table.press(GM, YES)
    table.press(1, PLUS)
    yield "framing", table.frames(GM, 1, 2)
    table.play("moment 1 stake=2; wait 2:00; enter 2")
    yield "Moment", table.frames(GM, 1, 3)
    table.play("roll 1; boost; oppose")
    yield "roll", table.frames(GM, 1, 2)
    table.play("throw again")
    table.press(3, GO)
    yield "undecided and refused", table.frames(1, 3)
    table.play("throw win")
    yield "won", table.frames(GM, 1)
    table.press(GM, UNDO)
    yield "undo", table.frames(GM)
    table.play("wait 20:30")
    yield "running low", table.frames(GM, 1)
    table.play("pause")
    yield "paused", table.frames(GM, 2)
    table.play("resume")
    table.hold(GM, NO)
    yield "wrap", table.frames(GM)
    table.press(GM, YES)
    table.play("buy 2")
    yield "Committee", table.frames(GM, 1, 2, 3)
    table.play("buy 1; adjourn; moment 2 stake=3; wrap; buy 1; adjourn; moment 3 stake=1; enter 1")
    yield "ready Stake", table.frames(1)
    table.play("roll 3")
    yield "Break the Glass", table.frames(1)
    table.play("throw fail")
    yield "failed", table.frames(3)
    table.play("roll 1")
    yield "roll with a Stake", table.frames(1)
    table.play("throw win; wrap; adjourn; moment 4 stake=1; wrap; adjourn")
    table.press(1, PLUS, times=2)
    table.press(3, PLUS)
    yield "vote", table.frames(GM, 1)
    table.press(2, PLUS, times=2)
    table.press(GM, YES)
    yield "voted", table.frames(GM)


def _part_two() -> Iterator[Stop]:
    table = new_table(part1=20, part2=45)
    table.play("questions how=1 why=2 against=3 help=4; moment 1 stake=3; enter 2; wait 10:00")
    table.play("wrap; buy 1; buy 2; adjourn; moment 2 stake=1; wait 3:00; adjourn")
    yield "wrap-up", table.frames(GM, 1, 2, 3)
    table.play("pass 1; pass 3; pass 4")
    yield "second draft", table.frames(GM, 1)
    table.play("questions consequences=1 strings=2 source=3 stop=4")
    yield "second framing", table.frames(1)
    table.play("moment 1; enter 2; enter 3; roll 2; oppose; oppose")
    yield "Emotion", table.frames(GM, 1, 2)
    table.play("emotion; oppose; oppose; throw again; throw again; throw win; wait 20")
    yield "Spare Time earned", table.frames(2)
    table.play("wait 24:30")
    yield "out", table.frames(GM, 2)
    table.play("wrap")
    table.press(2, PLUS)
    yield "Spare Time", table.frames(2)
    table.play("spare 2 4; adjourn; moment 2; wait 25:00")
    yield "overtime", table.frames(GM, 2)
    table.play("wrap; adjourn; moment 3; wrap; adjourn; moment 4; wrap; adjourn")
    yield "Final framing", table.frames(GM, 2)
    table.play("moment gm; wait 5:30")
    yield "Final Moment", table.frames(GM, 1, 2)
    table.play("resolve")
    yield "the end", table.frames(GM, 1, 2)


def _three_players() -> Iterator[Stop]:
    table = new_table(3, names=[], part1=45, dice="clock")
    table.play("questions how=gm why=1 against=2 help=3")
    table.press(GM, NO)
    yield "placing", table.frames(GM, 1, 4)
    table.play("moment gm stake=2 with=1,2; roll 1")
    table.press(1, GO)
    yield "the clock throws", table.frames(GM, 1)
    while table.session.state.roll:
        table.press(1, GO)
    yield "the clock has thrown", table.frames(1)
    table.play("wrap; temp 2 2")
    table.press(2, PLUS)
    yield "temporary Stakes", table.frames(GM, 2)
    table.play(
        "adjourn; moment 1 stake=1; wait 30:00; adjourn; moment 2 stake=1; wait 30:00; adjourn"
    )
    while table.trace()["part"] == "one":
        table.press(table.trace()["due"][0], STAKE)
    table.play("questions consequences=gm strings=1 source=2 stop=3; moment gm with=1; roll 1")
    yield "the GM's Emotion", table.frames(GM)
