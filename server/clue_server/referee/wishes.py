"""Keeps each person's wish to play or to watch, and grants it in a lobby."""

from collections.abc import Collection

from clue_protocol.errors import Refusal
from clue_protocol.permissions import capacity
from clue_protocol.phrases import msg
from clue_server.limits import Limits
from clue_server.referee import ownership
from clue_server.referee.seating import if_free, with_teams_fixed
from clue_server.referee.state import Guest, State


def want_seat(state: State, guest: Guest, wanted: bool, limits: Limits) -> State:
    """Records a person's wish, which `grant` carries out."""
    watchers = [g for g in state.guests if g is not guest and (g.watching or g.would_watch)]
    if not (wanted or guest.watching) and len(watchers) >= limits.watchers_per_table:
        raise Refusal("limit", msg("This table has all the watchers it can take. Try later."))
    return state.changing(guest, wants_seat=wanted, has_chosen=True)


def grant(state: State, here: Collection[int], *, oust_bots: bool = False) -> State:
    """In a lobby, stands up those who would rather watch, and seats those who would rather play.

    Seats go first to those who are here. A locked table seats only its owner and its founder.
    """
    if state.phase != "lobby":
        return state
    if standing := [player for player in state.players if player.would_watch]:
        state = with_teams_fixed(state).changing(*standing, watching=True)
    waiting = (g for g in state.guests if g.watching and g.wants_seat)
    for guest in sorted(waiting, key=lambda guest: (guest.id not in here, guest.id)):
        if state.locked and not state.runs_the_table(guest):
            continue
        if len(state.players) >= capacity(state.options):
            bots = [player for player in state.players if player.bot]
            if not (oust_bots and bots):
                break
            state = state.without(max(bots, key=lambda bot: bot.id))
        state = seat(state, guest)
    return state


def seat(state: State, watcher: Guest) -> State:
    """Seats a watcher, with the character that they had if it is still free."""
    character = if_free(state, watcher.character)
    state = with_teams_fixed(state).changing(watcher, watching=False, character=character)
    return ownership.lend_to(state, watcher) if state.owner is None and watcher.may_own else state
