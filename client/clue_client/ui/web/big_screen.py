"""The big screen's way to a table. It asks nothing, and keeps trying until it is let in."""

import asyncio
import hmac

from clue_client.connection.dial import Unreachable
from clue_client.connection.table import join_table
from clue_client.storage.profile import Profile
from clue_client.table.joined import JoinedTable
from clue_client.table.sheet.notepad import Notepad
from clue_client.ui.web.at_table import play_at
from clue_client.ui.web.entry import TRYING_AGAIN, name_address_to_referee
from clue_client.ui.web.regions.big_screen import draw_big_screen, screen_notice
from clue_client.ui.web.table_state import PageOrigin
from clue_client.ui.web.visitor import Visitor
from clue_protocol.errors import ClueError, Refusal
from clue_protocol.invite import Invite
from clue_protocol.phrases import msg

_RETRY_SECONDS = 2
_NAME = "Screen"  # the referee gives it another
_LOCKED = msg("This table is locked. Ask its owner to unlock it, and the game will appear here.")
_REMOVED = msg("The table's owner has sent this screen away.")


async def show_table(
    visitor: Visitor, invite: Invite, origin: PageOrigin, secret: str, address: str
) -> None:
    """Shows a table on a big screen, until the table is gone or its owner removes the screen.

    The screen never opens its browser's profile, which may hold a seat. Its token follows from the
    browser's secret, so that it is known again after a reload, even at a table since locked.
    """
    name_address_to_referee(origin, address)
    token = hmac.digest(secret.encode(), f"screen {invite.code}".encode(), "sha256").hex()
    while True:
        try:
            await _watch(visitor, invite, origin, token)
        except ClueError as error:
            if isinstance(error, Refusal) and error.code == "no_such_table":
                # Each further try would count as a wrong code, against the whole household.
                return await visitor.say_goodbye(screen_notice(str(error), asks_for_code=True))
            if isinstance(error, Refusal) and error.code == "removed":
                return await visitor.say_goodbye(screen_notice(_REMOVED))
            visitor.problem = _what_is_needed(error)
            visitor.show(lambda _: screen_notice(visitor.problem))
        await asyncio.sleep(_RETRY_SECONDS)


async def _watch(visitor: Visitor, invite: Invite, origin: PageOrigin, token: str) -> None:
    async def leave(keep_serving: bool) -> None:
        """Does nothing, since a screen has no button to leave by."""

    profile = Profile.in_memory()
    seat = profile.seats.open(invite, _NAME, token)
    async with join_table(profile, invite, _NAME, watch=True, share=False, screen=True) as table:
        joined = JoinedTable(
            table, Notepad(table.view, seat, profile.settings), leave, invites=[invite]
        )
        await play_at(visitor, joined, profile, origin, draw=draw_big_screen)


def _what_is_needed(error: ClueError) -> str:
    if isinstance(error, Unreachable):
        return TRYING_AGAIN
    return _LOCKED if isinstance(error, Refusal) and error.code == "table_locked" else str(error)
