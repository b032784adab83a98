"""Lets people join and leave a table."""

import hmac
from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.permissions import capacity, removal_refusal
from clue_protocol.phrases import joined, msg
from clue_protocol.text import name_key
from clue_protocol.wire.intents import Hello
from clue_server.limits import Limits
from clue_server.referee import names, ownership, seat_moves, wishes
from clue_server.referee.compatibility import check_joining
from clue_server.referee.seating import if_free
from clue_server.referee.state import Guest, State, hash_token

_MOST_REMOVED = 400
_MOST_FORGOTTEN_DEALS = 1000


def as_screen(hello: Hello, limits: Limits) -> Hello:
    """Returns a big screen's hello with no wish but to watch, under a name made from its token.

    No person is shown that name, so the screen must not choose one that a person might want.
    """
    return replace(
        hello,
        name=hash_token(hello.token or "")[: limits.name_length],
        watch=True,
        create=False,
        may_own=False,
        wants_seat=False,
        seat_code=None,
        take_over=False,
    )


def returning(state: State, hello: Hello) -> Guest | None:
    """Returns the guest whose name, or former name, and token these are.

    A name alone proves nothing.
    """
    token_hash, key = hash_token(hello.token or ""), name_key(hello.name)
    once_called_so = (guest for guest in state.guests if key in guest.former_names)
    for guest in filter(None, (state.find(hello.name), *once_called_so)):
        if guest.screen == hello.screen and hmac.compare_digest(guest.token_hash or "", token_hash):
            return guest
    return None


def guest_of(state: State, hello: Hello) -> Guest:
    """Returns the guest who has joined with this hello."""
    return returning(state, hello) or state.named(hello.name)


def join(state: State, hello: Hello, here: Collection[int], limits: Limits) -> State:
    """Returns the state with the hello's sender at the table, as a new or a returning guest."""
    state = _let_the_founder_reclaim(state, hello, here, limits)
    guest = returning(state, hello)
    state = _readmit(state, guest, hello) if guest else _admit(state, hello, here, limits)
    guest = guest_of(state, hello)
    state = state.changing(
        guest,
        share=hello.share,
        rules_version=hello.rules_version,
        wants_seat=guest.wants_seat or (hello.wants_seat and not guest.has_chosen),
        back_on_key=hello.back_on_key,
        can_be_asked=hello.can_be_asked,
        missed_deadlines=0,
        answer_if_slow=hello.answer_if_slow,
    )
    if guest.id == state.founder:
        state = ownership.lend_to(state, guest)
    state = wishes.grant(state, {*here, guest.id})
    check_joining(state, guest_of(state, hello))
    return _after_absence(state, guest, hello)


def _let_the_founder_reclaim(
    state: State, hello: Hello, here: Collection[int], limits: Limits
) -> State:
    """Gives the table back to the founder's first device, if this hello is from it.

    Other players may have let a new device into her seat on the strength of her name alone. Her
    first device can undo that in a lobby, unless the new one is connected and is still the founder.
    """
    device = state.founders_device
    if not device or not hmac.compare_digest(device.token_hash, hash_token(hello.token or "")):
        return state
    if state.phase != "lobby" or (device.guest == state.founder and device.guest in here):
        return state
    state = replace(state, founders_device=None)
    for guest in state.guests:
        if guest.id == device.guest:
            with suppress(Refusal):  # her device knows no name that was chosen since
                state = names.rename(state, guest, hello.name, limits)
            state = names.answering_to(state, guest, hello.name)
            state = seat_moves.give_token(state, guest, device.token_hash)
            return replace(state, owner=guest.id, lent_by=None)
    return kept_for(state, hello.name, device.token_hash)


def kept_for(state: State, name: str, token_hash: str) -> State:
    """Clears a lobby's owner, lock and ban, so that this person owns it as soon as they join."""
    removed = tuple(it for it in state.removed if it not in (name_key(name), token_hash))
    return replace(state, owner=None, lent_by=None, locked=False, removed=removed)


def _after_absence(state: State, guest: Guest, hello: Hello) -> State:
    """Notes the deals that a joining client remembers, and that it is told of any failed one."""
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
    if guest.watching and not (hello.watch or guest.has_chosen):
        if state.phase == "lobby":
            if not state.runs_the_table(guest):
                _check_unlocked(state)
            if not (guest.wants_seat or guest.id == state.founder):  # else they wait for room
                check_room(state)
            state = state.changing(guest, wants_seat=True)
        elif guest.replaced_by and guest.id != state.founder:
            told = msg(
                "While you were away, the table's owner handed your seat to {name}.",
                name=guest.replaced_by,
            )
            if hello.wants_seat:  # this client offers to watch
                raise Refusal("table_started", told)
            raise Refusal(
                "removed", joined([told, msg("You can join as a watcher to follow the game.")])
            )
    stand_in = guest.stand_in if _keeps_stand_in(guest, hello) else None
    return state.without_requests("return", guest).changing(guest, quit=False, stand_in=stand_in)


def _keeps_stand_in(guest: Guest, hello: Hello) -> bool:
    """Returns whether a stand-in goes on playing for a guest who has connected again."""
    only_reconnected = hello.events > 0  # which is no sign that the person is back
    if guest.stand_in == "resigned":  # a person who asked for one has a button to end it
        return only_reconnected or hello.can_be_asked
    return guest.stand_in == "gone" and only_reconnected


