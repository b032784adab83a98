"""Words a table from outside: its invites, its listing on the LAN, and a saved seat at it."""

import datetime
from collections.abc import Mapping

from clue_client.connection.discovery import Found
from clue_client.storage.seat_file import SeatFile
from clue_client.text.story import describe_options
from clue_protocol.invite import Invite, Reach, read_invite
from clue_protocol.phrases import msg

_MOST_SCORES = 6
REACHES: dict[Reach, str] = {
    "computer": "on this computer",
    "network": "on this network",
    "private network": "on your private network (such as Tailscale)",
    "anywhere": "anywhere",
}


def invite_lines(
    invites: list[Invite], *, hosting: bool, reaches: Mapping[Invite, str] | None = None
) -> list[str]:
    """Returns each invite with its reach and, if the server is ours, how to reach further."""
    lines = []
    for invite in invites:
        reach = reaches[invite] if reaches else REACHES[invite.reach]
        lines += [f"Invite for players {reach}:", f"  clue join {invite}"]
    furthest = {invite.reach for invite in invites}
    if hosting and furthest == {"computer"}:
        lines.append("Only this computer can join. To reach your network, leave out --bind.")
    elif hosting and invites and "anywhere" not in furthest:
        lines.append(msg("For friends who are not on your network, use the command elsewhere."))
    # Whoever typed a tunnel's address would be shown its provider's key, and not ours.
    direct = (invite for invite in invites if not invite.authorities)
    if fingerprint := next((invite.fingerprint for invite in direct if invite.fingerprint), None):
        lines.append(f"Whoever types only HOST:PORT/CODE should see {in_groups(fingerprint)}.")
    return lines


def in_groups(fingerprint: str) -> str:
    return " ".join(fingerprint[at : at + 4] for at in range(0, len(fingerprint), 4))


def describe_found(found: Found) -> str:
    listing = found.listing
    state = "" if listing.phase == "lobby" else ", already started"
    return (
        f"{listing.host}'s table at {found.invites[0].address}: {listing.players} of "
        f"{listing.seats} seats, {describe_options(listing.options)}{state}. "
        f"Fingerprint {in_groups(listing.fingerprint)}"
    )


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
