"""Finds a server on the LAN by its key, when it may no longer be where its invite says."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import replace
from itertools import chain

from clue_client.connection.dial import Unreachable, fingerprint_at
from clue_protocol.invite import Invite

Browse = Callable[[Callable[[list[list[Invite]]], None]], AbstractAsyncContextManager[None]]

HEAD_START_SECONDS = 0.3  # for the old address, which is nearly always right
LOOKING_SECONDS = 3
_MOST_TRIED = 32


async def locate(invite: Invite, browse: Browse) -> Invite:
    """Returns the invite with an address at which its key answers, or else unchanged.

    Anyone can announce a key, so each address must prove it. None is told the table's code.
    """
    if invite.is_pinned_in_tunnel:  # the address is the tunnel's, and no server announces that
        return invite
    found: asyncio.Future[Invite] = asyncio.get_running_loop().create_future()
    probes: dict[str, asyncio.Task[None]] = {}

    async def probe(candidate: Invite) -> None:
        with suppress(Unreachable):
            if await fingerprint_at(candidate) == invite.fingerprint and not found.done():
                found.set_result(candidate)

    def consider(candidate: Invite) -> None:
        if candidate.address not in probes and len(probes) < _MOST_TRIED:
            probes[candidate.address] = asyncio.create_task(probe(candidate))

    def sighted(servers: list[list[Invite]]) -> None:
        for there in chain.from_iterable(servers):
            if there.fingerprint == invite.fingerprint:
                consider(replace(invite, host=there.host, port=there.port))

    consider(invite)
    try:
        await asyncio.wait([found], timeout=HEAD_START_SECONDS)
        if not found.done():
            async with browse(sighted):
                await asyncio.wait([found], timeout=LOOKING_SECONDS)
    finally:
        for task in probes.values():
            task.cancel()
    return found.result() if found.done() else invite
