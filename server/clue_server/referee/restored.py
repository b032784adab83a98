"""Voids the games that a table lost when it was restored from a backup."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.match import Match
from clue_protocol.phrases import msg
from clue_protocol.wire.events import seen_by
from clue_protocol.wire.intents import Hello
from clue_server.referee import wishes
from clue_server.referee.catching_up import seat_by_name
from clue_server.referee.membership import returning
from clue_server.referee.state import BackupPoint, Guest, State

# Deals made after the backup used the numbers that follow it, and those who remember one may come
# back late. To them, a new game under such a number would be the old one told a second way.
_SKIPPED_ATTEMPTS = 100
_MOST_VOIDED = 50


class Restore:
    """Finds out, from the players of a restored table, whether its game had gone further."""

    def __init__(self, backup: BackupPoint | None, state: State) -> None:
        self._backup = backup
        # These players may have heard more of the game than the backup holds.
        self.awaited = {p.id for p in state.players if not (p.bot or p.quit or p.stand_in)}

    def is_as_backed_up(self, state: State, match: Match | None) -> bool:
        """Returns whether the backup's game is under way, and nobody has moved in it since."""
        if self._backup is None or state.phase not in ("dealing", "playing"):
            return False
        moves = len(match.entries) if match and state.phase == "playing" else 0
        return self._backup == BackupPoint(state.attempts, moves)

    def must_void(self, state: State, match: Match | None, hello: Hello) -> bool:
        """Returns whether this is a player who has heard more of the game than the backup holds.

        A watcher cannot void a game. One who has heard more is refused until the players are back.
        """
        guest = returning(state, hello)
        if not self.is_as_backed_up(state, match):
            return self._voids_on_a_late_return(state, match, guest, hello)
        told = match if state.phase == "playing" else None
        if not _has_heard_more(hello, state.attempts, told, guest.seat if guest else None):
            return False
        if guest and not guest.watching:
            return True
        if self.awaited and (guest or hello.watch):
            raise Refusal(
                "limit",
                msg("This table was restored from a backup, and waits for its players. Try later."),
            )
        return False

    def _voids_on_a_late_return(
        self, state: State, match: Match | None, guest: Guest | None, hello: Hello
    ) -> bool:
        """Checks a player at her first visit to a slow game, which has gone on without her."""
        if not (match and guest) or guest.watching or state.phase != "playing":
            return False
        return self._heard_a_lost_part(match, guest, hello)

    def _heard_a_lost_part(self, match: Match, guest: Guest, hello: Hello) -> bool:
        """Returns whether a guest who is only now back heard more of a slow game than was kept."""
        backup, terms = self._backup, match.terms
        if backup is None or guest.back_since == backup:
            return False
        if backup.attempt != terms.attempt or not terms.options.is_slow:
            return False
        backed_up = Match(terms, match.shares, None, match.rig)
        for entry in match.entries[: backup.moves]:
            backed_up.enter(entry)
        seat = seat_by_name(backed_up, guest.name)
        return not backed_up.over and _has_heard_more(hello, terms.attempt, backed_up, seat)

    def note_return(
        self, state: State, guest: Guest, hello: Hello, games: Iterable[Match | None]
    ) -> State:
        """Records that whatever a guest hears from now on is of the restored table.

        A watcher, or a player who comes after a slow game's end, cannot void it for the others.
        If she heard a part that was lost, it is void for her alone.
        """
        for match in filter(None, games):
            if self._heard_a_lost_part(match, guest, hello):
                state = state.changing(guest, lost_game=match.terms.attempt)
        return state.changing(guest, back_since=self._backup)

    def void_later_games(self, state: State, hello: Hello) -> State:
        """Voids the game that a client last heard, if it was dealt after the backup."""
        if self._backup is None:
            return state
        backed_up, heard = self._backup.attempt, hello.heard_attempt
        last_skipped = backed_up + _SKIPPED_ATTEMPTS
        if state.attempts == backed_up:
            state = replace(state, used_attempts=max(state.used_attempts, last_skipped))
        if backed_up < heard <= last_skipped or state.attempts < heard <= state.used_attempts:
            return _with_voided(state, heard)
        return state


def _has_heard_more(hello: Hello, attempt: int, match: Match | None, seat: int | None) -> bool:
    """Says whether a client was told of a later deal, or more events than this match holds."""
    held = len(seen_by(seat, match.events)) if match else 0
    heard = max(
        (hello.attempt, hello.events),
        (hello.heard_attempt, hello.heard_events),
        (hello.highest_attempt, 0),
    )
    return heard > (attempt, held)


def void_game(state: State, here: Collection[int]) -> State:
    """Gives up the game under way, and takes the table back to its lobby."""
    lobby = state.in_lobby() if state.dealing else state.without_games()
    return wishes.grant(_with_voided(lobby, state.attempts), here)


def _with_voided(state: State, attempt: int) -> State:
    if attempt in state.voided:
        return state
    return replace(state, voided=(*state.voided, attempt)[-_MOST_VOIDED:])
