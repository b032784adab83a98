"""A pytest plugin. The `clue_server` fixture is a real server on loopback, and seats at it."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

# Every pytest run loads this module, so the client is imported only by a test that wants it.
if TYPE_CHECKING:
    from clue_client.bots import Bot
    from clue_client.connection.blocking import BlockingTable
    from clue_client.connection.table import Table
    from clue_protocol.wire.fields import Rig
    from clue_protocol.wire.messages import Audit

_SERVE = ("serve", "--bind", "127.0.0.1", "--allow-rigged", "--json")
_PLAY_THEM_ALL = "This call plays one seat. To play several at once, use clue_server.play(tables)."


class ClueServer:
    """A running server, as the `clue_server` fixture gives it to a test."""

    timeout: float | None = 15
    """The seconds that a read may wait, at the tables of later calls to `seat`."""

    def __init__(self, data: Path) -> None:
        self._data, self._seats = data, ExitStack()
        self.invite = self._start(port="0")

    def seat(
        self, *names: str, bots: int = 0, rig: "Rig | None" = None, **options: Any
    ) -> "list[BlockingTable]":
        """Opens a table, and returns a client in its lobby for each name. The first owns it."""
        from clue_client import api
        from clue_client.connection.blocking import advise_on_timeout, run_on

        enter = self._seats.enter_context
        owner = enter(api.open_table_blocking(self.invite, names[0]))
        owner.send(api.Configure(api.OptionChanges(**{"bot_seconds": 0, **options})))
        tables = [owner, *(enter(api.join_blocking(owner.invite, name)) for name in names[1:])]
        for _ in range(bots):
            owner.send(api.AddBot())
        if rig:
            owner.send(api.RigGame(rig))
        for table in tables:
            table.timeout = self.timeout
            advise_on_timeout(table, _PLAY_THEM_ALL)
            run_on(table, partial(_show_lobby, people=len(names) + bots, rigged=rig is not None))
        return tables

    def play(
        self, tables: "Sequence[BlockingTable]", bot: "Callable[[], Bot] | None" = None
    ) -> "list[Audit]":
        """Plays all these seats to the end, each by a new `bot`, and returns their audits.

        The bot is `Bot` unless given. If the owner is among them and in the lobby, she starts.
        """
        from clue_client.bots import Bot
        from clue_client.connection.blocking import play_together, run_on

        for table in tables:
            run_on(table, _start_if_owner)
        return play_together(tables, bot or Bot)

    def restart(self) -> None:
        """Kills the server, and starts it on the same port and data. Clients come back alone."""
        self._process.kill()
        self._process.wait()
        self._start(port=self.invite.rpartition(":")[2])

    def cut(self, table: "BlockingTable") -> None:
        """Drops a client's connection, as a network would. It comes back by itself."""
        with self.offline(table):
            pass

    @contextmanager
    def offline(self, table: "BlockingTable") -> Iterator[None]:
        """Drops a client's connection, and keeps it away until the block ends."""
        from clue_client.connection.blocking import run_on

        run_on(table, partial(_set_link, up=False))
        try:
            yield
        finally:
            run_on(table, partial(_set_link, up=True))

    def close(self) -> None:
        try:
            self._seats.close()
        finally:
            self._process.terminate()
            self._process.wait()

    def _start(self, port: str) -> str:
        """Returns the server's invite, once it listens."""
        flags = ("--port", port, "--data", str(self._data))
        command = [sys.executable, "-m", "clue_client", *_SERVE, *flags]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE)
        assert self._process.stdout
        with self._process.stdout as printed:
            ready = printed.readline()
        if not ready:
            pytest.fail(f"clue serve ended with status {self._process.wait()}: see its stderr.")
        return str(json.loads(ready)["invite"])


async def _show_lobby(table: "Table", people: int, rigged: bool) -> None:
    """Puts the finished lobby in the view, and leaves every message for the test to read."""
    from clue_client.connection.table import session_of

    session = session_of(table)

    def is_finished() -> bool:
        if (lobby := session.latest_lobby) is None:
            return False
        return sum(len(seat.members) for seat in lobby.seats) >= people and lobby.rigged == rigged

    await session.inbox.wait_for(is_finished)
    table.view.lobby = session.latest_lobby


async def _start_if_owner(table: "Table") -> None:
    from clue_client.connection.table import session_of
    from clue_protocol.wire.intents import Start

    lobby = session_of(table).latest_lobby
    if lobby and lobby.phase == "lobby" and lobby.owner_name == table.name:
        await table.send(Start())


async def _set_link(table: "Table", up: bool) -> None:
    from clue_client.connection.table import session_of

    link = session_of(table).link
    if up:
        link.mend()
    else:
        link.cut()


@pytest.fixture
def clue_server(
    tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch
) -> Iterator[ClueServer]:
    """A Clue server on loopback that allows rigged games. It keeps nothing after the test."""
    home = tmp_path_factory.mktemp("clue")
    monkeypatch.setenv("CLUE_HOME", str(home))
    with closing(ClueServer(home / "server")) as server:
        yield server
