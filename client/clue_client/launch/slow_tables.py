"""Keeps a person's slow tables in order of urgency, as their servers answer."""

from collections.abc import Iterable

from clue_client.connection.table_status import TableStatus, status_of
from clue_client.storage.seat_file import SeatFile
from clue_protocol.invite import read_invite


class SlowTables:
    """Seats at slow tables. They can be listed at once, before any server has answered."""

    def __init__(self, seats: Iterable[SeatFile]) -> None:
        self.seats = [*seats]
        self.statuses: dict[SeatFile, TableStatus] = {}

    async def ask(self, seat: SeatFile) -> None:
        assert seat.joined
        self.statuses[seat] = await status_of(seat, read_invite(seat.joined.invite))

    def in_order(self) -> list[SeatFile]:
        """Lists the seats that are waited for, and then the rest with the latest first."""
        return sorted(self.seats, key=lambda seat: self.statuses.get(seat, TableStatus()).order)
