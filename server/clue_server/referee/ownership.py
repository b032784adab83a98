"""Lends a table while its founder is away, returns it to her, and gives it away for good.

The *founder* opened the table, or was given it. The *owner* runs it now, and is the founder unless
she is away and it has been lent. Only her token brings it back: a name proves nothing.
"""

from collections.abc import Collection

from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.permissions import gift_refusal
from clue_protocol.phrases import msg
from clue_server.referee.state import FoundersDevice, Guest, State


def heirs(state: State) -> list[Guest]:
    """Returns the other players who could own the table, in order round it from its owner."""
    ids = [guest.id for guest in state.guests]
    at = ids.index(state.owner) + 1 if state.owner else 0
    others = (g for g in (*state.guests[at:], *state.guests[:at]) if g.id != state.owner)
    return [guest for guest in others if guest.may_own and not (guest.watching or guest.quit)]


def borrowers(state: State) -> list[Guest]:
    """Returns who could be lent the table while its owner is away. A slow table is not lent."""
    return [] if state.options.is_slow else heirs(state)


def lend(state: State, here: Collection[int]) -> State:
    """Lends the table to the next heir, preferring one who is here."""
    heir = min(heirs(state), key=lambda heir: heir.id not in here, default=None)
    return lend_to(state, heir) if heir else state


def lend_to(state: State, guest: Guest) -> State:
    """Makes the guest the owner until the founder returns. With no founder, it is theirs."""
    founder = state.founder
    return replace(state, owner=guest.id, lent_by=None if founder == guest.id else founder)


def give(state: State, founder: Guest, heir: Guest) -> State:
    """Makes the heir the table's founder."""
    if founder.id != state.founder:
        raise Refusal(
            "not_owner", msg("This table is only lent to you, so you cannot give it away.")
        )
    if heir is founder or heir.bot or heir.quit or not heir.may_own:
        raise Refusal("not_allowed", msg("The table can go only to another person who is at it."))
    if refusal := gift_refusal(state.phase, is_player=not heir.watching):
        raise refusal
    return replace(state, owner=heir.id, lent_by=None)


def note_first_device(state: State, holder: Guest) -> State:
    """Remembers the founder's token, when her seat goes to a device that only gave her name.

    That device may really belong to whoever let it in, so her first one can still claim the table.
    """
    if holder.id != state.founder or state.founders_device or not holder.token_hash:
        return state
    return replace(state, founders_device=FoundersDevice(holder.id, holder.token_hash))
