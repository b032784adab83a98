"""Closes the router's ports that a killed server left open for good."""

import asyncio
from contextlib import suppress
from pathlib import Path

from clue_client.storage.profile import Profile
from clue_server.data_folder import FolderInUse, claim
from clue_server.net.port_mapping.left_open import RECORD


async def close_left_ports(profile: Profile, data: Path | None = None) -> None:
    """Closes the ports recorded in `data` or the profile's folders, if no server runs there."""
    records = {data.absolute() / RECORD} if data else set()
    if profile.path:
        with suppress(OSError):
            records |= {*profile.path.glob(f"*/{RECORD}"), *profile.path.glob(f"*/*/{RECORD}")}
    await asyncio.gather(*map(_close, records))


async def _close(record: Path) -> None:
    with suppress(FolderInUse, OSError):
        if record.exists():
            from clue_server.net.port_mapping.mapper import close_left_open  # rarely needed

            with claim(record.parent):
                await close_left_open(record.parent)
