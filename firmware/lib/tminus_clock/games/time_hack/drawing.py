"""The pieces that several of Time Hack's screens are made of."""

from tminus_rules.time_hack import labels

from ...display import icons, widgets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tminus_rules.session import Session
    from tminus_rules.time_hack.timeline import Timeline

ANOTHER_YEAR = -1  # in a seat's list, the entry after the last event
DIE_PX = 17  # with the gap after it

# A die is 15 px square, and lit. These are its columns, top pixel lowest.
_PLAIN, _EDGE = 0x7FFF, 0x3FFE
_TOP, _MIDDLE, _BOTTOM = 0x001C, 0x01C0, 0x1C00
_ENDS = _TOP | _BOTTOM
_PIPS = (
    (0, _MIDDLE, 0),
    (_BOTTOM, 0, _TOP),
    (_BOTTOM, _MIDDLE, _TOP),
    (_ENDS, 0, _ENDS),
    (_ENDS, _MIDDLE, _ENDS),
    (_ENDS | _MIDDLE, 0, _ENDS | _MIDDLE),
)


def dice(row: int, faces: "tuple | list", x: int = 0) -> tuple:
    """Widgets two rows high, with pips."""
    places = zip(range(x, 128, DIE_PX), faces)
    return tuple([widgets.Widget(_die, row, 2, x, 15, face, 0, False) for x, face in places])


def _die(widget: "Any") -> tuple:
    columns = [_EDGE, _PLAIN]
    for pips in _PIPS[widget.content - 1]:
        columns += [_PLAIN ^ pips] * 3 + [_PLAIN]
    columns.append(_EDGE)
    return bytes([column & 0xFF for column in columns]), bytes([column >> 8 for column in columns])


def line(row: int, text: str, width: int = 128) -> tuple:
    return widgets.text(row, text, 0, width, widgets.CENTRE)


def heading(text: str) -> tuple:
    return widgets.text(0, text, align=widgets.CENTRE, invert=True)


def disturbance(timeline: "Timeline", event: int) -> str:
    """The icon for an event with an anomaly on it, or a rippled one."""
    if timeline.marks[event - 1]:
        return icons.WARNING
    return icons.RIPPLE if timeline.order.index(event) > timeline.first_mark() else ""


def event_text(
    session: "Session", timeline: "Timeline", event: int, width: int = 0, before: str = ""
) -> str:
    """With the number that is on its index card. Given a width, the longest label that fits."""
    start = "%s%s#%d " % (before, disturbance(timeline, event), event)
    names = labels.event_labels(session, timeline, event)
    for name in names[:-1]:
        if not width or widgets.text_width(start + name) <= width:
            return start + name
    return start + names[-1]


def place_of(timeline: "Timeline") -> str:
    return "age" if timeline.birth_year() is None else "year"


def place_in(order: list, event: int) -> int:
    return len(order) if event == ANOTHER_YEAR else order.index(event)
