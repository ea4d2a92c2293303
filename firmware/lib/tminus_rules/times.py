"""Times as people write them: SS, M:SS or H:MM:SS, with up to three decimals."""

from . import BadInput
from .options import show, to_int

MINUTE_MS = 60_000


def write_time(time_ms: int) -> str:
    """The exact time, in the form that `read_time` takes."""
    seconds, fraction = divmod(abs(time_ms), 1000)
    minutes, seconds = divmod(seconds, 60)
    if minutes < 60:
        text = "%d:%02d" % (minutes, seconds)
    else:
        text = "%d:%02d:%02d" % (minutes // 60, minutes % 60, seconds)
    return ("-" if time_ms < 0 else "") + text + (".%03d" % fraction if fraction else "")


def write_countdown(time_ms: int) -> str:
    """Whole seconds, rounded up as on the pads, so that 0:00 means that nothing is left."""
    return write_time(-(-time_ms // 1000) * 1000)


def read_time(text: str) -> int:
    whole, point, decimals = text.partition(".")
    fields = whole.split(":")
    numbers = [to_int(field) for field in fields]
    fraction = to_int((decimals + "00")[:3]) if point else 0
    if "-" in text or len(fields) > 3 or fraction is None or None in numbers:
        raise BadInput("%s is not a time: write SS, M:SS or H:MM:SS" % show(text))
    if point and not 1 <= len(decimals) <= 3:
        raise BadInput("%s is not a time: it takes one to three decimals" % show(text))
    seconds = 0
    for index, number in enumerate(numbers):
        assert number is not None
        if index and (len(fields[index]) != 2 or number > 59):
            raise BadInput("%s is not a time: after a colon come 00 to 59" % show(text))
        seconds = seconds * 60 + number
    return seconds * 1000 + fraction
