"""Moves a seat: to another device of its player's, or to a watcher.

A player's own seat code moves it at once. Any other move is first agreed in `seat_requests`.
"""

import hmac

from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg
from clue_protocol.seat_code import SEAT_CODE_MINUTES
from clue_protocol.text import name_key
from clue_protocol.wire.intents import Hello, OfferSeat
from clue_server.referee.compatibility import check_joining
from clue_server.referee.state import Guest, SeatOffer, State, hash_token

_MOST_MOVED_TOKENS = 50


def offer(state: State, guest: Guest, offered: OfferSeat, now: float) -> State:
    """Keeps a player's new seat code. Any earlier code of theirs stops working.

    The same code again only brings its marks up to date, and lasts no longer for it.
    """
    code_hash, expires = hash_token(offered.code), now + SEAT_CODE_MINUTES * 60
    if guest.offer and guest.offer.code_hash == code_hash:
        expires = guest.offer.expires
    return state.changing(guest, offer=SeatOffer(code_hash, expires, offered.marks))


def new_token_hash(hello: Hello) -> str:
    if hello.token is None:
        raise Refusal("malformed", "A hello that takes over a seat needs a token.")
    return hash_token(hello.token)


def moved_already(state: State, hello: Hello) -> Guest | None:
    """Returns the guest whose seat this same hello moved before, when its answer was lost."""
    token_hash = new_token_hash(hello)
    spent = (g for g in state.players if g.offer and g.offer.code_hash is None)
    return next((g for g in spent if hmac.compare_digest(g.token_hash or "", token_hash)), None)


def spend_code(state: State, hello: Hello, now: float) -> tuple[State, Guest]:
    """Gives the code's seat to the hello's token. Returns the new state, and whose seat it is."""
    code_hash = hash_token(hello.seat_code or "")
    for guest in state.players:
        offer = guest.offer
        if offer and hmac.compare_digest(offer.code_hash or "", code_hash):
            if now > offer.expires:
                break
            check_client(state, guest, hello)
            state = give_token(state, guest, new_token_hash(hello))
            spent = SeatOffer(None, offer.expires, offer.marks)
            return state.changing(guest, offer=spent, let_in_by=None), guest
    raise Refusal(
        "wrong_code",
        msg(
            "That seat code is wrong, has been used, or is more than {minutes} minutes old. "
            "Get a new one from the menu on the other device.",
            minutes=SEAT_CODE_MINUTES,
        ),
    )


def former_holder(state: State, name: str, token_hash: str | None) -> Guest | None:
    """Returns the guest whose seat has left this token, which they had under this name."""
    if token_hash not in state.moved_tokens:
        return None
    for guest in state.guests:
        if guest.former_tokens is None:  # only the name can tell
            if name_key(name) in (name_key(guest.name), *guest.former_names):
                return guest
        elif token_hash in guest.former_tokens:
            return guest
    return None


def give_back_to_host(state: State, guest: Guest, token_hash: str) -> State:
    """Gives the host her seat back without asking anyone: her computer holds every card."""
    state = give_token(state, guest, token_hash).changing(guest, offer=None, let_in_by=None)
    return replace(state, moved_tokens=tuple(it for it in state.moved_tokens if it != token_hash))


def check_client(state: State, guest: Guest, hello: Hello) -> None:
    """Refuses a client that cannot play this game, and so would strand the seat."""
    state = state.changing(guest, rules_version=hello.rules_version)
    check_joining(state, state.named(guest.name))


def give_token(state: State, guest: Guest, token_hash: str) -> State:
    """Makes the seat answer to a new token, and remembers that the old one has moved."""
    if state.phase == "dealing":
        raise Refusal("not_now", msg("The cards are being dealt. Try again in a moment."))
    moved = (*state.moved_tokens, *filter(None, [guest.token_hash]))[-_MOST_MOVED_TOKENS:]
    state = replace(state.without_requests("return", guest), moved_tokens=moved)
    if guest.former_tokens is not None:
        former = tuple(it for it in moved if it in (*guest.former_tokens, guest.token_hash))
        state = state.changing(guest, former_tokens=former)
    # The new device never asked for a stand-in's answers, so its audit would query them.
    answer_for_me = False if guest.answer_for_me is False else None
    return state.changing(guest, token_hash=token_hash, answer_for_me=answer_for_me)


def hand_over(state: State, absent: Guest, newcomer: Guest) -> State:
    """Gives the seat to the newcomer. A person who had it becomes a watcher, and a bot leaves."""
    heir = replace(
        newcomer,
        watching=False,
        seat=absent.seat,
        character=absent.character,
        team=absent.team,
        has_chosen=False,
    )
    watcher = replace(absent, watching=True, seat=None, character=None, team=None, stand_in=None)
    guests = (heir if g is absent else g for g in state.guests if g is not newcomer)
    if absent.bot:
        return replace(state, guests=tuple(guests))
    watcher = replace(
        watcher,
        replaced_by=newcomer.name,
        offer=None,
        alerts=None,
        wants_seat=False,
        has_chosen=False,
    )
    return replace(state.without_requests("return", absent), guests=(*guests, watcher))


def moved_away(name: str) -> Refusal:
    """Returns the refusal for the device that a seat has left."""
    return Refusal("seat_moved", msg("{name}'s seat has moved to another device.", name=name))
