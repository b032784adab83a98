"""Lets people join and leave a table, and passes on its ownership."""

import hmac
from collections.abc import Collection

from msgspec.structs import replace

from clue_protocol.cards import Suspect
from clue_protocol.errors import Refusal
from clue_protocol.permissions import removal_refusal
from clue_protocol.text import clean_name, name_key, readings
from clue_protocol.wire.intents import Hello
from clue_server.limits import Limits
from clue_server.referee.compatibility import check_joining
from clue_server.referee.seat_moves import moved_away
from clue_server.referee.seating import capacity
from clue_server.referee.state import Guest, State, hash_token

_MOST_REMOVED = 400
_MOST_FORGOTTEN_DEALS = 1000


def returning(state: State, hello: Hello) -> Guest | None:
    """Returns the guest whose name and token these are. A name alone proves nothing."""
    guest = state.find(hello.name)
    if not (guest and guest.token_hash and hello.token):
        return None
    return guest if hmac.compare_digest(guest.token_hash, hash_token(hello.token)) else None


def join(state: State, hello: Hello, here: Collection[int], limits: Limits) -> State:
    """Returns the state with the hello's sender at the table, as a new or a returning guest."""
    guest = returning(state, hello)
    state = _readmit(state, guest, hello) if guest else _admit(state, hello, here, limits)
    state = state.changing(
        state.named(hello.name),
        share=hello.share,
        rules_version=hello.rules_version,
        wants_seat=hello.wants_seat,
        back_on_key=hello.back_on_key,
        can_be_asked=hello.can_be_asked,
    )
    state = seat_latecomers(state, {*here, state.named(hello.name).id})
    check_joining(state, state.named(hello.name))
    return _after_absence(state, state.named(hello.name), hello)


def _after_absence(state: State, guest: Guest, hello: Hello) -> State:
    # After a restored backup, a deal under a number that a client has seen would look like a lie.
    remembered = max(hello.attempt, hello.highest_attempt)
    if max(state.attempts, state.used_attempts) < remembered:
        state = replace(
            state, used_attempts=min(remembered, state.attempts + _MOST_FORGOTTEN_DEALS)
        )
    if state.failed and guest.id in state.failed.untold:
        untold = tuple(id for id in state.failed.untold if id != guest.id)
        state = replace(state, failed=replace(state.failed, untold=untold))
    return state


def _readmit(state: State, guest: Guest, hello: Hello) -> State:
    """Takes back a guest who has come with their token."""
    if guest.watching and not hello.watch:
        if state.phase == "lobby":
            if guest.id != state.owner:
                _check_unlocked(state)
            check_room(state)
            state = _seat(state, guest)
        elif guest.replaced_by:
            told = (
                f"While you were away, the table's owner handed your seat to {guest.replaced_by}."
            )
            if hello.wants_seat:  # this client offers to watch
                raise Refusal("table_started", told)
            raise Refusal("removed", f"{told} Join with --watch to follow the game.")
    # A client that only mended its connection is no sign that a person who resigned is back.
    stays = guest.stand_in in ("resigned", "gone") and hello.events > 0
    state = state.without_requests("return", guest)
    return state.changing(guest, quit=False, stand_in=guest.stand_in if stays else None)


def _admit(state: State, hello: Hello, here: Collection[int], limits: Limits) -> State:
    """Adds a new guest, unless their name, the table's phase or a limit forbids it."""
    name = clean_name(hello.name, limits.name_length)
    token_hash = hash_token(hello.token) if hello.token else None
    if "" in readings(name):
        raise Refusal("bad_name", "That name would show as a blank. Choose another.")
    if token_hash in state.removed or any(readings(name) & readings(it) for it in state.removed):
        raise Refusal("removed", f"{name} was removed from this table. That name cannot come back.")
    if token_hash in state.moved_tokens and (moved := state.find(name)):
        raise moved_away(moved.name)
    _check_unlocked(state)
    away = (g for g in state.guests if g.watching and g.id not in here)
    gone = [g for g in away if g.id != state.owner and not g.replaced_by]
    state = state.without(*(guest for guest in gone if guest is state.lookalike(name)))
    if twin := state.lookalike(name):
        raise Refusal(
            "name_taken",
            f"Someone at this table is called {twin.name}. Choose another name; or, if that is "
            "you, join from the device that you used before, or ask for the seat in a terminal.",
        )
    if hello.watch:
        if sum(guest.watching for guest in state.guests) >= limits.watchers_per_table:
            if not gone:
                raise Refusal("limit", "This table has all the watchers it can take. Try later.")
            state = state.without(*gone)
    elif state.phase != "lobby" and hello.wants_seat:  # this client offers to watch
        busy = "is over" if state.phase == "ended" else "has started"
        raise Refusal("table_started", f"This table's game {busy}.")
    elif state.phase == "ended":
        raise Refusal(
            "table_started", "This table's game is over. Join when its owner calls a rematch."
        )
    elif state.phase != "lobby":
        raise Refusal(
            "table_started",
            "This table's game has started. Join with --watch to follow it; its owner can then "
            "hand you the seat of a player who is away.",
        )
    else:
        check_room(state)
    state = state.adding(name, token_hash=token_hash, watching=hello.watch, may_own=hello.may_own)
    state = _restore_score(state, state.guests[-1])
    may_own = hello.create or (hello.may_own and not hello.watch)
    return replace(state, owner=state.last_id) if state.owner is None and may_own else state


