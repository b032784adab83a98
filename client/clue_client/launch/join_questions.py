"""Asks a person what joining a table needs: a check of the server, a name, or a way to a seat."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from textwrap import wrap

from clue_client.connection.dial import Unreachable, fingerprint_at
from clue_client.connection.discovery import Found
from clue_client.connection.handshake import ask_to_join, look_at
from clue_client.connection.table import LONGEST_SENT_NAME, Table, join_table
from clue_client.launch.asker import Asker, Cancelled
from clue_client.launch.settings import LaunchSettings
from clue_client.launch.table_connection import TableConnection
from clue_client.storage.profile import Profile
from clue_client.text.known_tables import how_it_stands, welcome
from clue_protocol.errors import Refusal
from clue_protocol.invite import Invite, read_invite
from clue_protocol.phrases import joined, msg
from clue_protocol.seat_code import read_seat_code
from clue_protocol.text import clean_name, name_key

_ASK_FOR_A_CODE = msg(
    "Type the seat code from the menu on your other device. "
    "If you cannot get one, leave this empty to ask the table's owner."
)
_ASK_FOR_A_NAME = msg("What is your name?")
_NAME_FAULTS = ("name_taken", "bad_name")


async def confirm_fingerprint(asker: Asker, invite: Invite) -> Invite:
    """Pins a bare address to its server's key, once the person has compared it with the host's."""
    if not invite.bare:
        return invite
    fingerprint = await fingerprint_at(invite)
    question = msg(
        "To be sure that this is the right table, ask the host to read out their invite. "
        "Does it begin with clue:// and then {check}?",
        check=" ".join(wrap(fingerprint, 4)),
    )
    if not await asker.confirm(question, False):
        raise Cancelled
    return replace(invite, fingerprint=fingerprint)


async def ask_for_invite(
    asker: Asker, launch: LaunchSettings, found: Found, admitted: list[Invite]
) -> Invite:
    """Returns the invite to a listed table, once its owner has let this person in.

    The owner is not asked about a table where this person has sat, or that is among `admitted`.
    """
    seats = launch.profile.seats.recent()
    known = [*admitted, *(read_invite(seat.joined.invite) for seat in seats if seat.joined)]
    settings = launch.profile.settings
    name = launch.name or settings.name
    name = name or await asker.ask(_ASK_FOR_A_NAME, launch.default_name)
    server, *others = found.invites
    while True:
        try:
            name = clean_name(name, LONGEST_SENT_NAME)
            invite = await ask_to_join(server, found.listing.id, name, known, asker.tell)
        except Unreachable:
            if not others:
                raise
            server, *others = others
        except Refusal as refusal:
            if refusal.code != "bad_name" or (launch.name and not launch.interactive):
                raise
            name = await asker.ask(joined([str(refusal), _ASK_FOR_A_NAME]))
        else:
            if not settings.name:  # so that sitting down does not ask for it again
                settings.remember(name=name)
            return invite


async def connect_with_a_name(
    asker: Asker,
    launch: LaunchSettings,
    invite: Invite,
    connect_as: Callable[[str], Awaitable[Table]],
    known_as: str | None = None,
) -> Table:
    """Asks for a name until the table takes one.

    Only a name given as a flag takes a seat from another window on this computer.
    """
    given, seats, settings = known_as or launch.name, launch.profile.seats, launch.profile.settings
    name = given or await _known_name(asker, launch.profile, invite)
    if not name:
        question = joined([await _introduce(launch, invite), _ASK_FOR_A_NAME])
        name = await asker.ask(question, "" if settings.name else launch.default_name)
    while True:
        try:
            if not given and invite.code and seats.is_held(invite, name):
                why = msg("{name} is playing here in another window.", name=name)
                raise Refusal("name_taken", why)
            table = await connect_as(name)
        except Refusal as refusal:
            if (given and not launch.interactive) or refusal.code not in _NAME_FAULTS:
                raise
            given, name = None, await asker.ask(joined([str(refusal), _ASK_FOR_A_NAME]))
            continue
        if (given and not known_as) or not settings.name:
            settings.remember(name=table.name)
        return table


async def _introduce(launch: LaunchSettings, invite: Invite) -> str:
    """Says whose table an invite leads to, and whether it has started. A script is not told."""
    if not (launch.interactive and invite.code):
        return ""
    try:
        table = await look_at(invite)
    except Refusal as refusal:
        if refusal.code == "no_such_table":
            raise
        return ""  # joining will say what is wrong, if anything is
    return joined([welcome(table), how_it_stands(table)])


async def _known_name(asker: Asker, profile: Profile, invite: Invite) -> str | None:
    """Returns the name to try, asking first about each seat that this profile has at the table.

    Where people share a computer, the remembered name must not open another person's hand.
    """
    seats, remembered = profile.seats.at_table(invite), profile.settings.name
    if [seat.name for seat in seats] == [remembered]:
        return remembered
    free = [seat.name for seat in seats if seat.joined and seat.can_rejoin and not seat.is_held]
    for name in free:
        if await asker.confirm(msg("Take back {name}'s seat?", name=name), True):
            return name
    was_declined = name_key(remembered or "") in map(name_key, free)
    return None if was_declined else remembered


async def sit_down(
    asker: Asker,
    launch: LaunchSettings,
    connection: TableConnection,
    invite: Invite,
    name: str,
    *,
    watch: bool = False,
) -> Table:
    """Joins under this name.

    Someone who comes too late is asked whether to watch. Someone whose name is taken is asked
    whether that seat is their own. A script is asked neither.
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

    if refusal.code == "owner_asked":  # this device asked for the seat before it was closed
        return await connection.connect(join(invite, ask_owner=asker.tell))

    if refusal.code in ("table_started", "table_full"):
        why = msg("This table is full.") if refusal.code == "table_full" else str(refusal)
        question = msg("Watch for now? Its owner will see that you would like to play.")
        if not await asker.confirm(joined([why, question]), True):
            raise Cancelled
        return await connection.connect(join(invite, watch=True))

    if refusal.code not in ("name_taken", "seat_moved") or watch:
        raise refusal
    question = msg(
        "Someone at this table is called {name}. Is that you, on another device?", name=name
    )
    if not await asker.confirm(question, refusal.code == "seat_moved"):
        raise Refusal("name_taken", msg("Then you need another name."))
    typed = await asker.ask(_ASK_FOR_A_CODE)
    while typed:
        try:
            return await connection.connect(join(_with_code(invite, typed)))
        except Refusal as error:
            if error.code != "wrong_code":
                raise
            other_way = msg("Or leave this empty to ask the table's owner.")
            typed = await asker.ask(joined([str(error), other_way]))
    return await connection.connect(join(invite, ask_owner=asker.tell))


