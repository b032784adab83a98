"""Plays a bot at a live table, for `clue bot`: it joins, plays, and waits for a rematch."""

import asyncio
from contextlib import AsyncExitStack

import click

from clue_client.bots import BotFailed, load_bot
from clue_client.connection.table import Table, join_table
from clue_client.environment import default_profile
from clue_client.text.people import people
from clue_client.text.story import outcome
from clue_protocol.errors import ClueError, Refusal
from clue_protocol.invite import Invite, read_invite
from clue_protocol.wire.intents import Leave
from clue_protocol.wire.messages import Link, Lobby

_HOUR = 3600


async def run_bot(invite: str, spec: str, name: str | None) -> bool:
    """Plays until there is no rematch, and returns whether every game's audit passed."""
    new_bot, fair = load_bot(spec), True
    async with AsyncExitStack() as stack:
        table = await _join_with_a_free_name(stack, read_invite(invite), name)
        click.echo(f"{table.name} is at the table.")
        while True:
            try:
                audit = await table.play(new_bot())
            except Refusal as refusal:
                if refusal.code in ("illegal", "malformed"):
                    raise BotFailed(f"The bot's move was refused. {refusal}") from None
                raise
            except ClueError:
                raise
            except Exception as error:
                raise BotFailed(f"The bot crashed: {error!r}") from None
            fair &= audit.ok
            ended = table.view.ended
            click.echo(f"{outcome(ended, table.view) if ended else ''} {audit.summary}".strip())
            if not await _wait_for_rematch(table):
                return fair


async def _join_with_a_free_name(stack: AsyncExitStack, invite: Invite, name: str | None) -> Table:
    profile = default_profile()
    if name:
        return await stack.enter_async_context(join_table(profile, invite, name, may_own=False))
    for number in range(1, 100):
        name = f"Robot {number}"
        try:
            if not profile.seats.is_held(invite, name):
                return await stack.enter_async_context(
                    join_table(profile, invite, name, may_own=False)
                )
        except Refusal as refusal:
            if refusal.code != "name_taken":
                raise
    raise ClueError("Every name that a bot would choose is taken. Give one with --name.")


async def _wait_for_rematch(table: Table) -> bool:
    """Waits for a rematch while the table's owner is there. Returns whether one began."""
    lobby = table.view.lobby
    if lobby and lobby.options.move_hours:
        return await _wait_for_slow_rematch(table, lobby.options.move_hours)
    while lobby and lobby.phase == "ended":
        owner = people(lobby).get(lobby.owner_name or "")
        here = not owner.away if owner else lobby.owner_name in lobby.watchers
        if not here:
            return False
        message = await anext(table, None)
        if message is None or isinstance(message, Link):
            return False
        lobby = message if isinstance(message, Lobby) else lobby
    return True


async def _wait_for_slow_rematch(table: Table, hours: int) -> bool:
    """Waits for as long as a move may take, since a slow table's owner is seldom there.

    Then it gives up its seat, or a later rematch would wait out a deadline at each of its turns.
    """
    click.echo(f"{table.name} waits up to {hours} h for a rematch.")
    try:
        async with asyncio.timeout(hours * _HOUR):
            while table.view.lobby and table.view.lobby.phase == "ended":
                if await anext(table, None) is None:
                    return False
    except TimeoutError:
        await table.send(Leave())
        return False
    return True