def _admit(state: State, hello: Hello, here: Collection[int], limits: Limits) -> State:
    """Adds a new guest, unless their name, the table's phase or a limit forbids it."""
    token_hash = hash_token(hello.token) if hello.token else None
    if moved := seat_moves.former_holder(state, hello.name, token_hash):
        raise seat_moves.moved_away(moved.name)
    if token_hash and any(request.token_hash == token_hash for request in state.requests):
        raise Refusal(
            "owner_asked", msg("This device has asked for that seat, and has no answer yet.")
        )
    namesake = state.find(hello.name)
    # A player who has lost their device must still be able to ask for their seat.
    name = namesake.name if namesake else names.checked(state, hello.name, limits)
    if token_hash in state.removed:
        raise names.was_removed(name)
    if not (namesake and namesake.id == state.founder):  # she must not lock herself out
        _check_unlocked(state)
    # A watcher who has disconnected gives up their name and their place to anyone who needs it.
    away = (g for g in state.guests if g.watching and g.id not in here)
    gone = [g for g in away if not (state.runs_the_table(g) or g.replaced_by)]
    if namesake in gone:
        name = names.checked(state, hello.name, limits)
    state = state.without(*(guest for guest in gone if guest is state.lookalike(name)))
    if twin := state.lookalike(name):
        names.refuse_if_a_bots(twin)
        raise Refusal(
            "name_taken",
            msg(
                "Someone at this table is called {name}. Choose another name; or, if that is "
                "you, join from the device that you used before, or ask for the seat.",
                name=twin.name,
            ),
        )
    if hello.watch:
        if sum(guest.watching for guest in state.guests) >= limits.watchers_per_table:
            if not gone:
                raise Refusal(
                    "limit", msg("This table has all the watchers it can take. Try later.")
                )
            state = state.without(*gone)
    elif state.phase != "lobby":
        raise _too_late_to_play(state, hello)
    else:
        check_room(state)
    state = state.adding(
        name,
        token_hash=token_hash,
        watching=hello.watch,
        may_own=hello.may_own,
        former_tokens=(),
        screen=hello.screen,
    )
    state = _restore_score(state, state.guests[-1])
    may_own = hello.create or (hello.may_own and not hello.watch)
    return replace(state, owner=state.last_id) if state.owner is None and may_own else state


def _too_late_to_play(state: State, hello: Hello) -> Refusal:
    """Returns the refusal for a new player at a table that has left its lobby."""
    is_over = state.phase == "ended"
    if hello.wants_seat:  # this client offers to watch, so it needs no advice
        text = (
            msg("This table's game is over.") if is_over else msg("This table's game has started.")
        )
    elif is_over:
        text = msg("This table's game is over. Join when its owner calls a rematch.")
    else:
        text = msg(
            "This table's game has started. Join as a watcher to follow it; its owner can "
            "then hand you the seat of a player who is away."
        )
    return Refusal("table_started", text)


def _restore_score(state: State, guest: Guest) -> State:
    """Gives someone who has been here before their score, and their character if it is free."""
    for regular in state.regulars:
        if regular.name_key == name_key(guest.name):
            state = replace(state, regulars=tuple(r for r in state.regulars if r is not regular))
            character = if_free(state, regular.character)
            return state.changing(guest, wins=regular.wins, character=character)
    return state


def _check_unlocked(state: State) -> None:
    if state.locked:
        raise Refusal("table_locked", msg("This table is locked. Ask its owner to unlock it."))


def check_room(state: State) -> None:
    if len(state.players) >= capacity(state.options):
        raise Refusal(
            "table_full",
            msg(
                "This table is full, with {players} players. Its owner can remove one, and "
                "anyone can join as a watcher.",
                players=len(state.players),
            ),
        )


def leave(state: State, guest: Guest, here: Collection[int], is_out: bool) -> State:
    """Lets a guest leave. Outside the lobby, a player's seat is kept for them.

    An owner who leaves lends the table to another player, unless it is slow and her seat is kept.
    """
    # A name that has played in this game stays taken, so that the record means one person by it.
    for_good = (guest.watching and not guest.replaced_by) or state.phase == "lobby"
    is_slow = state.options.is_slow
    if state.owner == guest.id and (for_good or not is_slow):
        state = ownership.lend(state, here)
    if for_good:
        return state.without(guest)
    if is_out and not is_slow:  # nobody can be handed the seat, and its cards must still be shown
        state = state.changing(guest, stand_in="away")
    return state.changing(guest, quit=True, alerts=None)


def remove(state: State, guest: Guest) -> State:
    """Removes a guest. A person's name and token cannot come back."""
    owns, founded, plays = guest.id == state.owner, guest.id == state.founder, not guest.watching
    if refusal := removal_refusal(state.phase, is_owner=owns, is_founder=founded, is_player=plays):
        raise refusal
    if guest.bot:
        return state.without(guest)
    banned = filter(None, (name_key(guest.name), guest.token_hash))
    return replace(state.without(guest), removed=(*state.removed, *banned)[-_MOST_REMOVED:])