async def wants_a_new_table(asker: Asker, why: Refusal) -> bool:
    """Offers a new table to an owner whom nobody can let back in to her own."""
    choices = {"open": msg("Open a new table"), "back": msg("Not now")}
    return await asker.choose(str(why), choices) == "open"


def _with_code(invite: Invite, typed: str) -> Invite:
    """Adds a seat code to the invite. It may be typed alone, or at the end of its link."""
    if code := read_seat_code(typed.rpartition("/")[2]):
        return replace(invite, seat_code=code)
    raise Refusal("wrong_code", msg("A seat code looks like ABCD-EFGH. Type it again."))


async def bring_seats_along(asker: Asker, launch: LaunchSettings, invite: Invite) -> None:
    """Offers to copy this profile's seats at a table to the table's new address or key.

    Any player knows the table's code, and could steal a seat's token by sending an invite to a
    server of their own. So a token goes to a new address only if the person agrees. A script is
    asked only if it joins under that seat's name, since without the token it would be refused.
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
    question = msg(
        "You have a seat at this table, but this invite leads somewhere new: {address}. "
        "Whoever runs that address could take your seat. Did the host themselves send it?",
        address=invite.address,
    )
    if elsewhere and await asker.confirm(question, False):
        for seat in elsewhere:
            profile.seats.copy_to(seat, invite)
