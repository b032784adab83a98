"""What is true of a person at a table, as words such as "owner", "playing" or "roll"."""

from msgspec.structs import asdict

from clue_protocol.hand_over import possible_hand_overs
from clue_protocol.view import View
from clue_protocol.wire.messages import Lobby, OwnerRequest


def circumstances(view: View, name: str) -> set[str]:
    facts = {**asdict(view.may), "dealt": view.started, "board": view.tokens}
    if lobby := view.lobby:
        members = lobby.seats[lobby.you].members if lobby.you is not None else ()
        facts |= {
            lobby.phase: True,
            "owner": lobby.owner_name == name,
            "player": members,
            "may_allow": any(name in request.waits_for for request in lobby.requests),
            "may_deny": requests_to_answer(lobby, name),
            "seat_to_give": any(possible_hand_overs(lobby, view.out)),
            "teams": lobby.options.teams,
            "stand_in": any(member.stand_in for member in members if member.name == name),
        }
        for flag in ("locked", "announced", "paused"):
            facts[flag if getattr(lobby, flag) else f"un{flag}"] = True
    return {fact for fact, holds in facts.items() if holds}


def requests_to_answer(lobby: Lobby, name: str) -> list[OwnerRequest]:
    """Returns the requests that wait for this person. The owner can also end any of the others."""
    return [it for it in lobby.requests if name in it.waits_for or name == lobby.owner_name]
