"""Asks a server how one of a person's tables stands, without going to it."""

import time
from math import inf
from typing import NamedTuple

from clue_client.connection.handshake import look_at
from clue_client.storage.memos import Left
from clue_client.storage.seat_file import SeatFile
from clue_protocol.errors import ClueError, Refusal
from clue_protocol.invite import Invite
from clue_protocol.wire.messages import Awaited, Phase


class TableStatus(NamedTuple):
    """What a server has said of a table. With no `phase`, it gave no answer."""

    phase: Phase | None = None
    awaited: Awaited | None = None
    deadline: float | None = None  # in seconds since the epoch

    @property
    def waits_for_you(self) -> bool:
        return self.awaited is not None and self.awaited.is_you

    @property
    def order(self) -> float:
        """Returns a key that sorts the tables that wait for you first, the most pressing on top."""
        return (self.deadline or 0) if self.waits_for_you else inf


async def status_of(seat: SeatFile, invite: Invite) -> TableStatus:
    """Asks with the seat's token, and notes in its file if the table has gone."""
    try:
        summary = await look_at(invite, seat.token if seat.is_at(invite) else None)
    except ClueError as error:
        if isinstance(error, Refusal) and error.code == "no_such_table":
            seat.add(Left(for_good=True))
        return TableStatus()
    left = summary.awaited.seconds_left if summary.awaited else None
    return TableStatus(summary.phase, summary.awaited, None if left is None else time.time() + left)
