"""Lists the tables that a browser can go back to, for the front page."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import tzinfo
from itertools import islice
from typing import NamedTuple

from clue_client.connection.table_status import TableStatus, status_of
from clue_client.invitations.browser_link import page_link
from clue_client.launch.saved_tables import EVERY_SEAT, MOST_ASKED
from clue_client.storage.profile import Profile
from clue_client.storage.seat_file import SeatFile
from clue_client.text.known_tables import describe_status, last_visit, rejoin_label
from clue_client.ui.web.profiles import is_stored
from clue_protocol.errors import ClueError
from clue_protocol.invite import Invite, read_invite

HasTable = Callable[[str], Awaitable[bool]]

_STATUS_SECONDS = 1.5  # how long the list waits for the referee


class TableLink(NamedTuple):
    """A link back to a table, and the words for it."""

    link: str
    label: str
    about: str
    status: str
    waits_for_you: bool


class TableLinks(NamedTuple):
    """A browser's tables, and the number that are left out because a newer release saved them."""

    links: Sequence[TableLink] = ()
    left_out: int = 0


async def tables_to_return_to(
    profile: Profile, has_table: HasTable, referee: Invite, zone: tzinfo | None
) -> TableLinks:
    """Returns a link to each table of this page where the browser has sat.

    Those that wait for it come first, and then the latest.
    """
    seats = await _seats_by_code(profile, has_table)
    statuses = dict.fromkeys(seats, TableStatus())

    async def ask(code: str) -> None:
        statuses[code] = await status_of(seats[code], referee.to(code))

    with suppress(TimeoutError):
        async with asyncio.timeout(_STATUS_SECONDS):
            in_use = (
                code for code, seat in seats.items() if seat.is_at_slow_table or seat.unfinished
            )
            await asyncio.gather(*map(ask, islice(in_use, MOST_ASKED)))
    links = [
        TableLink(
            page_link("", code),
            rejoin_label(seats[code]),
            last_visit(seats[code]),
            describe_status(status, zone) if status.phase else "",
            status.waits_for_you,
        )
        for code, status in sorted(statuses.items(), key=lambda it: it[1].order)
    ]
    return TableLinks(links, _count_newer(profile))


def _count_newer(profile: Profile) -> int:
    with suppress(ClueError, OSError):  # joining will say what is wrong with the profile
        return profile.seats.count_newer() if is_stored(profile) else 0
    return 0


async def _seats_by_code(profile: Profile, has_table: HasTable) -> dict[str, SeatFile]:
    seats: dict[str, SeatFile] = {}
    with suppress(ClueError, OSError):  # joining will say what is wrong with the profile
        for seat in profile.seats.recent(EVERY_SEAT) if is_stored(profile) else ():
            code = read_invite(seat.joined.invite).code if seat.joined else ""
            with suppress(ClueError):  # one damaged table must not hide the rest
                if seat.can_rejoin and code not in seats and await has_table(code):
                    seats[code] = seat
    return seats
