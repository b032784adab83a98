"""Catches a referee that tells one game in two ways.

A game is told again after a restart or a hand-over. Without this, a referee could lie, and then
send the true story just in time for the audit.
"""

import hashlib
from collections import defaultdict

from clue_client.storage.memos import Heard, Retold
from clue_client.storage.seat_file import SeatFile
from clue_protocol.hashes import canonical
from clue_protocol.wire.events import Ended, Event, Started, seen_by
from clue_protocol.wire.messages import May, Prompt


class _Telling:
    """Hashes the events that one seat is told, and compares them with earlier tellings."""

    def __init__(self, seat: int | None, earlier: list[Heard]) -> None:
        self.seat, self.events, self._hash = seat, 0, hashlib.sha256()
        self.earlier: dict[int, set[str]] = defaultdict(set)
        for heard in earlier:
            if heard.seat == seat:
                self.earlier[heard.events].add(heard.digest)

    @property
    def digest(self) -> str:
        return self._hash.hexdigest()

    def agrees(self, event: Event) -> bool:
        """Takes in the next event, and says whether every earlier telling still matches."""
        self.events += 1
        self._hash.update(canonical(event))
        cut_short = isinstance(event, Ended) and max(self.earlier, default=0) > self.events
        return not cut_short and self.earlier.get(self.events, set()) <= {self.digest}


class ConsistencyCheck:
    """Compares a game's events with hashes of what this client was sent before."""

    def __init__(self, seat: SeatFile, started: Started, prompts: dict[int, May]) -> None:
        self._seat, self.attempt, self.prompts = seat, started.attempt, prompts
        earlier = [n for n in seat.memos if isinstance(n, Heard) and n.attempt == self.attempt]
        self._own = _Telling(started.you, earlier)
        # A watcher can be handed a seat, and a player can lose theirs, but nobody has two.
        seats = {s for s in (started.you, *(heard.seat for heard in earlier)) if s is not None}
        self._lost = _Telling(min(seats), earlier) if seats and started.you is None else None
        was_watching = started.you is not None and any(heard.seat is None for heard in earlier)
        self._watched = _Telling(None, earlier) if was_watching else None
        self.retold = Retold(self.attempt) in seat.memos
        self._require(len(seats) <= 1)

    @property
    def had_seat(self) -> bool:
        return self._lost is not None

    @property
    def digest(self) -> str:
        return self._own.digest

    def check_length(self, before: list[Heard]) -> None:
        """Checks that the game, now told up to the present, is no shorter than it was `before`."""
        for telling in filter(None, (self._own, self._watched)):
            story = (self.attempt, telling.seat)
            heard = (it.events for it in before if (it.attempt, it.seat) == story)
            self._require(telling.events >= max(heard, default=0))

    def check_lost_seat(self, whole: list[Event]) -> None:
        """Checks what we were told in a seat that we have since lost, against the whole game."""
        if lost := self._lost:
            self._require(all(lost.agrees(e) for e in seen_by(lost.seat, whole)))

    def hear(self, event: Event) -> None:
        self._require(self._own.agrees(event))
        if self._watched and (public := event.seen_by(None)):
            self._require(self._watched.agrees(public))

    def offer(self, prompt: Prompt) -> None:
        """Checks that a prompt which comes again offers the same moves."""
        self._require(self.prompts.setdefault(prompt.id, prompt.may) == prompt.may)

    def save(self) -> None:
        """Saves the hash of the story so far, unless the seat file has it already."""
        own = self._own
        if own.digest not in own.earlier[own.events]:
            own.earlier[own.events].add(own.digest)
            self._seat.add(Heard(self.attempt, own.seat, own.events, own.digest))

    def _require(self, same: bool) -> None:
        """Marks the game as retold, and saves that, unless `same` is true."""
        if not (same or self.retold):
            self.retold = True
            self._seat.add(Retold(self.attempt))
