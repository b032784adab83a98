"""Takes a seat over from another device, by its code or by asking the table's owner."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from clue_client.connection.dial import Unreachable
from clue_client.connection.handshake import (
    Handshake,
    NoAnswer,
    RequestEnded,
    closing_on_error,
    say_hello,
    withdraw_request,
)
from clue_client.storage.memos import Left
from clue_client.storage.profile import Profile
from clue_client.storage.seat_file import SeatFile
from clue_protocol.errors import ClueError, Refusal
from clue_protocol.invite import Invite
from clue_protocol.phrases import msg
from clue_protocol.wire.intents import Hello

_PAUSE_SECONDS = 1
_TRIES_AFTER_SILENCE = 20
_WITHDRAWING_SECONDS = 3  # the longest that someone who has given up is kept waiting
_SEAT_IS_ELSEWHERE = ("name_taken", "seat_moved")


async def by_code(profile: Profile, invite: Invite, hello: Hello) -> tuple[SeatFile, Handshake]:
    """Spends the invite's seat code, and saves the seat with its name and marks.

    The new token is on disk before the code is sent. Whatever fails after that, this profile can
    still get the seat, by the same code or by the seat's name.
    """
    claim = profile.seats.claim(invite)
    hello = replace(hello, name="", token=claim.token, watch=False, seat_code=invite.seat_code)
    try:
        handshake = await _send_code(invite, hello)
    except Refusal as refusal:
        if refusal.code == "wrong_code":  # any other refusal can follow a move that succeeded
            claim.delete()
        raise
    with closing_on_error(handshake.socket):
        seat = profile.seats.open(invite, handshake.seated.name, claim.token)
        seat.settle(claim)
    if handshake.seated.marks:
        seat.replace_marks(handshake.seated.marks)
    return seat, handshake


async def _send_code(invite: Invite, hello: Hello) -> Handshake:
    """Says hello, and goes on trying if the code may have arrived but its answer did not."""
    with suppress(NoAnswer):
        return await say_hello(invite, hello)
    for _ in range(_TRIES_AFTER_SILENCE):
        await asyncio.sleep(_PAUSE_SECONDS)
        with suppress(Unreachable):
            return await say_hello(invite, hello)
    raise Unreachable(
        msg(
            "The connection broke while the seat was being moved. Nothing is lost: use the "
            "same code again on this device."
        )
    )


async def by_token(profile: Profile, seat: SeatFile, invite: Invite, hello: Hello) -> Handshake:
    """Says hello with the seat's token, or else with that of a move that was left unfinished."""
    try:
        return await say_hello(invite, hello)
    except Refusal as refusal:
        if refusal.code not in _SEAT_IS_ELSEWHERE:
            raise
        for claim in profile.seats.claims(invite):
            with suppress(Refusal):
                handshake = await say_hello(invite, replace(hello, token=claim.token))
                with closing_on_error(handshake.socket):
                    seat.settle(claim)
                return handshake
        raise


async def by_asking(
    profile: Profile, seat: SeatFile, invite: Invite, hello: Hello, waiting: Callable[[str], object]
) -> Handshake:
    """Says hello, and if another device has the seat, asks the table's owner for it."""
    try:
        return await by_token(profile, seat, invite, hello)
    except Refusal as refusal:
        if refusal.code not in (*_SEAT_IS_ELSEWHERE, "owner_asked"):
            raise
        # A token that the server does not know is kept: another window may be asking with it.
        if refusal.code == "seat_moved":
            seat.renew_token()
    seat.begin_take_over(seat.token)
    hello = replace(hello, token=seat.token)
    while True:
        with suppress(RequestEnded, Unreachable):
            return await say_hello(invite, replace(hello, take_over=True), waiting)
        if handshake := await _answer(seat, invite, hello):
            return handshake
        await asyncio.sleep(_PAUSE_SECONDS)


async def stop_asking(profile: Profile, invite: Invite) -> None:
    """Gives up this profile's requests for a seat at a table, and tells the table if it can."""
    for seat in profile.seats.at_table(invite):
        if seat.is_asking_for_a_seat and not seat.is_held:
            seat.add(Left())
            with suppress(ClueError, TimeoutError):
                async with asyncio.timeout(_WITHDRAWING_SECONDS):
                    await withdraw_request(invite, seat.token)


async def _answer(seat: SeatFile, invite: Invite, hello: Hello) -> Handshake | None:
    """Learns what became of a request whose connection has closed. Returns None if it stands."""
    while True:
        try:
            return await say_hello(invite, hello)
        except Unreachable:
            await asyncio.sleep(_PAUSE_SECONDS)
        except Refusal as refusal:
            if refusal.code == "owner_asked":
                return None
            if refusal.code != "name_taken":
                raise
            seat.add(Left())
            raise Refusal(
                "name_taken", msg("You were not let in as {name}.", name=seat.name)
            ) from None
