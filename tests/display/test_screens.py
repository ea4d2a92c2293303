"""Whatever came before, the glass shows what a fresh paint would, and little goes over the bus."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.display.glass import Glass, gm_view, painted, player_view
from tminus.sim.screen_text import read_screen
from tminus_clock.display import icons, widgets
from tminus_clock.display.screens import Screens

NEVER = 1 << 28
WORDS = st.sampled_from(["", "Ana", "Zoë rolls", icons.GO + " again 2m", "a long line " * 4])
# Just by the places where a time changes its width, its sign or its unit.
TIMES = st.builds(
    lambda seconds, off_ms: seconds * 1000 + off_ms,
    st.sampled_from([-600, -10, 0, 10, 20, 30, 60, 600, 3600, 36000]),
    st.integers(-2500, 2500),
)


@st.composite
def boxes(draw, row, rows, x, width):
    lit, align = draw(st.booleans()), draw(st.sampled_from([widgets.LEFT, widgets.RIGHT]))
    kind = draw(st.integers(0, 5))
    if kind == 0:
        return ()
    if kind == 1:
        return (widgets.text(row, draw(WORDS), x, width, align, lit),)
    if kind == 2 and rows > 1:
        return (widgets.title(row, draw(WORDS), x, width, align, lit),)
    rate, frozen = draw(st.sampled_from([(-1, False), (1, False), (0, False), (0, True)]))
    tenths, up = draw(st.booleans()), draw(st.booleans())
    style = {"tenths": tenths, "align": align, "invert": lit, "up": up}
    return (widgets.digits(row, draw(TIMES), rows, x, width, rate, frozen, **style),)


LAYOUTS = (
    ((0, 4, 0, 87), (1, 2, 89, 39), (4, 1, 0, 20), (5, 3, 0, 128)),
    ((0, 1, 0, 128), (1, 6, 0, 128), (7, 1, 60, 68)),
    ((0, 5, 0, 128), (5, 1, 90, 38), (6, 1, 90, 38)),
)
VIEWS = st.sampled_from(LAYOUTS).flatmap(
    lambda layout: st.tuples(*(boxes(*box) for box in layout)).map(lambda parts: sum(parts, ()))
)


def later(view, elapsed_ms, jump_ms=0):
    return tuple(
        widget._replace(time_ms=widget.time_ms + widget.rate * elapsed_ms + jump_ms)
        if widget.paint is None
        else widget
        for widget in view
    )


WAITS = st.sampled_from([1, 99, 100, 999, 1000, 1000, 1001, 2000, 60_000])
JUMPS = st.tuples(st.sampled_from([0, 300, -1000, 10_000, -20_000, 600_000, -601_000]))


@settings(max_examples=150, deadline=None, derandomize=True)
@given(VIEWS, st.lists(st.one_of(VIEWS.map(list), WAITS, WAITS, JUMPS), max_size=25))
def test_any_views_and_ticks_leave_the_pixels_of_a_fresh_paint(view, steps):
    glass = Glass()
    screens = Screens(glass)
    now_ms = 0
    screens.show(3, view, now_ms)
    for step in steps:
        if isinstance(step, int):
            now_ms += step
            view = later(view, step)
            screens.tick(now_ms)
        else:
            view = tuple(step) if isinstance(step, list) else later(view, 0, *step)
            screens.show(3, view, now_ms)
        assert glass.frames[3] == painted(*view)
        # Nothing changes before the moment that it asks to be woken.
        assert glass.frames[3] == painted(*later(view, screens.due_in_ms(now_ms) - 1))


def ticked(widget, count):
    glass = Glass()
    screens = Screens(glass)
    now_ms = 0
    screens.show(0, (widget,), now_ms)
    seen = [(0, "".join(read_screen(glass.frames[0])))]
    while len(seen) < count:
        now_ms += screens.due_in_ms(now_ms)
        screens.tick(now_ms)
        if (text := "".join(read_screen(glass.frames[0]))) != seen[-1][1]:
            seen.append((now_ms, text))
    return seen


@pytest.mark.parametrize("size", range(1, 7))
@pytest.mark.parametrize(
    ("time_ms", "options", "expected"),
    [
        (1500, {}, [(0, "0:02"), (500, "0:01"), (1500, "0:00"), (2500, "-0:01")]),
        (600_001, {}, [(0, "10:01"), (1, "10:00"), (1001, "9:59")]),
        (3_600_000, {}, [(0, "1:00:00"), (1000, "59:59")]),
        (20_050, {"tenths": True}, [(0, "0:21"), (50, "0:20"), (150, "19.9"), (250, "19.8")]),
        (10_000, {"tenths": True}, [(0, "10.0"), (100, "9.9")]),
        (101, {"tenths": True}, [(0, "0.2"), (1, "0.1"), (101, "0.0"), (1101, "-0:01")]),
        (598_400, {"rate": 1, "up": True}, [(0, "9:58"), (600, "9:59"), (1600, "10:00")]),
    ],
)
def test_a_clock_changes_on_the_millisecond(size, time_ms, options, expected):
    widget = widgets.digits(0, time_ms, size, **{"rate": -1, **options})
    assert ticked(widget, len(expected)) == expected


def full_table(waiting=bool):
    glass = Glass()
    screens = Screens(glass, waiting)
    screens.show(0, gm_view(), 0)
    for pad in range(1, 5):
        screens.show(pad, player_view(), 0)
    screens.tick(1000)
    glass.windows.clear()
    return glass, screens


def test_a_second_sends_only_the_last_digits():
    glass, screens = full_table()
    screens.tick(2000)
    assert glass.windows[:3] == [(0, 1, 5, 95, 100), (1, 0, 4, 74, 87), (1, 1, 2, 121, 128)]
    assert len(glass.windows) == 9


def test_running_clocks_stay_well_under_two_kilobytes_a_second():
    glass, screens = full_table()
    for now_ms in range(2000, 602_000, 1000):
        screens.tick(now_ms)
    sent = sum(pages * (right - left) + 12 for _, _, pages, left, right in glass.windows)
    assert sent / 600 < 500


def test_the_same_view_sends_nothing_and_one_changed_figure_sends_only_itself():
    glass = Glass()
    screens = Screens(glass)
    screens.show(1, (*player_view()[:5], widgets.text(5, "Costs 2m more")), 0)
    glass.windows.clear()
    screens.show(1, (*player_view()[:5], widgets.text(5, "Costs 2m more")), 0)
    assert glass.windows == []
    screens.show(1, (*player_view()[:5], widgets.text(5, "Costs 4m more")), 0)
    left = widgets.text_width("Costs ") + 1
    assert glass.windows == [(1, 5, 1, left, left + 4)]


def test_still_clocks_never_wake_the_loop():
    screens = Screens(Glass())
    screens.show(1, player_view(), 0)
    assert screens.due_in_ms(400) == 600
    screens.show(1, player_view(frozen=True), 400)
    assert screens.due_in_ms(400) >= NEVER - 400


def test_a_waiting_press_cuts_a_tick_short_and_the_rest_follows():
    pressed = []
    glass, screens = full_table(lambda: bool(pressed))
    pressed.append(True)
    screens.tick(2000)
    assert {window[0] for window in glass.windows} == {0}
    assert screens.due_in_ms(2000) == 0
    pressed.clear()
    screens.tick(2003)
    assert read_screen(glass.frames[4])[0] == "5:54:58 Ana"


@pytest.mark.micropython
def test_micropython_paints_the_same_and_allocates_nothing_when_idle(micropython, capsys):
    from tests.display import on_micropython

    on_micropython.print_frames()
    expected = capsys.readouterr().out + "idle passes allocated 0 bytes\n"
    assert micropython(Path(on_micropython.__file__)) == expected
