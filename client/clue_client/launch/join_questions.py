"""What a person may be asked on the way to a table: their name, and a server's fingerprint."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from clue_client.connection.asking_to_join import ask_to_join
from clue_client.connection.dial import Unreachable, fingerprint_at
from clue_client.connection.discovery import Found
from clue_client.connection.table import Table
from clue_client.launch.asker import Asker, Cancelled
from clue_client.launch.settings import LaunchSettings
from clue_client.storage.profile import Profile
from clue_client.text.people import in_groups
from clue_protocol.errors import Refusal
from clue_protocol.invite import Invite, read_invite

_NAME_FAULTS = ("name_taken", "bad_name")


async def confirm_fingerprint(asker: Asker, invite: Invite) -> Invite:
    """A typed address, pinned to the key that the person has compared with the host's screen."""
    if not invite.bare:
        return invite
    fingerprint = await fingerprint_at(invite)
    question = f"The server's fingerprint is {in_groups(fingerprint)}. Does the host see the same?"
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
    name = name or await asker.ask("What is your name?", launch.default_name)
    server, *others = found.invites
    while True:
        try:
            invite = await ask_to_join(server, found.listing.id, name, known, asker.tell)
        except Unreachable:
            if not others:
                raise
            server, *others = others
        except Refusal as refusal:
            if refusal.code != "bad_name" or (launch.name and not launch.interactive):
                raise
            name = await asker.ask(f"{refusal} What is your name?")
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
    name = name or await asker.ask(
        "What is your name?", "" if settings.name else launch.default_name
    )
    while True:
        try:
            if not given and invite.code and seats.is_held(invite, name):
                raise Refusal("name_taken", f"{name} is playing here in another window.")
            table = await connect_as(name)
        except Refusal as refusal:
            if (given and not launch.interactive) or refusal.code not in _NAME_FAULTS:
                raise
            given, name = None, await asker.ask(f"{refusal} What is your name?")
            continue
        if (given and not known_as) or not settings.name:
            settings.remember(name=table.name)
        return table


async def _known_name(asker: Asker, profile: Profile, invite: Invite) -> str | None:
    """Where people share a computer, the remembered name must not open another's hand."""
    seats, remembered = profile.seats.at_table(invite), profile.settings.name
    if [seat.name for seat in seats] == [remembered]:
        return remembered
    free = [seat.name for seat in seats if seat.joined and seat.can_rejoin and not seat.is_held]
    for name in free:
        if await asker.confirm(f"Take back {name}'s seat?", True):
            return name
    return None if remembered in free else remembered
