"""Chooses which of a game's events to send to a guest who has just connected."""

from clue_protocol.hashes import story_digest
from clue_protocol.match import Match
from clue_protocol.wire.events import Entry, Event, HandedOver, Played, seen_by
from clue_protocol.wire.fields import Terms
from clue_protocol.wire.intents import Hello
from clue_server.referee.state import Guest, State


def rest_of_game(match: Match, seat: int | None, hello: Hello) -> list[Event]:
    """Returns the events after those that the client has, or all if its own differ from ours."""
    events = seen_by(seat, match.events)
    goes_on = (
        (hello.attempt, hello.seat) == (match.terms.attempt, seat)
        and hello.events <= len(events)
        and (hello.digest is None or hello.digest == story_digest(events[: hello.events]))
    )
    return events[hello.events if goes_on else 0 :]


def may_lack_the_end(terms: Terms, hello: Hello) -> bool:
    """Returns whether a client asks for this game, or has heard nothing of a slow one."""
    is_unheard = terms.options.is_slow and hello.highest_attempt < terms.attempt
    return is_unheard or hello.attempt == terms.attempt


def _was_absent_throughout(match: Match, name: str) -> bool:
    """Returns whether this player was dealt in and took no part, on any device.

    A client with no memory of the game would take any share or move of hers for a forgery.
    """
    members = (member for side in match.terms.seats for member in side.members)
    is_absent = any(member.name == name and not member.share for member in members)
    return is_absent and not any(_is_by(name, entry) for entry in match.entries)


def _is_by(name: str, entry: Entry) -> bool:
    if isinstance(entry, Played):
        return entry.by == name and entry.agent != "stand_in"
    return name == (entry.to if isinstance(entry, HandedOver) else entry.by)


def rest_of_past_game(state: State, match: Match, guest: Guest, hello: Hello) -> list[Event]:
    """Returns the rest of a game that the table has left behind, if the client lacks it.

    Its end opened every card, so a name is enough to be told it as that seat. Whoever quit has
    been forgotten by then, and comes back as a new guest.
    """
    assert match.over
    if not may_lack_the_end(match.terms, hello) or match.terms.rules_version > guest.rules_version:
        return []
    if hello.attempt != match.terms.attempt and not _was_absent_throughout(match, guest.name):
        return []
    if not rest_of_game(match, hello.seat, hello):  # all heard, perhaps under another name
        return []
    moves = (entry for entry in match.entries if isinstance(entry, HandedOver))
    has_moved = any(move.name == move.to == guest.name for move in moves)
    if has_moved and guest.token_hash in state.moved_tokens:
        return []  # the device that the seat left would take the rest for forgeries
    return rest_of_game(match, seat_by_name(match, guest.name), hello)


def seat_by_name(match: Match, name: str) -> int | None:
    """Returns the seat that this name has in a match, after its hand-overs."""
    seats: dict[str, int | None] = {
        member.name: seat for seat, side in enumerate(match.terms.seats) for member in side.members
    }
    for entry in match.entries:
        if isinstance(entry, HandedOver):
            seats[entry.name] = None
            seats[entry.to] = entry.seat
    return seats.get(name)