def _restore_score(state: State, guest: Guest) -> State:
    """Gives someone who has been here before their score, and their character if it is free."""
    for regular in state.regulars:
        if regular.name_key == name_key(guest.name):
            state = replace(state, regulars=tuple(r for r in state.regulars if r is not regular))
            character = _if_free(state, regular.character)
            return state.changing(guest, wins=regular.wins, character=character)
    return state


def _if_free(state: State, character: Suspect | None) -> Suspect | None:
    return None if any(player.character == character for player in state.players) else character


def _seat(state: State, watcher: Guest) -> State:
    return state.changing(watcher, watching=False, character=_if_free(state, watcher.character))


def seat_latecomers(state: State, here: Collection[int], *, oust_bots: bool = False) -> State:
    """Seats the watchers who would rather play, as room allows, in a lobby that is not locked."""
    if state.phase != "lobby" or state.locked:
        return state
    waiting = (g for g in state.guests if g.watching and g.wants_seat and g.id in here)
    for guest in sorted(waiting, key=lambda guest: guest.id):
        if len(state.players) >= capacity(state.options):
            bots = [player for player in state.players if player.bot]
            if not (oust_bots and bots):
                break
            state = state.without(max(bots, key=lambda bot: bot.id))
        state = _seat(state, guest)
    return state


def _check_unlocked(state: State) -> None:
    if state.locked:
        raise Refusal("table_locked", "This table is locked. Ask its owner to unlock it.")


def check_room(state: State) -> None:
    if len(state.players) >= capacity(state.options):
        raise Refusal(
            "table_full",
            f"This table is full, with {len(state.players)} players. Its owner can remove one, "
            "and anyone can join with --watch.",
        )


def leave(state: State, guest: Guest, here: Collection[int], is_out: bool) -> State:
    if state.owner == guest.id:
        state = pass_ownership(state, here)
    # A name that has played in this game stays taken, so that the record means one person by it.
    if (guest.watching and not guest.replaced_by) or state.phase == "lobby":
        return state.without(guest)
    if is_out:  # nobody can be handed the seat, and its cards must still be shown
        state = state.changing(guest, stand_in="away")
    return state.changing(guest, quit=True)


def heirs(state: State) -> list[Guest]:
    """Returns those who could own the table, in order round it from its owner."""
    ids = [guest.id for guest in state.guests]
    at = ids.index(state.owner) + 1 if state.owner else 0
    others = (g for g in (*state.guests[at:], *state.guests[:at]) if g.id != state.owner)
    return [guest for guest in others if guest.may_own and not (guest.watching or guest.quit)]


def pass_ownership(state: State, here: Collection[int]) -> State:
    """Passes the table to the next heir, preferring one who is here."""
    heir = min(heirs(state), key=lambda heir: heir.id not in here, default=None)
    return replace(state, owner=heir.id) if heir else state


def remove(state: State, guest: Guest) -> State:
    """Removes a guest. A person's name and token cannot come back."""
    owns, plays = guest.id == state.owner, not guest.watching
    if refusal := removal_refusal(state.phase, is_owner=owns, is_player=plays):
        raise refusal
    if guest.bot:
        return state.without(guest)
    banned = filter(None, (name_key(guest.name), guest.token_hash))
    return replace(state.without(guest), removed=(*state.removed, *banned)[-_MOST_REMOVED:])
