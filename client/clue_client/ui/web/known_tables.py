"""Lists the tables that a browser can go back to, for the front page."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from clue_client.invitations.browser_link import page_link
from clue_client.launch.saved_tables import EVERY_SEAT
from clue_client.storage.profile import Profile
from clue_client.text.known_tables import last_visit, rejoin_label
from clue_client.ui.web.profiles import is_stored
from clue_protocol.errors import ClueError
from clue_protocol.invite import read_invite

HasTable = Callable[[str], Awaitable[bool]]


class TableLink(NamedTuple):
    """A link back to a table, and the words for it."""

    link: str
    label: str
    about: str


async def tables_to_return_to(profile: Profile, has_table: HasTable) -> list[TableLink]:
    """Returns a link to each table of this page where the browser has sat, the latest first."""
    links: dict[str, TableLink] = {}
    with suppress(ClueError, OSError):  # joining will say what is wrong with the profile
        for seat in profile.seats.recent(EVERY_SEAT) if is_stored(profile) else ():
            code = read_invite(seat.joined.invite).code if seat.joined else ""
            with suppress(ClueError):  # one damaged table must not hide the rest
                if seat.can_rejoin and code not in links and await has_table(code):
                    link = page_link("", code)
                    links[code] = TableLink(link, rejoin_label(seat), last_visit(seat))
    return [*links.values()]
