"""One game's events as the server sent them, with whatever this version does not know."""

from msgspec import Raw

from clue_protocol.fairness.record import LARGEST_RECORD
from clue_protocol.hashes import game_hash
from clue_protocol.received import Received
from clue_protocol.wire.events import Ended, Event


class GameAsTold:
    """Tells whether decoding lost part of a game, and keeps the evidence if it did."""

    def __init__(self) -> None:
        self.lines: list[Raw] = []
        self.unknown_field: str | None = None
        self.unknown_type: str | None = None
        self._size = 0

    def add(self, received: Received) -> None:
        if received.message is None:
            self.unknown_type = self.unknown_type or received.unknown
        else:
            self.unknown_field = self.unknown_field or received.unknown
        self._size += len(received.sent) + 1
        if received.sent and self._size < LARGEST_RECORD:
            self.lines.append(Raw(received.sent))

    def unknown(self, decoded: list[Event]) -> str | None:
        """Words for what the finished game holds and this version does not know.

        A message of an unknown type may be no event at all. It was one if the game's hash does
        not come out without it.
        """
        *events, ended = decoded
        assert isinstance(ended, Ended)
        if self.unknown_field or not self.unknown_type:
            return self.unknown_field
        return self.unknown_type if game_hash(events, ended) != ended.game_hash else None
