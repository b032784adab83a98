"""Which seat may be handed to which watcher. The referee and the front ends both ask here."""

from collections.abc import Collection, Iterator

from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg
from clue_protocol.wire.messages import Lobby

REQUESTS_FOR_A_SEAT = ("return", "hand_over")  # the kinds that would show a seat's cards


def hand_over_refusal(lobby: Lobby, out: Collection[int], name: str, to: str) -> Refusal | None:
    """Returns why the seat of `name` cannot go to the watcher `to` now, or None if it can.

    `out` has the seats that have accused wrongly.
    """
    if lobby.phase != "playing":
        return Refusal("not_now", msg("A seat can be handed over only during a game."))
    if out:  # whoever saw the envelope could come back as a watcher, and win
        return Refusal(
            "not_allowed",
            msg(
                "Someone is out and has seen the envelope, so no seat can be handed over in "
                "this game. A stand-in can play for a player who is away."
            ),
        )
    if name not in _unattended(lobby):
        if lobby.options.is_slow:
            return Refusal("not_allowed", still_has_time(name))
        return Refusal("not_allowed", msg("{name} is not a player who is away.", name=name))
    if to not in lobby.watchers:
        return Refusal(
            "not_allowed", msg("A seat can go only to someone who is here as a watcher.")
        )
    if to in lobby.replaced:
        return Refusal("not_allowed", msg("{to} has had a seat in this game already.", to=to))
    return None


def still_has_time(name: str) -> str:
    """Says why nobody else can give away this player's seat in a slow game."""
    return msg(
        "This is a slow game, so {name} keeps the seat unless the time for a move runs out.",
        name=name,
    )


def possible_hand_overs(lobby: Lobby, out: Collection[int]) -> Iterator[tuple[str, str]]:
    """Yields the name of each player or bot with that of each watcher who could have the seat."""
    for name in _unattended(lobby):
        for to in lobby.watchers:
            if hand_over_refusal(lobby, out, name, to) is None:
                yield name, to


def _unattended(lobby: Lobby) -> list[str]:
    people = (person for chair in lobby.seats for person in chair.members)
    return [person.name for person in people if person.bot or person.away or person.overdue]
