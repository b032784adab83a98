"""Words a table's invites, its listing on the LAN, and a saved seat at it."""

import datetime
from collections.abc import Mapping

from clue_client.connection.discovery import Found
from clue_client.storage.seat_file import SeatFile
from clue_client.text.story import describe_options
from clue_protocol.invite import Invite, Reach, read_invite
from clue_protocol.phrases import joined, msg, msg_in

_MOST_SCORES = 6
REACHES: dict[Reach, str] = {
    "computer": msg_in("reach", "on this computer"),
    "network": msg_in("reach", "on this network"),
    "private network": msg_in("reach", "on your private network (such as Tailscale)"),
    "anywhere": msg_in("reach", "anywhere"),
}


def invite_lines(
    invites: list[Invite], *, hosting: bool, reaches: Mapping[Invite, str] | None = None
) -> list[str]:
    """Returns each invite with its reach and, if the server is ours, how to reach further."""
    lines = []
    for invite in invites:
        reach = reaches[invite] if reaches else REACHES[invite.reach]
        lines += [msg("Invite for players {reach}:", reach=reach), f"  clue join {invite}"]
    furthest = {invite.reach for invite in invites}
    if hosting and furthest == {"computer"}:
        lines.append(msg("Only this computer can join. To reach your network, leave out --bind."))
    elif hosting and invites and "anywhere" not in furthest:
        lines.append(msg("For friends who are not on your network, use the command elsewhere."))
    return lines


def describe_found(found: Found) -> str:
    listing = found.listing
    seats = msg("{taken} of {seats} seats", taken=listing.players, seats=listing.seats)
    state = "" if listing.phase == "lobby" else msg("already started")
    return msg(
        "{name}'s table at {address}: {facts}",
        name=listing.host,
        address=found.invites[0].address,
        facts=joined([seats, describe_options(listing.options), state], ", "),
    )


def day_of(seat: SeatFile) -> str:
    """Returns when the seat was last used, as in "yesterday", "Friday" or "3 March"."""
    day, ago = _last_used(seat)
    if ago <= 1:
        return msg("yesterday") if ago == 1 else msg("today")
    return msg("{day:weekday}", day=day) if ago < 7 else msg("{day:day}", day=day)


def on_day(seat: SeatFile) -> str:
    return day_of(seat) if _last_used(seat)[1] <= 1 else msg("on {day}", day=day_of(seat))


def _last_used(seat: SeatFile) -> tuple[datetime.date, int]:
    """Returns the day on which the seat was last used, and how many days ago that is."""
    day = datetime.date.fromtimestamp(seat.modified)
    return day, (datetime.date.today() - day).days


def with_score(title: str, seat: SeatFile) -> str:
    """Adds the last score to a title, as in "Your table from Friday. Wins: Mia 3, Mum 2"."""
    wins = [*seat.last_seen.wins.items()][:_MOST_SCORES] if seat.last_seen else []
    score = ", ".join(f"{name} {won}" for name, won in wins)
    return msg("{title}. Wins: {score}", title=title, score=score) if score else title


def own_table(seat: SeatFile) -> str:
    return with_score(msg("Your table from {day}", day=day_of(seat)), seat)


def hosts_table(seat: SeatFile) -> str:
    """Returns a name such as "Mum's table", or the address if the seat file names no host."""
    assert seat.joined
    host = seat.last_seen and seat.last_seen.host
    if host:
        return msg("{name}'s table", name=host)
    return msg("the table at {address}", address=read_invite(seat.joined.invite).address)


def unfinished_game(seat: SeatFile) -> str:
    assert seat.joined
    name, moment = seat.name, datetime.datetime.fromtimestamp(seat.modified)
    when = msg("{moment:day}, {moment:time}", moment=moment)
    if not seat.hosted:
        address = read_invite(seat.joined.invite).address
        return msg("{name}'s seat at {address} ({when})", name=name, address=address, when=when)
    if seat.hosted.solo:
        return msg("{name}'s game against bots ({when})", name=name, when=when)
    return msg("{name}'s own table ({when})", name=name, when=when)
