"""The library's public ways to a table, which use the default profile."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from clue_client import environment
from clue_client.connection.blocking import BlockingTable, in_thread
from clue_client.connection.table import Table, create_table, join_table
from clue_protocol.invite import Invite


def _say_nothing(sentence: str) -> None:
    """Drops a sentence for the person, since a library does not print."""


@asynccontextmanager
async def join(
    invite: str | Invite,
    name: str,
    *,
    watch: bool = False,
    may_own: bool = True,
    take_over: bool = False,
) -> AsyncIterator[Table]:
    """Sits at a table, or takes back the seat that this name had there.

    A script that would never start or resume a game should say that it may not own the table.
    With `take_over`, a name that is an absent player's waits for the owner's answer.
    """
    profile, ask_owner = environment.default_profile(), _say_nothing if take_over else None
    async with join_table(
        profile, invite, name, watch=watch, may_own=may_own, ask_owner=ask_owner
    ) as table:
        yield table


@asynccontextmanager
async def open_table(
    server: str | Invite, name: str, *, watch: bool = False, password: str | None = None
) -> AsyncIterator[Table]:
    """Opens a new table on a server, as its owner. The password defaults to CLUE_PASSWORD."""
    profile, password = environment.default_profile(), password or environment.password()
    async with create_table(profile, server, name, watch=watch, password=password) as table:
        yield table


@contextmanager
def join_blocking(
    invite: str, name: str, *, watch: bool = False, may_own: bool = True, take_over: bool = False
) -> Iterator[BlockingTable]:
    """Does what `join` does, for a script with no event loop."""
    yield from in_thread(join(invite, name, watch=watch, may_own=may_own, take_over=take_over))


@contextmanager
def open_table_blocking(
    server: str, name: str, *, watch: bool = False, password: str | None = None
) -> Iterator[BlockingTable]:
    """Does what `open_table` does, for a script with no event loop."""
    yield from in_thread(open_table(server, name, watch=watch, password=password))
