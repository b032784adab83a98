"""Voids the games that a table lost when it was restored from a backup."""

from collections.abc import Collection
from dataclasses import dataclass

from msgspec.structs import replace

from clue_protocol.match import Match
from clue_protocol.wire.events import seen_by
from clue_protocol.wire.intents import Hello
from clue_server.referee.membership import seat_latecomers
from clue_server.referee.state import State

# Deals made after the backup used the numbers that follow it, and those who remember one may come
# back late. To them, a new game under such a number would be the old one told a second way.
_SKIPPED_ATTEMPTS = 100
_MOST_VOIDED = 50


@dataclass(frozen=True)
class BackupPoint:
    """How far a table had come when the backup that it was restored from was made."""

    attempt: int
    moves: int

    def is_current(self, state: State, match: Match | None) -> bool:
        """Says whether the backup's game is under way, and nobody has moved in it since."""
        moves = len(match.entries) if match and state.phase == "playing" else 0
        under_way = state.phase in ("dealing", "playing")
        return under_way and (state.attempts, moves) == (self.attempt, self.moves)


def has_heard_more(state: State, match: Match | None, seat: int | None, hello: Hello) -> bool:
    """Says whether a client was told more of the game under way than the table holds."""
    held = len(seen_by(seat, match.events)) if match and state.phase == "playing" else 0
    heard = max(
        (hello.attempt, hello.events),
        (hello.heard_attempt, hello.heard_events),
        (hello.highest_attempt, 0),
    )
    return heard > (state.attempts, held)


def void_game(state: State, here: Collection[int]) -> State:
    """Gives up the game under way, and takes the table back to its lobby."""
    lobby = state.in_lobby() if state.dealing else state.without_games()
    return seat_latecomers(_with_voided(lobby, state.attempts), here)


def void_later_games(state: State, backup: BackupPoint, hello: Hello) -> State:
    """Voids the game that a client last heard, if it was dealt after the backup and so is gone."""
    last_skipped = backup.attempt + _SKIPPED_ATTEMPTS
    if state.attempts == backup.attempt:
        state = replace(state, used_attempts=max(state.used_attempts, last_skipped))
    heard = hello.heard_attempt
    if backup.attempt < heard <= last_skipped or state.attempts < heard <= state.used_attempts:
        return _with_voided(state, heard)
    return state


def _with_voided(state: State, attempt: int) -> State:
    if attempt in state.voided:
        return state
    return replace(state, voided=(*state.voided, attempt)[-_MOST_VOIDED:])
