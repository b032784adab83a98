"""Giving a bot's or an absent player's seat to a watcher, and what is left to its old holder."""

from collections.abc import Collection

from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.wire.intents import Hello
from clue_server.referee.state import Guest, State


def hand_over(state: State, absent: Guest, newcomer: Guest) -> State:
    """Gives the seat to the newcomer. A person who had it becomes a watcher, and a bot leaves."""
    heir = replace(
        newcomer, watching=False, seat=absent.seat, character=absent.character, team=absent.team
    )
    watcher = replace(absent, watching=True, seat=None, character=None, team=None, stand_in=None)
    guests = (heir if g is absent else g for g in state.guests if g is not newcomer)
    if absent.bot:
        return replace(state, guests=tuple(guests))
    watcher = replace(watcher, replaced_by=newcomer.name, offer=None)
    return replace(state.without_requests("return", absent), guests=(*guests, watcher))


def check_away(guest: Guest, here: Collection[int]) -> None:
    if guest.bot or guest.watching or guest.id in here:
        raise Refusal("not_allowed", f"{guest.name} is not a player who is away.")


def check_return(state: State, guest: Guest, hello: Hello) -> None:
    """Someone whose seat was handed over is told so, unless they come to watch or play again."""
    if not (guest.replaced_by and state.game):
        return
    told = f"While you were away, the table's owner handed your seat to {guest.replaced_by}."
    if guest.watching and not hello.watch and state.phase != "lobby":
        if hello.wants_seat:  # this client offers to watch
            raise Refusal("table_started", told)
        raise Refusal("removed", f"{told} Join with --watch to follow the game.")
