"""Answers a `look`: how a table stands, for someone who does not join it."""

import hmac

from clue_protocol.wire.messages import Awaited, TableSummary
from clue_server.referee.referee import Referee
from clue_server.referee.stand_ins import played_for
from clue_server.referee.state import Guest, State, hash_token


def guest_with_token(state: State, token: str | None) -> Guest | None:
    if token is None:
        return None
    hashed = hash_token(token)
    return next(
        (it for it in state.guests if hmac.compare_digest(it.token_hash or "", hashed)), None
    )


def summarise(referee: Referee, guest: Guest | None) -> TableSummary:
    """Returns whose table it is. One of its guests is also told whom the game waits for."""
    state = referee.state
    founder = next((it.name for it in state.guests if it.id == state.founder), None)
    awaited = _awaited(referee, guest) if guest else None
    return TableSummary(founder, state.phase, state.locked, awaited)


def _awaited(referee: Referee, guest: Guest) -> Awaited | None:
    state = referee.state
    if state.phase != "playing" or state.paused:
        return None
    game = referee.game.game
    if game.waiting is None or played_for(state, game, here=()):
        return None
    names = tuple(it.name for it in state.players if it.seat == game.waiting and not it.bot)
    return Awaited(names, guest.name in names, referee.seconds_left)
