"""Collects everyone's share of the seed, so that nobody chooses it: docs/programmers/proof.md."""

from collections.abc import Collection

from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.hashes import commitment, contributors
from clue_protocol.phrases import msg
from clue_protocol.rules import completed_rig, deal
from clue_protocol.rules.versions import new_terms
from clue_protocol.text import listed
from clue_protocol.wire.intents import Commit, Open
from clue_protocol.wire.messages import Committed, DealFailed, Dealing
from clue_server.referee.compatibility import cleared_to_deal
from clue_server.referee.seating import seat_numbers, sides
from clue_server.referee.settings import Randomness
from clue_server.referee.state import Deal, FailedDeal, Guest, State


def start(
    state: State, here: Collection[int], table_id: str, referee_key: str, random: Randomness
) -> State:
    """Begins a deal, with the referee's own share committed."""
    attempt, rigged = max(state.attempts, state.used_attempts) + 1, state.rig is not None
    terms = new_terms(table_id, attempt, sides(state, here), state.options, referee_key, rigged)
    rig = state.rig and completed_rig(
        state.rig, random.randbytes(32), len(terms.seats), terms.options
    )
    if rig:  # refuse one that does not fit this table before anyone gives a share
        deal(b"", len(terms.seats), terms.options, rig)
    share, others = random.randbytes(32).hex(), (None,) * (len(contributors(terms)) - 1)
    dealing = Deal(terms, (commitment(terms, None, share), *others), (share, *others), rig)
    state = replace(state, phase="dealing", attempts=attempt, dealing=dealing)
    state = replace(state, failed=None, used_attempts=0)
    return _advance(cleared_to_deal(state), dealing)


def contribute(state: State, guest: Guest, given: Commit | Open) -> State:
    """Takes a player's commitment or, once everyone has committed, their share."""
    dealing = state.dealing
    if dealing is None or given.attempt != dealing.terms.attempt:
        raise Refusal("not_now", msg("That deal is no longer being made."))
    if guest.name not in awaited(dealing) or isinstance(given, Open) != all(dealing.commitments):
        raise Refusal("not_now", msg("The deal is not waiting for that from you."))
    at = contributors(dealing.terms).index(guest.name)
    if isinstance(given, Commit):
        commitments = (*dealing.commitments[:at], given.commitment, *dealing.commitments[at + 1 :])
        return _advance(state, replace(dealing, commitments=commitments))
    if commitment(dealing.terms, guest.name, given.share) != dealing.commitments[at]:
        raise Refusal("illegal", "That is not the share that you committed to.")
    shares = (*dealing.shares[:at], given.share, *dealing.shares[at + 1 :])
    return _advance(state, replace(dealing, shares=shares))


def _advance(state: State, dealing: Deal) -> State:
    """Stores the deal so far, and starts the game once every share is in."""
    if not all(dealing.shares):
        return replace(state, dealing=dealing)
    seat_of = seat_numbers(state)
    guests = tuple(
        replace(g, seat=seat_of.get(g.id), replaced_by=None, let_in_by=None, missed_deadlines=0)
        for g in state.guests
    )
    return replace(
        state, guests=guests, phase="playing", dealing=None, game=dealing, previous=state.game
    )


def awaited(dealing: Deal) -> list[str]:
    """Lists who has yet to commit or, once everyone has, to open their share."""
    due = dealing.shares if all(dealing.commitments) else dealing.commitments
    return [who for who, it in zip(contributors(dealing.terms), due, strict=True) if who and not it]


def request(dealing: Deal) -> Dealing | Committed:
    """Returns the message that those who are awaited must answer."""
    if not all(dealing.commitments):
        return Dealing(dealing.terms)
    return Committed(dealing.terms, tuple(filter(None, dealing.commitments)))


def give_up(state: State, here: Collection[int]) -> tuple[State, DealFailed]:
    """Ends a deal whose shares came too late, and returns the message that says whose."""
    assert state.dealing
    late = awaited(state.dealing)
    message = (
        f"No share of the shuffle came from {listed(late)}, so the table is back in the lobby. "
        "Its owner can start again, or remove them."
    )
    failure = DealFailed(tuple(late), message)
    untold = tuple(guest.id for guest in state.guests if not guest.bot and guest.id not in here)
    return replace(state.in_lobby(), failed=FailedDeal(failure, untold)), failure
