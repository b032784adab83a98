"""The clock on the move that the game waits for, as everyone at the table sees it."""

import time
from collections.abc import Callable
from datetime import tzinfo

from clue_client.text.deadlines import until
from clue_protocol.phrases import msg
from clue_protocol.view import View
from clue_protocol.wire.messages import Link, Lobby, Message, Waiting

ReadersZone = Callable[[], tzinfo | None]  # None is this computer's

_LONGEST_COUNTDOWN = 600  # seconds


class MoveClock:
    """Follows the server's clock, and words it as a countdown or as a time of day."""

    def __init__(self, view: View, zone: ReadersZone) -> None:
        self._view, self._zone = view, zone
        self._allowed: float = 0
        self._deadline: float | None = None  # in seconds since the epoch

    @property
    def seconds_left(self) -> int:
        """Returns the seconds until a stand-in moves, or 0 if no clock is known to run."""
        if not self._allowed or self._deadline is None:
            return 0
        return max(0, round(self._deadline - time.time()))

    @property
    def until(self) -> str:
        """Returns words such as "until Tuesday 9:00", or "" unless the clock is shown that way."""
        left = self.seconds_left
        if self._deadline and left and (self._is_slow or left > _LONGEST_COUNTDOWN):
            return until(self._deadline, self._zone(), time.time())
        return ""

    @property
    def in_brackets(self) -> str:
        """Returns the clock as it follows a sentence, or "" if none runs."""
        if words := self.until:
            return msg("({until})", until=words)
        left = self.seconds_left
        return (
            msg("({seconds}\N{NO-BREAK SPACE}s\N{NO-BREAK SPACE}left)", seconds=left)
            if left
            else ""
        )

    @property
    def changes_in(self) -> int | None:
        """Returns the seconds until the clock must be drawn again, if it runs."""
        left = self.seconds_left
        if not left or self._is_slow:
            return None
        return max(1, left - _LONGEST_COUNTDOWN)

    def apply(self, message: Message) -> None:
        """Starts or stops the clock, for a message that the view has just applied."""
        before, self._allowed = self._allowed, self._seconds_allowed()
        match message:
            case Waiting(seconds_left=left) if self._is_slow:
                self._deadline = None if left is None else time.time() + left
            case Waiting(_, int(elapsed)):
                self._deadline = time.time() + self._time_to_move - elapsed
            case Lobby() if self._allowed != before and not self._is_slow:
                self._deadline = time.time() + self._time_to_move
            case Link(connected=False):
                self._deadline = None

    @property
    def _is_slow(self) -> bool:
        return self._view.lobby is not None and self._view.lobby.options.is_slow

    @property
    def _time_to_move(self) -> float:
        options = (self._view.lobby or self._view).options
        return options.move_hours * 3600 if options.move_hours else options.turn_seconds or 0

    def _seconds_allowed(self) -> float:
        """Returns the time for a move, or 0 unless the game waits for a person with no stand-in."""
        lobby, seat = self._view.lobby, self._view.waiting
        if lobby is None or seat is None or seat >= len(lobby.seats):
            return 0
        people = [person for person in lobby.seats[seat].members if not person.bot]
        can_move = any(not (person.away or person.stand_in) for person in people)
        is_played_for = not can_move and (not people or any(p.stand_in for p in people))
        if lobby.phase != "playing" or lobby.paused or is_played_for:
            return 0
        return self._time_to_move
