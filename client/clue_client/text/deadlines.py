"""Words a deadline as a day and a time, in the reader's own zone."""

from datetime import datetime, tzinfo

from clue_protocol.phrases import msg


def until(deadline: float, zone: tzinfo | None, now: float) -> str:
    """Returns words such as "until Tuesday 9:00". With no zone, it is this computer's.

    Both times are in seconds since the epoch. A deadline a week or more away also gets its date.
    """
    when, today = datetime.fromtimestamp(deadline, zone), datetime.fromtimestamp(now, zone).date()
    if (when.date() - today).days < 7:
        return msg("until {when:weekday} {when:time}", when=when)
    return msg("until {when:weekday} {when:day}, {when:time}", when=when)
