"""Finds the tables in a person's seat files that they can go back to, and a host's folders."""

import time
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path, PureWindowsPath

from clue_client.launch.local_server import ServerStarter
from clue_client.launch.settings import LaunchSettings
from clue_client.storage.memos import Heard
from clue_client.storage.profile import Profile
from clue_client.storage.seat_file import SeatFile
from clue_protocol.invite import read_invite

HOSTED = "hosted"  # the folder of a profile that holds its servers' data folders
EVERY_SEAT = 1_000_000  # as a limit on how many seat files are read
_MOST_TO_REJOIN = 2
_REMATCH_SECONDS = 14 * 86_400  # how long a finished slow table is still asked about
MOST_ASKED = 20  # tables whose status a list asks for, at a connection each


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

    def slow(self) -> list[SeatFile]:
        """Lists the seats at slow tables on servers that run without this person."""
        lately = time.time() - _REMATCH_SECONDS
        seats = (
            seat
            for seat in self.every_table()
            if seat.is_at_slow_table and not seat.hosted
            if seat.unfinished or seat.modified > lately
        )
        return [*islice(seats, MOST_ASKED)]

    def to_rejoin(self) -> list[SeatFile]:
        """Lists seats at other people's tables, but none for a script, whose menu must not vary."""
        seats = (
            seat
            for seat in self._profile.seats.recent()
            if seat.can_rejoin
            and not seat.is_at_slow_table
            and not (seat.is_own_table or seat.is_held)
            and (not _only_watches(seat) or (seat.joined and seat.joined.wants_seat))
        )
        return [*islice(seats, _MOST_TO_REJOIN)] if self._launch.interactive else []

    def every_table(self) -> Iterator[SeatFile]:
        """Yields each seat to go back to, one's own tables too, but no game against bots."""
        for seat in self._profile.seats.recent(EVERY_SEAT) if self._launch.interactive else ():
            is_open = seat.joined and (seat.hosted or seat.can_rejoin)
            if is_open and not is_solo(seat) and self._is_within_reach(seat):
                yield seat

    def to_host_again(self) -> Iterator[SeatFile]:
        """Yields the last table that this person hosted, and then the last that has a score.

        So a table that was opened by mistake, and never used, does not hide the family's.
        """
        seats = filter(self.fits_host, self.every_table())
        for number, seat in enumerate(seats):
            has_score = bool(seat.last_seen and any(seat.last_seen.wins.values()))
            if has_score or number == 0:
                yield seat
            if has_score:
                return

    def fits_host(self, seat: SeatFile) -> bool:
        """Says whether `clue host`, with these settings, could have opened the seat's table."""
        hosted, server, data = seat.hosted, self._launch.server, self._launch.data
        if seat.joined is None:
            return False
        if server is None:
            in_that_folder = hosted and (not data or data.absolute() == Path(hosted.data))
            return bool(in_that_folder) and not is_solo(seat)
        there = read_invite(seat.joined.invite)
        same = there.address == server.address and server.fingerprint in (None, there.fingerprint)
        return same and seat.is_own_table and not hosted

    def _is_within_reach(self, seat: SeatFile) -> bool:
        """Says whether no other window has the seat and, for a host, its server can start."""
        servers = self._servers
        if seat.is_held:
            return False
        return not seat.hosted or bool(servers and resumable_folder(self._profile, servers, seat))


def is_solo(seat: SeatFile) -> bool:
    return bool(seat.hosted and seat.hosted.solo)


def _only_watches(seat: SeatFile) -> bool:
    """Says whether the person came to watch, and has not since been handed a seat."""
    heard = next((memo for memo in reversed(seat.memos) if isinstance(memo, Heard)), None)
    return bool(seat.joined and seat.joined.watching) and (heard is None or heard.seat is None)


def resumable_folder(profile: Profile, servers: ServerStarter, seat: SeatFile) -> Path | None:
    """Returns the free data folder that holds this host's table, if there is one.

    The seat file says where the folder was. The profile may have been moved or copied since, even
    from another system, so a folder of the same name inside the profile is tried first.
    """
    assert seat.hosted and seat.joined
    places = [Path(seat.hosted.data)]
    noted = PureWindowsPath(seat.hosted.data)  # which reads both kinds of slash
    if profile.path and noted.parent.name == HOSTED:
        places.insert(0, profile.path / HOSTED / noted.name)
    code = read_invite(seat.joined.invite).code
    return next((place for place in places if servers.can_resume(place, code)), None)


def own_codes(profile: Profile) -> set[str]:
    """Returns the tables that must not expire: all for friends, and solo games still on offer."""
    for_friends = (s for s in profile.seats.recent(EVERY_SEAT) if s.hosted and not s.hosted.solo)
    on_offer = (seat for seat in profile.seats.recent() if seat.hosted and seat.unfinished)
    return {read_invite(s.joined.invite).code for s in chain(for_friends, on_offer) if s.joined}
