"""Finds the part of a game that was played after a seat file's end and before this client started.

A move of ours in that part may be forged, or the file may be an old copy that lacks it. Nothing
can tell which, so the audit calls the game "not verified". Anywhere else it is a forgery.
"""

from clue_client.connection.audit import take_overs
from clue_client.storage.memos import Drew, Heard
from clue_client.storage.seat_file import SeatFile
from clue_protocol import hashes
from clue_protocol.fairness.witness import Gap
from clue_protocol.view import View
from clue_protocol.wire.events import HandedOver, Started, seen_by


class Gaps:
    """Saves the gaps that a client finds as it first catches up. A reconnection opens none."""

    def __init__(self, seat: SeatFile, told: View) -> None:
        self._seat, self._told = seat, told
        self._starting = seat.joined is not None  # a file that was never used is no old copy

    def in_game(self, attempt: int) -> list[Gap]:
        """Returns one game's gaps, with any that is still being told."""
        gaps = (*self._seat.rare_memos, self._unsaved())
        return [gap for gap in gaps if isinstance(gap, Gap) and gap.attempt == attempt]

    def save(self) -> None:
        """Saves the gap so far. Call before saving what was heard, which moves the file's end."""
        if gap := self._unsaved():
            self._seat.add(gap)

    def close(self) -> None:
        """Saves the last gap, now that the client has been told everything up to the present."""
        self.save()
        self._starting = False

    def _unsaved(self) -> Gap | None:
        started = self._told.started
        if not (self._starting and started) or self._seat.highest_attempt > started.attempt:
            return None
        start, end = self._end_of_file(started), self._start_of_client()
        moves_sent = len(self._seat.moves_sent(started.attempt))
        return Gap(started.attempt, start, end, moves_sent) if start < end else None

    def _end_of_file(self, started: Started) -> int:
        """Counts the public events of this game that the file accounts for."""
        heard = (n for n in self._seat.memos if isinstance(n, Heard))
        in_game = sorted((n for n in heard if n.attempt == started.attempt), key=lambda n: n.events)
        furthest = {memo.seat: memo for memo in in_game}
        counts = map(self._public_events, furthest.values())
        return max(counts, default=1 if self._drew_another_share(started) else 0)

    def _public_events(self, heard: Heard) -> int:
        if heard.seat is None:
            return heard.events
        if heard.seat == self._told.you:
            return len(seen_by(None, self._told.events[: heard.events]))
        return heard.events - 1  # a seat that can be handed over has one private event: its hand

    def _drew_another_share(self, started: Started) -> bool:
        """Says whether the file holds a share for this deal that the deal does not use."""
        promised = {
            hashes.commitment(memo.terms, self._seat.name, memo.share)
            for memo in self._seat.rare_memos
            if isinstance(memo, Drew) and memo.terms.attempt == started.attempt
        }
        return bool(promised) and promised.isdisjoint(started.commitments)

    def _start_of_client(self) -> int:
        """Counts the public events that may have come before this client was started."""
        public = seen_by(None, self._told.events)
        if take_overs.is_pending(self._seat):  # it was running by the time that it got the seat
            for at, event in reversed([*enumerate(public)]):
                if isinstance(event, HandedOver) and event.to == self._seat.name:
                    return at
        return len(public)
