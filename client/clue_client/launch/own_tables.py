"""The tables that a person has hosted in their own process: where each is, and which to keep."""

from itertools import chain
from pathlib import Path, PureWindowsPath

from clue_client.launch.local_server import ServerStarter
from clue_client.storage.profile import Profile
from clue_client.storage.seat_file import SeatFile
from clue_protocol.invite import read_invite

HOSTED = "hosted"  # the folder of a profile that holds its servers' data folders
EVERY_SEAT = 1_000_000


def resumable_folder(profile: Profile, servers: ServerStarter, seat: SeatFile) -> Path | None:
    """The free data folder that holds this host's table, if there is one.

    The seat file gives the place where it was. The profile may have moved since, or been copied,
    even from another system, so its own folder of that name comes first.
    """
    assert seat.hosted and seat.joined
    places = [Path(seat.hosted.data)]
    noted = PureWindowsPath(seat.hosted.data)  # which reads both kinds of slash
    if profile.path and noted.parent.name == HOSTED:
        places.insert(0, profile.path / HOSTED / noted.name)
    code = read_invite(seat.joined.invite).code
    return next((place for place in places if servers.can_resume(place, code)), None)


def own_codes(profile: Profile) -> set[str]:
    """The tables that never expire: all for friends, and the games against bots still on offer."""
    for_friends = (s for s in profile.seats.recent(EVERY_SEAT) if s.hosted and not s.hosted.solo)
    on_offer = (seat for seat in profile.seats.recent() if seat.hosted and seat.unfinished)
    return {read_invite(s.joined.invite).code for s in chain(for_friends, on_offer) if s.joined}
