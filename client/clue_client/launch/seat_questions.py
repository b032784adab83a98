"""What a person is asked when a table will not simply seat them."""

from dataclasses import replace
from functools import partial

from clue_client.connection.table import Table, join_table
from clue_client.launch.asker import Asker, Cancelled
from clue_client.launch.settings import LaunchSettings
from clue_client.launch.table_connection import TableConnection
from clue_protocol.errors import Refusal
from clue_protocol.invite import Invite, read_invite
from clue_protocol.seat_code import read_seat_code
from clue_protocol.text import name_key

_ASK_FOR_A_CODE = (
    "Type the seat code from the menu on your other device. "
    "If you cannot get one, leave this empty to ask the table's owner."
)


async def sit_down(
    asker: Asker,
    launch: LaunchSettings,
    connection: TableConnection,
    invite: Invite,
    name: str,
    *,
    watch: bool = False,
) -> Table:
    """Joins under this name. A latecomer is offered to watch, and a namesake to take the seat.

    A script is offered neither.
    """
    join = partial(
        join_table,
        launch.profile,
        name=name,
        share=launch.gives_share,
        wants_seat=launch.interactive and not watch,
        back_on_key=launch.interactive,
        can_be_asked=launch.interactive,
    )
    try:
        return await connection.connect(join(invite, watch=watch))
    except Refusal as error:
        refusal = error
    if not launch.interactive:
        raise refusal

    if refusal.code in ("table_started", "table_full"):
        why = "This table is full." if refusal.code == "table_full" else str(refusal)
        question = f"{why} Watch for now? Its owner will see that you would like to play."
        if not await asker.confirm(question, True):
            raise Cancelled
        return await connection.connect(join(invite, watch=True))

    if refusal.code not in ("name_taken", "seat_moved") or watch:
        raise refusal
    question = f"Someone at this table is called {name}. Is that you, on another device?"
    if not await asker.confirm(question, refusal.code == "seat_moved"):
        raise Refusal("name_taken", "Then you need another name.")
    typed = await asker.ask(_ASK_FOR_A_CODE)
    while typed:
        try:
            return await connection.connect(join(_with_code(invite, typed)))
        except Refusal as error:
            if error.code != "wrong_code":
                raise
            typed = await asker.ask(f"{error} Or leave this empty to ask the table's owner.")
    return await connection.connect(join(invite, ask_owner=asker.tell))


def _with_code(invite: Invite, typed: str) -> Invite:
    """Takes the code alone, or at the end of its link."""
    if code := read_seat_code(typed.rpartition("/")[2]):
        return replace(invite, seat_code=code)
    raise Refusal("wrong_code", "A seat code looks like ABCD-EFGH. Type it again.")


async def bring_seats_along(asker: Asker, launch: LaunchSettings, invite: Invite) -> None:
    """Where this profile has the same table at another address or key, and none at this one.

    Any player knows the table's code, and could send an invite to a server of their own to be
    given the token. So it goes there only on the person's word. A script is asked only if it gives
    that seat's name, where it could otherwise only be refused.
    """
    profile = launch.profile
    seats = [seat for seat in profile.seats.recent() if seat.joined and seat.can_rejoin]
    if any(seat.is_at(invite) for seat in seats):
        return
    elsewhere = [
        seat
        for seat in seats
        if seat.joined and not seat.hosted and read_invite(seat.joined.invite).code == invite.code
    ]
    if not launch.interactive:
        elsewhere = [
            seat for seat in elsewhere if name_key(seat.name) == name_key(launch.name or "")
        ]
    question = (
        f"You have a seat at this table, but this invite leads somewhere new: {invite.address}. "
        "Whoever runs that address could take your seat. Did the host themselves send it?"
    )
    if elsewhere and await asker.confirm(question, False):
        for seat in elsewhere:
            profile.seats.copy_to(seat, invite)
