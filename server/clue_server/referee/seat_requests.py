"""Requests for a seat: collecting each yes, and ending those that the table has left behind."""

from collections.abc import Collection

from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.hand_over import hand_over_refusal
from clue_server.referee import requests, seating, seconding
from clue_server.referee.state import Guest, PendingRequest, State


def propose_hand_over(
    state: State, holder: Guest, watcher: Guest, here: Collection[int], out: Collection[int]
) -> tuple[State, PendingRequest]:
    """Adds a request to hand a seat over, in place of any earlier one for that seat."""
    lobby = seating.lobby(state, here, out)
    if refusal := hand_over_refusal(lobby, out, holder.name, watcher.name):
        raise refusal
    state = state.without_requests("hand_over", holder)
    state = requests.add(state, "hand_over", holder, to=watcher.id)
    return state, state.requests[-1]


def agree(
    state: State, request: PendingRequest, guest: Guest, here: Collection[int], out: Collection[int]
) -> tuple[State, PendingRequest]:
    """Records a yes from the owner or a seconder. Returns the new state and request."""
    if seconding.waits_for_the_end(state, request, out):
        raise Refusal(
            "not_allowed",
            "You are out, and no other player can agree to this, so it must wait for the end of "
            "the game. A stand-in can play that seat until then.",
        )
    if request.to and request.to not in here:
        raise Refusal("not_now", "The watcher who would get that seat is away. Wait for them.")
    if guest.id in request.agreed:
        raise Refusal("not_allowed", "You have said yes already. Someone else must agree too.")
    agreed = replace(request, agreed=(*request.agreed, guest.id))
    standing = tuple(agreed if other == request else other for other in state.requests)
    return replace(state, requests=standing), agreed


def reviewed(state: State, here: Collection[int], out: Collection[int]) -> State:
    """Returns the state without the requests for a seat, and the yeses, that no longer hold."""
    standing = tuple(
        _without_stale_yeses(state, request, out)
        for request in state.requests
        if _stands(state, request, here, out)
    )
    return state if standing == state.requests else replace(state, requests=standing)


def _stands(
    state: State, request: PendingRequest, here: Collection[int], out: Collection[int]
) -> bool:
    if not request.is_for_a_seat:
        return True
    guests = {guest.id: guest for guest in state.guests}
    holder = guests[request.guest]
    if request.to is None:
        return holder.seat not in out
    if request.to not in guests:
        return False
    # The request waits for a watcher who is away, as a phone disconnects whenever it locks.
    lobby = seating.lobby(replace(state, requests=()), {*here, request.to}, out)
    return hand_over_refusal(lobby, out, holder.name, guests[request.to].name) is None


def _without_stale_yeses(
    state: State, request: PendingRequest, out: Collection[int]
) -> PendingRequest:
    """Forgets each yes when its game ends, or when the table changes so that no more is needed.

    The owner is then asked again, so that a seat only ever moves as someone says yes.
    """
    if state.phase != "playing" or seconding.is_agreed(state, request, out):
        return replace(request, agreed=())
    return request
