"""Words a table that a person has sat at before, from its seat file."""

import datetime

from clue_client.storage.seat_file import SeatFile
from clue_protocol.invite import read_invite

_MOST_SCORES = 6


def day_of(seat: SeatFile) -> str:
    """Returns when the seat was last used, as in "yesterday", "Friday" or "3 March"."""
    day = datetime.date.fromtimestamp(seat.modified)
    ago = (datetime.date.today() - day).days
    if ago <= 1:
        return "yesterday" if ago == 1 else "today"
    return f"{day:%A}" if ago < 7 else f"{day.day} {day:%B}"


def on_day(seat: SeatFile) -> str:
    day = day_of(seat)
    return day if day in ("today", "yesterday") else f"on {day}"


def with_score(title: str, seat: SeatFile) -> str:
    """Adds the last score to a title, as in "Your table of Friday: Mia 3, Mum 2"."""
    wins = [*seat.last_seen.wins.items()][:_MOST_SCORES] if seat.last_seen else []
    score = ", ".join(f"{name} {won}" for name, won in wins)
    return f"{title}: {score}" if score else title


def own_table(seat: SeatFile) -> str:
    return with_score(f"Your table of {day_of(seat)}", seat)


def hosts_table(seat: SeatFile) -> str:
    """Returns a name such as "Mum's table", or the address if the seat file names no host."""
    assert seat.joined
    host = seat.last_seen and seat.last_seen.host
    return f"{host}'s table" if host else f"the table at {read_invite(seat.joined.invite).address}"


def unfinished_game(seat: SeatFile) -> str:
    assert seat.joined
    when = datetime.datetime.fromtimestamp(seat.modified).strftime("%a %d %b %H:%M")
    if seat.hosted:
        return f"{seat.name}'s {'game against bots' if seat.hosted.solo else 'own table'} ({when})"
    return f"{seat.name}'s seat at {read_invite(seat.joined.invite).address} ({when})"
