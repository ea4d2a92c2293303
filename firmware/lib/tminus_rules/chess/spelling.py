"""Writes a control in its standard spelling, which `Control` and the reader both take."""

from ..times import MINUTE_MS

DOUBTFUL_MINUTES = 180  # a bare base this large, with a bonus, might be a PGN tag's seconds


def spell_seconds(time_ms: int) -> str:
    seconds, fraction = divmod(time_ms, 1000)
    return ("%d.%03d" % (seconds, fraction)).rstrip("0") if fraction else str(seconds)


def spell_time(time_ms: int) -> str:
    return spell_seconds(time_ms) + "s" if time_ms % MINUTE_MS else "%dm" % (time_ms // MINUTE_MS)


def spell_stages(stages: list) -> str:
    """From (moves, time_ms, kind of bonus, bonus_ms) for each stage."""
    texts = []
    for moves, time_ms, kind, bonus_ms in stages:
        time = spell_time(time_ms)
        if time_ms < DOUBTFUL_MINUTES * MINUTE_MS:
            time = time.rstrip("m")
        bonus = kind + spell_seconds(bonus_ms) if bonus_ms else ""
        texts.append(("%d/" % moves if moves else "") + time + bonus)
    return ",".join(texts)
