"""Who must say yes to a request before it is granted.

A request for a seat shows that seat's cards to a new device, and the referee cannot tell whose
device that is. So during a game it needs the owner's yes and that of a *seconder*, another player.
A slow table is not lent, so a request for its owner's own seat has a *deputy*: the first other
player to say yes, whose word counts as the owner's for that request alone.

A request only records who has said yes. Whether that is enough is judged afresh from the table as
it stands, so one person never counts twice as ownership moves, and the yes of a player who has
since gone out seconds nothing.
"""

from collections.abc import Collection

from clue_protocol.phrases import msg
from clue_server.referee.state import Guest, PendingRequest, State


def is_for_a_slow_owner(state: State, request: PendingRequest) -> bool:
    """Returns whether a device asks to return as the owner of a slow table."""
    return state.options.is_slow and (request.kind, request.guest) == ("return", state.owner)


def needs_two(state: State, request: PendingRequest) -> bool:
    """Returns whether the request would give away a hand of cards, or a slow table."""
    is_for_cards = request.is_for_a_seat and state.phase == "playing"
    return is_for_cards or is_for_a_slow_owner(state, request)


def other_people(state: State, out: Collection[int]) -> list[Guest]:
    """Returns the players, apart from the owner, whose yes can count."""
    # Whoever was handed the owner's seat may be the owner herself, in another window.
    in_her_seat = [guest.replaced_by for guest in state.guests if guest.id == state.owner]
    return [
        player
        for player in state.players
        if player.id != state.owner
        and player.name not in in_her_seat
        and player.can_be_asked
        and not player.bot
        and player.seat not in out
    ]


def approver(state: State, request: PendingRequest, out: Collection[int]) -> int | None:
    """Returns whose yes comes first: the owner, or else her deputy, once there is one."""
    if not is_for_a_slow_owner(state, request):
        return state.owner
    people = {player.id for player in other_people(state, out)}
    return next((id for id in request.agreed if id in people), None)


def seconders(state: State, request: PendingRequest, out: Collection[int]) -> list[Guest]:
    """Returns the players of whom one must second the request, whether they are here or not."""
    if not needs_two(state, request):
        return []
    first = approver(state, request, out)
    others = [it for it in other_people(state, out) if it.id not in (first, request.guest)]
    if first is None:  # any of them can be the deputy
        return others
    # The owner's team-mates would gain as much as the owner from a look at the other team's hand.
    seat = _seat_of(state, request.guest)
    team_mates = [player for player in others if player.seat == seat]
    return team_mates if team_mates and seat != _seat_of(state, first) else others


def waits_for_the_end(state: State, request: PendingRequest, out: Collection[int]) -> bool:
    """Returns whether the only person who could agree is an owner who has seen the envelope."""
    owner_is_out = _seat_of(state, state.owner) in out
    return request.is_for_a_seat and owner_is_out and not seconders(state, request, out)


def is_agreed(state: State, request: PendingRequest, out: Collection[int]) -> bool:
    """Returns whether the request has every yes that it needs."""
    if waits_for_the_end(state, request, out):
        return False
    if approver(state, request, out) not in request.agreed:
        return False
    players = seconders(state, request, out)
    return not players or any(player.id in request.agreed for player in players)


def awaited(
    state: State, request: PendingRequest, here: Collection[int], out: Collection[int]
) -> list[Guest]:
    """Returns those to ask now: first the owner, so that a stranger can disturb nobody else."""
    if waits_for_the_end(state, request, out) or (request.to and request.to not in here):
        return []
    if is_for_a_slow_owner(state, request):
        return seconders(state, request, out)
    if request.kind == "return" and request.guest == state.owner:  # until the table is lent
        return []
    if state.owner in request.agreed:
        return seconders(state, request, out)
    return [guest for guest in state.guests if guest.id == state.owner]


def describe_wait(state: State, request: PendingRequest, out: Collection[int]) -> str:
    """Tells a device that asks to return what it waits for. It names nobody else at the table."""
    name = next(guest.name for guest in state.guests if guest.id == request.guest)
    if is_for_a_slow_owner(state, request):
        return msg(
            "This is {name}'s table, so the other players must let you back in. They are asked "
            "when they next come, and are shown the number {number}.",
            name=name,
            number=request.number,
        )
    if request.guest == state.owner:
        return msg(
            "This is {name}'s table, so another player must let you back in. They are asked once "
            "one of them has been at it for a minute, and are shown the number {number}.",
            name=name,
            number=request.number,
        )
    if waits_for_the_end(state, request, out):
        return msg(
            "Waiting for this game to end. The table's owner is out, and no other player "
            "can agree to let you back in as {name}, so a stand-in can finish it for you. "
            "The owner is then asked, and shown the number {number}.",
            name=name,
            number=request.number,
        )
    if seconders(state, request, out):
        return msg(
            "Waiting for the table's owner and one other player to let you back in as "
            "{name}. If the other players are away, one must come back first. Their "
            "screens show the number {number}.",
            name=name,
            number=request.number,
        )
    return msg(
        "Waiting for the table's owner to let you back in as {name}. Their screen shows "
        "the number {number}.",
        name=name,
        number=request.number,
    )


def _seat_of(state: State, guest_id: int | None) -> int | None:
    return next((guest.seat for guest in state.guests if guest.id == guest_id), None)
