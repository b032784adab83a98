"""Keeps a slow game's deadline. Every time here is a reading of the server's `RunningClock`."""

from collections.abc import Collection

from msgspec.structs import replace

from clue_protocol.match import Outcome
from clue_protocol.rules import GameState
from clue_protocol.wire.events import HandedOver, Played, Turn
from clue_server.referee.stand_ins import played_for
from clue_server.referee.state import Deadline, Guest, State

_HOUR = 3600
_SECONDS_AFTER_A_STEP = 600  # the least time left after each step, so that a turn can be finished
_SHARE_LEFT_AT_WARNING = 0.25
_MISSES_OF_SOMEONE_GONE = 2  # missed deadlines after which a player is taken to have stopped


def brought_up_to_date(
    state: State,
    game: GameState | None,
    outcome: Outcome | None,
    here: Collection[int],
    now: float,
) -> State:
    """Returns the state after a change, with its deadline. `game` is the slow one under way."""
    deadline = game and _next_deadline(state, game, outcome, here, now)
    if deadline:
        deadline = _following_pause(deadline, state.paused, now)
    return state if deadline == state.deadline else replace(state, deadline=deadline)


def _next_deadline(
    state: State, game: GameState, outcome: Outcome | None, here: Collection[int], now: float
) -> Deadline | None:
    deadline, seat = state.deadline, game.waiting
    if deadline and deadline.seat == seat and not (outcome and _starts_afresh(outcome, seat)):
        if outcome and isinstance(outcome.entry, Played):
            return replace(deadline, at=max(deadline.at, now + _SECONDS_AFTER_A_STEP))
        return deadline
    if seat is None or not _people_in(state, seat) or _is_deserted(state, game, here):
        return None
    return Deadline(seat, now + _full_seconds(state))


def _starts_afresh(outcome: Outcome, seat: int) -> bool:
    """Returns whether a seat that is still waited for has a new turn, or a new player."""
    entry = outcome.entry
    if isinstance(entry, HandedOver):
        return entry.seat == seat and entry.name != entry.to
    return any(isinstance(event, Turn) for event in outcome.events)


def _following_pause(deadline: Deadline, paused: bool, now: float) -> Deadline:
    """Notes when a pause begins and, when it ends, puts the deadline off by its length."""
    if deadline.paused_at is None:
        return replace(deadline, paused_at=now) if paused else deadline
    if paused:
        return deadline
    return replace(deadline, at=deadline.at + now - deadline.paused_at, paused_at=None)


def _is_deserted(state: State, game: GameState, here: Collection[int]) -> bool:
    """Returns whether all who still play have stopped coming. The game then waits for one."""
    playing = [
        player
        for player in state.players
        if not player.bot and player.seat not in game.out and player.stand_in in (None, "idle")
    ]
    return (
        bool(playing)
        and all(player.missed_deadlines >= _MISSES_OF_SOMEONE_GONE for player in playing)
        and not any(player.id in here for player in state.players)
    )


def _people_in(state: State, seat: int) -> list[Guest]:
    return [guest for guest in state.guests if guest.seat == seat and not guest.bot]


def _full_seconds(state: State) -> float:
    assert state.options.move_hours
    return state.options.move_hours * _HOUR


def seconds_left(deadline: Deadline, now: float) -> int:
    counted_to = now if deadline.paused_at is None else deadline.paused_at
    return max(0, round(deadline.at - counted_to))


def next_alarm(state: State) -> float | None:
    """Returns when `on_alarm` is to be called: for the warning, and then for the deadline."""
    deadline = state.deadline
    if deadline is None or state.paused:
        return None
    return deadline.at - (0 if deadline.warned else _full_seconds(state) * _SHARE_LEFT_AT_WARNING)


def on_alarm(state: State, now: float) -> State:
    """Marks the time as nearly out or, once it is out, calls a stand-in for the rest of a turn."""
    deadline = state.deadline
    assert deadline
    if now < deadline.at:
        return replace(state, deadline=replace(deadline, warned=True))
    for guest in _people_in(state, deadline.seat):
        stand_in, missed = guest.stand_in or "idle", guest.missed_deadlines + 1
        state = state.changing(guest, stand_in=stand_in, missed_deadlines=missed)
    return state


def next_due(state: State, game: GameState | None, here: Collection[int]) -> float | None:
    """Returns when a slow table next has work to do by itself. 0 means at once."""
    if game and not state.paused and played_for(state, game, here):
        return 0
    return next_alarm(state)
