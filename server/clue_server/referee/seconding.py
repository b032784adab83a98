"""Who must say yes to a request before it is granted.

A request for a seat shows that seat's cards to a new device, and the referee cannot tell whose
device that is. So during a game it needs the owner's yes and that of a *seconder*, another player.

A request only records who has said yes. Whether that is enough is judged afresh from the table as
it stands, so one person never counts twice as ownership moves, and the yes of a player who has
since gone out seconds nothing.
"""

from collections.abc import Collection

from clue_protocol.phrases import msg
from clue_server.referee.state import Guest, PendingRequest, State


def seconders(state: State, request: PendingRequest, out: Collection[int]) -> list[Guest]:
    """Returns the players of whom one must second the request, whether they are here or not."""
    if not request.is_for_a_seat or state.phase != "playing":
        return []
    # Whoever was handed the owner's seat may be the owner herself, in another window.
    in_her_seat = [guest.replaced_by for guest in state.guests if guest.id == state.owner]
    others = [
        player
        for player in state.players
        if player.id not in (state.owner, request.guest)
        and player.name not in in_her_seat
        and player.can_be_asked
        and not player.bot
        and player.seat not in out
    ]
    # The owner's team-mates would gain as much as the owner from a look at the other team's hand.
    seat = _seat_of(state, request.guest)
    team_mates = [player for player in others if player.seat == seat]
    return team_mates if team_mates and seat != _seat_of(state, state.owner) else others


def waits_for_the_end(state: State, request: PendingRequest, out: Collection[int]) -> bool:
    """Returns whether the only person who could agree is an owner who has seen the envelope."""
    owner_is_out = _seat_of(state, state.owner) in out
    return request.is_for_a_seat and owner_is_out and not seconders(state, request, out)


def is_agreed(state: State, request: PendingRequest, out: Collection[int]) -> bool:
    """Returns whether the request has every yes that it needs."""
    if state.owner not in request.agreed or waits_for_the_end(state, request, out):
        return False
    players = seconders(state, request, out)
    return not players or any(player.id in request.agreed for player in players)


def awaited(
    state: State, request: PendingRequest, here: Collection[int], out: Collection[int]
) -> list[Guest]:
    """Returns those to ask now: first the owner, so that a stranger can disturb nobody else."""
    if waits_for_the_end(state, request, out) or (request.to and request.to not in here):
        return []
    if request.kind == "return" and request.guest == state.owner:  # until the table is lent
        return []
    if state.owner in request.agreed:
        return seconders(state, request, out)
    return [guest for guest in state.guests if guest.id == state.owner]


def describe_wait(state: State, request: PendingRequest, out: Collection[int]) -> str:
    """Tells a device that asks to return what it waits for. It names nobody else at the table."""
    name = next(guest.name for guest in state.guests if guest.id == request.guest)
    if request.guest == state.owner:
        return msg(
            "This is {name}'s table, so another player must let you back in. They are asked once "
            "one of them has been at it for a minute, and are shown the number {number}.",
            name=name,
            number=str(request.number),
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
