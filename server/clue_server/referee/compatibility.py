"""Keeps a game from a client that does not know its version of the rules."""

from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg
from clue_server.referee.state import Guest, State


def too_old(guest: Guest) -> Refusal:
    return Refusal(
        "too_old",
        msg(
            "{name}'s clue is too old for this table's rules. Upgrade it, or choose a game that is "
            "not slow and has no house rules.",
            name=guest.name,
        ),
    )


def check_joining(state: State, guest: Guest) -> None:
    """Refuses a guest who does not know the rules of the game. A lobby takes anyone."""
    deal = state.current_deal
    if deal and not guest.bot and guest.rules_version < deal.terms.rules_version:
        raise too_old(guest)


def cleared_to_deal(state: State) -> State:
    """Drops the watchers who do not know the rules. Refuses if a player or the owner does not."""
    for guest in state.guests:
        try:
            check_joining(state, guest)
        except Refusal:
            if not guest.watching or guest.id == state.owner:
                raise
            if guest.id != state.founder:  # an absent founder stays, but cannot join this game
                state = state.without(guest)
    return state
