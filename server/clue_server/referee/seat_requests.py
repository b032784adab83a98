"""Requests for a seat, to return to it or to hand it over: making, agreeing and ending them."""

from collections.abc import Collection

from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.hand_over import hand_over_refusal, still_has_time
from clue_protocol.phrases import joined, msg
from clue_protocol.wire.intents import Hello
from clue_server.referee import names, ownership, requests, seat_moves, seating, seconding
from clue_server.referee.settings import Randomness
from clue_server.referee.state import Guest, PendingRequest, State, hash_token


def ask_to_return(
    state: State,
    hello: Hello,
    here: Collection[int],
    out: Collection[int],
    random: Randomness,
    attended: Collection[int],
) -> State:
    """Adds a new device's request for the seat that it names, unless it has made it already.

    One device at a time can ask for a seat. `attended` has the numbers of the requests whose
    devices are connected: any other gives way to a newer one.
    """
    if made_by(state, hello):
        return state
    guest = state.named(hello.name)
    check_return(state, guest, here, out)
    seat_moves.check_client(state, guest, hello)
    if not _can_be_answered(state, guest, out):
        raise Refusal(
            "nobody_to_ask",
            msg(
                "This is {name}'s table, and nobody else at it can let you back in. "
                "Go back to the phone or computer that you used before, or open a new table.",
                name=guest.name,
            ),
        )
    if any(it.guest == guest.id and it.number in attended for it in state.requests):
        raise Refusal(
            "name_taken", msg("Someone is asking for {name}'s seat already.", name=guest.name)
        )
    state, token_hash = state.without_requests("return", guest), seat_moves.new_token_hash(hello)
    return requests.add(state, random, "return", guest.id, token_hash=token_hash)


def made_by(state: State, hello: Hello) -> PendingRequest | None:
    """Returns the request to return that this hello's device has made, if it stands."""
    token_hash = hash_token(hello.token or "")
    return next((request for request in state.requests if request.token_hash == token_hash), None)


def withdraw(state: State, token: str) -> State:
    """Returns the state without the request to return that was made with this token."""
    token_hash = hash_token(token)
    return replace(
        state, requests=tuple(it for it in state.requests if it.token_hash != token_hash)
    )


def _can_be_answered(state: State, holder: Guest, out: Collection[int]) -> bool:
    """Returns whether anyone but the seat's own player owns the table, or could act for her."""
    if state.options.is_slow and holder.id == state.owner:
        # Being away is normal here, so without a missed deadline whoever is awake could take it.
        return bool(holder.missed_deadlines and seconding.other_people(state, out))
    return state.owner not in (None, holder.id) or any(
        heir.id != holder.id for heir in ownership.borrowers(state)
    )


def check_return(state: State, guest: Guest, here: Collection[int], out: Collection[int]) -> None:
    """Refuses unless the guest is an absent player whose seat a new device may ask for."""
    names.refuse_if_a_bots(guest)
    if guest.watching:
        raise Refusal(
            "name_taken",
            msg("{name} is not a player's name here, but it is taken.", name=guest.name),
        )
    if guest.id in here:
        raise Refusal(
            "name_taken",
            msg(
                "{name} is connected, and can get a seat code from the menu. If that device "
                "has just died, try again in a minute.",
                name=guest.name,
            ),
        )
    if guest.seat in out:
        raise Refusal(
            "name_taken",
            msg(
                "{name} is out and has seen the envelope, so until this game ends that seat "
                "moves only by its player's own code.",
                name=guest.name,
            ),
        )
    if _has_time(state, guest):
        advice = msg("If that is you, get a seat code from the device that you used before.")
        raise Refusal("name_taken", joined([still_has_time(guest.name), advice]))


def _has_time(state: State, holder: Guest) -> bool:
    """Returns whether the holder plays a slow game, and has missed no deadline since her visit."""
    return state.options.is_slow and state.phase == "playing" and not holder.missed_deadlines


def propose_hand_over(
    state: State,
    holder: Guest,
    watcher: Guest,
    here: Collection[int],
    out: Collection[int],
    random: Randomness,
) -> State:
    """Adds a request to hand a seat over, in place of any earlier one for that seat."""
    lobby = seating.lobby(state, here, out)
    if refusal := hand_over_refusal(lobby, out, holder.name, watcher.name):
        raise refusal
    state = state.without_requests("hand_over", holder)
    return requests.add(state, random, "hand_over", holder.id, to=watcher.id)


def agree(
    state: State, request: PendingRequest, guest: Guest, here: Collection[int], out: Collection[int]
) -> tuple[State, PendingRequest]:
    """Records a yes from the owner or a seconder. Returns the new state and request."""
    if seconding.waits_for_the_end(state, request, out):
        raise Refusal(
            "not_allowed",
            msg(
                "You are out, and no other player can agree to this, so it must wait for the "
                "end of the game. A stand-in can play that seat until then."
            ),
        )
    if request.to and request.to not in here:
        raise Refusal("not_now", msg("The watcher who would get that seat is away. Wait for them."))
    if guest.id in request.agreed:
        raise Refusal("not_allowed", msg("You have said yes already. Someone else must agree too."))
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
        is_kept = holder.seat in out or _has_time(state, holder)
        return not is_kept and _can_be_answered(state, holder, out)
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
    if not seconding.needs_two(state, request) or seconding.is_agreed(state, request, out):
        return replace(request, agreed=())
    return request
