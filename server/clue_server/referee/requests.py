"""What people ask of a table's owner, in everyone's sight, until the owner answers."""

import secrets
from typing import Literal

from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_server.referee.state import Guest, PendingRequest, State

_NUMBERS = range(1000, 10_000)


def pending(state: State, kind: str, guest: Guest) -> PendingRequest | None:
    return next((r for r in state.requests if (r.kind, r.guest) == (kind, guest.id)), None)


def add(
    state: State,
    kind: Literal["pause", "return", "hand_over"],
    guest: Guest,
    token_hash: str | None = None,
    *,
    to: int | None = None,
) -> State:
    request = PendingRequest(_new_number(state), kind, guest.id, token_hash, to)
    return replace(state, requests=(*state.requests, request))


def ask_to_join(state: State, name: str) -> State:
    """Adds the request of someone who chose the table from the network's list."""
    if state.owner is None:
        raise Refusal("not_now", "This table has no owner to ask. To join, you need its invite.")
    request = PendingRequest(_new_number(state), "join", guest=0, name=name)
    return replace(state, requests=(*state.requests, request))


def _new_number(state: State) -> int:
    """Picks at random, so that an answer cannot land on a request that came in between."""
    taken = {request.number for request in state.requests}
    return secrets.choice([number for number in _NUMBERS if number not in taken])


def take(state: State, number: int) -> tuple[State, PendingRequest]:
    """The state without this request, and the request."""
    for request in state.requests:
        if request.number == number:
            others = tuple(other for other in state.requests if other is not request)
            return replace(state, requests=others), request
    raise Refusal("stale", "That request no longer stands.")


def ask_pause(state: State, guest: Guest) -> State:
    state.require("playing", "ask for a pause")
    if state.paused:
        raise Refusal("paused", "The game is paused already.")
    return state if pending(state, "pause", guest) else add(state, "pause", guest)


def pause(state: State, paused: bool) -> State:
    return replace(state.without_requests("pause"), paused=paused)
