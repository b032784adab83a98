"""What the launcher needs of a server in its own process. `hosting/` supplies it."""

from collections.abc import Awaitable, Callable, Collection
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from clue_client.invitations.internet import PublicRoutes
from clue_client.storage.network import NetworkSettings
from clue_protocol.invite import Invite


@dataclass(frozen=True)
class LocalServer:
    """A server that is running in this process."""

    invites: list[Invite]  # with no code; the best comes first
    local: Invite  # for a player on this computer
    port: int
    announces: bool  # it lists tables on the LAN
    password: str = field(repr=False)  # with which the host opens tables, from any address
    # Given a table's code and its host's name and token, readies it for another evening.
    # True if that took the host's seat back from another device.
    reopen: Callable[[str, str, str], Awaitable[bool]]
    say_closed_by: Callable[[str], None]  # sets the name that guests are told when it stops
    routes: PublicRoutes
    warning: str | None = None  # that damaged files were set aside


class ServerStarter(Protocol):
    """Starts servers in this process."""

    def start(
        self,
        network: NetworkSettings,
        data: Path,
        *,
        never_expire: Callable[[], Collection[str]],
        replace_damaged: bool,
    ) -> AbstractAsyncContextManager[LocalServer]:
        """Runs a server. With `replace_damaged`, it sets unusable files aside and starts anew."""

    def is_free(self, data: Path) -> bool:
        """Says whether a new server could have this data folder."""

    def can_resume(self, data: Path, code: str) -> bool:
        """Says whether this data folder can be reached, is free, and holds this table."""
