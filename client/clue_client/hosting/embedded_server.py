"""Runs a server inside a player's own process, for `clue play` and `clue host`."""

import secrets
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path

from clue_client.hosting.bot_pool import bot_pool
from clue_client.hosting.public_routes import ServerRoutes
from clue_client.hosting.settings import server_settings
from clue_client.launch.local_server import LocalServer
from clue_client.storage.network import NetworkSettings
from clue_protocol.phrases import joined, msg
from clue_server import data_folder
from clue_server.server import serving
from clue_server.store.lost_keys import make_new_keys


class EmbeddedServers:
    """Starts real servers, each with its bots, in the running event loop."""

    def __init__(self, password: str | None = None, new_keys: bool = False) -> None:
        self._password, self._new_keys = password, new_keys

    @asynccontextmanager
    async def start(
        self,
        network: NetworkSettings,
        data: Path,
        *,
        never_expire: Callable[[], Collection[str]],
        replace_damaged: bool,
    ) -> AsyncIterator[LocalServer]:
        settings = server_settings(network, data, self._password)
        host_password = secrets.token_hex(16)
        settings = replace(
            settings, log_to_file=True, never_expire=never_expire, host_password=host_password
        )
        async with AsyncExitStack() as parts:
            think, warning = parts.enter_context(bot_pool()), None
            try:
                if replace_damaged:
                    data_folder.check_database(data)
                if self._new_keys:
                    make_new_keys(data)
                server = await parts.enter_async_context(serving(settings, think))
            except data_folder.DamagedData as damage:
                if not replace_damaged:
                    raise
                aside = data_folder.set_aside(data)
                remedy = msg(
                    "It is set aside in {folder}, and this table is new.", folder=str(aside)
                )
                warning = joined([damage.cause, remedy])
                server = await parts.enter_async_context(serving(settings, think))
            announces = bool(server.context.announce)
            yield LocalServer(
                server.invites,
                server.local,
                server.port,
                announces,
                host_password,
                server.tables.reopen,
                server.listener.say_closed_by,
                ServerRoutes(server),
                warning,
            )

    def is_free(self, data: Path) -> bool:
        try:
            with data_folder.claim(data):
                return True
        except data_folder.FolderInUse:
            return False
        except OSError:
            if data.is_symlink() or data.exists():  # this one is spoilt, but the next may do
                return False
            raise

    def can_resume(self, data: Path, code: str) -> bool:
        return data_folder.can_resume(data, code)
