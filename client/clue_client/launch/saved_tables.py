"""Which of the tables in a person's seat files they can go back to."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from clue_client.launch.local_server import ServerStarter
from clue_client.launch.own_tables import EVERY_SEAT, resumable_folder
from clue_client.launch.settings import LaunchSettings
from clue_client.storage.seat_file import Created, Heard, SeatFile
from clue_protocol.invite import read_invite

_MOST_TO_REJOIN = 2


class SavedTables:
    """Picks seat files for the launcher to offer, the latest first."""

    def __init__(self, launch: LaunchSettings, servers: ServerStarter | None) -> None:
        self._launch, self._profile, self._servers = launch, launch.profile, servers

    def unfinished(self) -> Iterator[SeatFile]:
        return (
            seat
            for seat in self._profile.seats.recent()
            if seat.unfinished and not _only_watches(seat) and self._is_within_reach(seat)
        )

    def to_rejoin(self) -> list[SeatFile]:
        """At other people's tables. None for a script, whose menu must stay as it was."""
        seats = (
            seat
            for seat in self._profile.seats.recent()
            if seat.can_rejoin
            and not (seat.hosted or Created() in seat.notes or seat.is_held)
            and (not _only_watches(seat) or (seat.joined and seat.joined.wants_seat))
        )
        return [*islice(seats, _MOST_TO_REJOIN)] if self._launch.interactive else []

    def last_hosted(self) -> SeatFile | None:
        """Finished or not, and however many other games have been played since."""
        for seat in filter(self.fits_host, self._profile.seats.recent(EVERY_SEAT)):
            if (seat.hosted or seat.can_rejoin) and self._is_within_reach(seat):
                return seat
        return None

    def fits_host(self, seat: SeatFile) -> bool:
        """Whether `host`, with these settings, could have opened its table."""
        hosted, server, data = seat.hosted, self._launch.server, self._launch.data
        if seat.joined is None:
            return False
        if server is None:
            in_that_folder = hosted and (not data or data.absolute() == Path(hosted.data))
            return bool(in_that_folder) and not is_solo(seat)
        there = read_invite(seat.joined.invite)
        same = there.address == server.address and server.fingerprint in (None, there.fingerprint)
        return same and not hosted and Created() in seat.notes

    def _is_within_reach(self, seat: SeatFile) -> bool:
        """Whether no other window has the seat and, for a host, its server can be started."""
        servers = self._servers
        if seat.is_held:
            return False
        return not seat.hosted or bool(servers and resumable_folder(self._profile, servers, seat))


def is_solo(seat: SeatFile) -> bool:
    return bool(seat.hosted and seat.hosted.solo)


def _only_watches(seat: SeatFile) -> bool:
    """Not so for someone who came to watch, and has since been told a game as a player."""
    heard = next((note for note in reversed(seat.notes) if isinstance(note, Heard)), None)
    return bool(seat.joined and seat.joined.watching) and (heard is None or heard.seat is None)
