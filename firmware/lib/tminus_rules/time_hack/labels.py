"""What events and actions are called, on the pads and on the host alike."""

from .timeline import BIRTH, DEATH, Timeline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..session import Session

_LONGER = {
    "accident": "Accident or injury",
    "disaster": "War or disaster",
    "old-age": "Old age",
    "inventor": "Inventor or engineer",
    "paid": "Paid for",
    "gift": "A gift",
    "other": "Made up",
}


def choice_label(choice: str) -> str:
    return _LONGER.get(choice) or choice[0].upper() + choice[1:]


def event_label(session: "Session", timeline: Timeline, event: int) -> str:
    """The name given from the host, or else what the card says."""
    name = session.name_of("event", event)
    card = timeline.card(event)
    if name or event == BIRTH:
        return name or "Birth"
    step, choice, text = card[:3]
    if step == "event":
        return text or "Event %d" % event
    detail = text or (choice_label(choice) if choice else "")
    if event == DEATH:
        return "Death: " + detail if detail else "Death"
    if step == "turning":
        return "Turning point" if choice == "other" and not text else detail
    return ("Career: " if step == "background" else "Machine: ") + detail


def date_label(timeline: Timeline, event: int) -> str:
    """Such as `age 31, 1981`, `1066` or `before Birth`."""
    age, year = timeline.age(event), timeline.year(event)
    place = timeline.order.index(event)
    early = place < timeline.order.index(BIRTH)
    if not early and place <= timeline.order.index(DEATH):
        parts = [] if age is None else ["age %d" % age]
        return ", ".join(parts if year is None else parts + [year_label(year)])
    if year is not None:
        return year_label(year)
    side = "before Birth" if early else "after Death"
    if age is None:
        return side
    return "%d yr %s" % (-age if early else age - (timeline.lifespan or 0), side)


def year_label(year: int) -> str:
    return "%d BC" % -year if year < 0 else str(year)


def traveller_name(session: "Session", timeline: Timeline) -> str:
    return session.name_of("traveller", 1) or timeline.card(BIRTH)[2]


def traits(session: "Session", card: tuple) -> tuple[str, str]:
    """What the version that a turning point made is better at, and worse at."""
    seat, better, worse = card[4:]
    return session.name_of("better", seat) or better, session.name_of("worse", seat) or worse
