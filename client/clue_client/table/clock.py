"""The clock on the move that the game waits for, as everyone at the table sees it."""

import time

from clue_protocol.view import View
from clue_protocol.wire.messages import Link, Lobby, Message, Waiting


class MoveClock:
    """Follows the server's clock, which starts again whenever its reason to run changes."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._allowed: float = 0
        self._started: float | None = None

    @property
    def seconds_left(self) -> int:
        """Returns the seconds until a stand-in moves, or 0 if no clock is known to run."""
        if not self._allowed or self._started is None:
            return 0
        return max(0, round(self._started + self._allowed - time.monotonic()))

    def apply(self, message: Message) -> None:
        """Starts or stops the clock, for a message that the view has just applied."""
        before, self._allowed = self._allowed, self._seconds_allowed()
        match message:
            case Waiting(_, int(elapsed)):
                self._started = time.monotonic() - elapsed
            case Lobby() if self._allowed != before:
                self._started = time.monotonic()
            case Link(connected=False):
                self._started = None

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
        return lobby.options.turn_seconds or 0
