"""Which events of a game a guest who has just connected is sent."""

from clue_protocol.hashes import story_digest
from clue_protocol.match import Match
from clue_protocol.wire.events import Event, HandedOver, seen_by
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


def rest_of_past_game(state: State, match: Match, guest: Guest, hello: Hello) -> list[Event]:
    """Returns the rest of a game that the table has left behind, if the client asks for it.

    Its end opened every card, so a name is enough to be told it as that seat. Whoever quit has
    been forgotten by then, and comes back as a new guest.
    """
    assert match.over
    if hello.attempt != match.terms.attempt or match.terms.rules_version > guest.rules_version:
        return []
    if not rest_of_game(match, hello.seat, hello):  # all heard, perhaps under another name
        return []
    seats: dict[str, int | None] = {
        member.name: seat for seat, side in enumerate(match.terms.seats) for member in side.members
    }
    for entry in match.entries:
        if isinstance(entry, HandedOver):
            if entry.name == entry.to == guest.name and guest.token_hash in state.moved_tokens:
                return []  # the device that the seat left would take the rest for forgeries
            seats[entry.name] = None
            seats[entry.to] = entry.seat
    return rest_of_game(match, seats.get(guest.name), hello)
