"""Keeps the list of what a table's owner has been asked, and adds requests to pause or join."""

from typing import Any

from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg
from clue_server.referee.settings import Randomness
from clue_server.referee.state import Guest, PendingRequest, RequestKind, State

_NUMBERS = range(1000, 10_000)


def is_pending(state: State, kind: RequestKind, guest: Guest) -> bool:
    return any((request.kind, request.guest) == (kind, guest.id) for request in state.requests)


def add(state: State, random: Randomness, kind: RequestKind, guest: int, **fields: Any) -> State:
    """Appends a request. Its number is random, so that no late answer lands on a newer one."""
    taken = {request.number for request in state.requests}
    number = random.choice([number for number in _NUMBERS if number not in taken])
    return replace(state, requests=(*state.requests, PendingRequest(number, kind, guest, **fields)))


def ask_to_join(state: State, name: str, random: Randomness) -> State:
    """Adds the request of someone who chose the table from the network's list."""
    if state.owner is None:
        raise Refusal(
            "not_now", msg("This table has no owner to ask. To join, you need its invite.")
        )
    return add(state, random, "join", guest=0, name=name)


def take(state: State, number: int) -> tuple[State, PendingRequest]:
    """Returns the state without this request, and the request."""
    for request in state.requests:
        if request.number == number:
            others = tuple(other for other in state.requests if other is not request)
            return replace(state, requests=others), request
    raise Refusal("stale", msg("That request no longer stands."))


def ask_pause(state: State, guest: Guest, random: Randomness) -> State:
    if state.paused:
        raise Refusal("paused", msg("The game is paused already."))
    return state if is_pending(state, "pause", guest) else add(state, random, "pause", guest.id)


def pause(state: State, paused: bool) -> State:
    return replace(state.without_requests("pause"), paused=paused)
