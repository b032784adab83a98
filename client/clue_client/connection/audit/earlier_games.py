"""Compares the games that a seat file remembers with the table that is found on connecting."""

from clue_client.connection.audit import take_overs
from clue_client.storage.memos import Finished, FoundLie, Heard, MissedEnd, Retold, WasVoided
from clue_client.storage.seat_file import SeatFile
from clue_protocol.fairness.audit import not_fair
from clue_protocol.fairness.witness import LIES_CAUGHT_IN_PLAY, RETOLD
from clue_protocol.phrases import msg
from clue_protocol.wire.events import Started
from clue_protocol.wire.messages import Notice, Seated

_FORGOTTEN = msg(
    "The referee has forgotten a game that it dealt here, so the score may have gone back "
    "too. The likely cause is that its server was restored from a backup. The next game "
    "starts clean."
)
_NEW_KEY = msg(
    "The referee's key has changed since your last game here, and no game that the old "
    "key signed can go on. Ask the host whether they made a new one."
)
_MISSED_END = msg(
    "The last game that this device was dealt here was over before it came back, so it "
    "could not check that game. Those who stayed can say how it ended."
)


class EarlierGames:
    """Finds the games that the referee has lost or discarded. Each `check_` warns only once."""

    def __init__(self, seat: SeatFile) -> None:
        self._seat = seat
        self.seated: Seated | None = None  # the answer to this connection's hello
        self.heard_before: list[Heard] = []  # as of this connection's hello
        self._new_key: str | None = None  # one that we have warned of

    def connecting(self) -> None:
        """Records what was heard before this connection, all of which an honest server must have.

        The file may grow after that, as another window may be ahead of this one.
        """
        self.heard_before = [memo for memo in self._seat.memos if isinstance(memo, Heard)]

    def unfinished(self) -> list[int]:
        """Lists the deals for which this client opened its share, and has given no verdict."""
        finished = {memo.attempt for memo in self._seat.rare_memos if isinstance(memo, Finished)}
        opened = (deal.terms.attempt for deal in self._seat.opened_deals())
        return [attempt for attempt in opened if attempt not in finished]

    def left_halfway(self) -> list[int]:
        """Lists the latest game that was heard, if its end was not.

        `unfinished` misses it for a watcher, who opens no share.
        """
        latest = max((heard.attempt for heard in self.heard_before), default=0)
        is_finished = Finished(latest) in self._seat.rare_memos
        return [] if is_finished or latest in take_overs.ended_elsewhere(self._seat) else [latest]

    def discarded(self, but: int) -> int:
        """Counts the deals, other than `but`, that the referee could have seen and thrown away."""
        accounted_for = {but, *self._ended_without_us()}
        return sum(attempt not in accounted_for for attempt in self.unfinished())

    def check_missed_end(self, first_told: Started | None) -> list[Notice]:
        """Warns a client that has just been started if its last game ended without it.

        Only a game that it saw begin is excused: one that was never shown is a discarded deal.
        """
        last = max((deal.terms.attempt for deal in self._seat.opened_deals()), default=0)
        if last not in self.unfinished() or last in self._ended_without_us():
            return []
        if (first_told and first_told.attempt <= last) or last in self._forgotten():
            return []
        if all(heard.attempt != last for heard in self.heard_before):
            return []
        self._seat.add(MissedEnd(last))
        lies = self.lies(last)
        return [Notice(not_fair(lies[0]).summary if lies else _MISSED_END)]

    def lies(self, attempt: int) -> list[str]:
        """Lists the lies that this seat has caught in one game, at any sitting."""
        memos = self._seat.rare_memos
        saved = (n.fault for n in memos if isinstance(n, FoundLie) and n.attempt == attempt)
        found = [LIES_CAUGHT_IN_PLAY.get(lie, lie) for lie in saved]
        return [*found, RETOLD] if Retold(attempt) in memos else found

    def follows_a_void(self, attempt: int) -> bool:
        """Says whether the last game to finish here, other than this one, was voided."""
        memos = self._seat.rare_memos
        finished = (n.attempt for n in reversed(memos) if isinstance(n, Finished))
        return WasVoided(next((n for n in finished if n != attempt), 0)) in memos

    def missed_end(self, attempt: int) -> None:
        """Notes that a game ended while this client was cut off, so it is no discarded deal."""
        if attempt in self.unfinished() and attempt not in self._ended_without_us():
            self._seat.add(MissedEnd(attempt))

    def check_forgotten(self) -> list[Notice]:
        """Warns if the referee has lost a game that we heard, and marks that game as retold."""
        lost = self._forgotten()
        is_news = any(Retold(attempt) not in self._seat.memos for attempt in lost)
        for attempt in lost:
            for memo in (Retold(attempt), Finished(attempt)):
                if memo not in self._seat.memos:
                    self._seat.add(memo)
        return [Notice(_FORGOTTEN)] if is_news else []

    def check_key(self, started: Started | None) -> list[Notice]:
        """Warns if the referee's key is not one that signed our earlier games here."""
        key = self.seated.referee_key if self.seated else None
        known = {deal.terms.referee_key for deal in self._seat.opened_deals()}
        if started:
            known.add(started.referee_key)
        if not known or key in (None, self._new_key, *known):
            return []
        self._new_key = key
        return [Notice(_NEW_KEY)]

    def _ended_without_us(self) -> set[int]:
        missed = {memo.attempt for memo in self._seat.rare_memos if isinstance(memo, MissedEnd)}
        return missed | take_overs.ended_elsewhere(self._seat)

    def _forgotten(self) -> set[int]:
        """Returns the games that we heard, and that the referee says it has not dealt yet."""
        if not self.seated or (dealt := self.seated.attempts) is None:
            return set()
        later = {heard.attempt for heard in self.heard_before if heard.attempt > dealt}
        voided = (memo.attempt for memo in self._seat.rare_memos if isinstance(memo, WasVoided))
        # The person was told of the restore with the latest of the games that it lost.
        return set() if max(later, default=0) in voided else later
