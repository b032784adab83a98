"""Keeps each seat's events for its bot or stand-in, so that a move reads only what is new."""

from dataclasses import dataclass, field
from typing import Any

from clue_protocol.bot import Position
from clue_protocol.match import Match
from clue_protocol.options import Level
from clue_protocol.wire.events import Event, seen_by


@dataclass
class _Seat:
    events: list[Event] = field(default_factory=list)  # as this seat is told them
    events_read: int = 0  # of the whole game's
    memory: dict[Level, Any] = field(default_factory=dict)


class Positions:
    """Each seat's own events and its bot's memory, for one game at a time."""

    def __init__(self) -> None:
        self._match: Match | None = None
        self._seats: dict[int, _Seat] = {}

    def now(self, match: Match, seat: int, level: Level) -> Position:
        if match is not self._match:
            self._match, self._seats = match, {}
        kept = self._seats.setdefault(seat, _Seat())
        kept.events += seen_by(seat, match.events[kept.events_read :])
        kept.events_read = len(match.events)
        return Position(level, match.bot_seed(seat), kept.events, match.prompt, kept.memory)
