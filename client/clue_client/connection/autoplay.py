"""Lets a bot play at a live table."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from typing import Protocol

from msgspec.structs import replace

from clue_client.bots import Bot, BotDriver
from clue_client.connection.answers import AnsweredPrompts
from clue_client.connection.session import RETRY_SECONDS
from clue_protocol.errors import ClueError, Refusal
from clue_protocol.view import View
from clue_protocol.wire.events import Started
from clue_protocol.wire.intents import GameMove, Intent
from clue_protocol.wire.messages import Audit, Message, Prompt, Waiting

_OVERTAKEN = ("stale", "paused", "not_now")  # another prompt will come if one is due


class PlayableTable(Protocol):
    """The part of a `Table` that a bot needs."""

    view: View
    answers: AnsweredPrompts

    def __aiter__(self) -> AsyncIterator[Message]: ...

    async def send(self, intent: Intent) -> None: ...


async def play_through(table: PlayableTable, bot: Bot) -> Audit:
    """Plays to the end of the game. Slow calls are made in a thread, to keep the link alive."""
    driver = BotDriver(bot)
    try:
        async for message in _from_the_start(table):
            if isinstance(message, Audit):
                return message
            if isinstance(message, Prompt) and table.answers.is_accepted(message):
                continue
            if isinstance(message, Started):
                await asyncio.to_thread(driver.close)
                driver.sit(_seed(message))
            driver.tell(message)
            if isinstance(message, Prompt) and driver.seated:
                await _send(table, await asyncio.to_thread(driver.move), message)
    finally:
        await asyncio.to_thread(driver.close)
    raise ClueError("You left the table before the game ended.")


def _seed(started: Started) -> int:
    """Returns a bot's seed: fixed in a rigged game, which must repeat, and otherwise secret."""
    if started.rigged:
        return int(started.envelope_hash[:15], 16) + (started.you or 0)
    return secrets.randbits(64)


async def _from_the_start(table: PlayableTable) -> AsyncIterator[Message]:
    """Yields what has been read of the game in progress, and then each new message."""
    view = table.view
    if not view.audit:
        for event in [*view.events]:
            yield event
        if view.waiting is not None:
            yield Waiting(view.waiting)
        if view.prompt:
            yield view.prompt
    async for message in table:
        yield message


async def _send(table: PlayableTable, move: GameMove, prompt: Prompt) -> None:
    while True:
        try:
            await table.send(replace(move, prompt=prompt.id))
        except Refusal as refusal:
            if refusal.code in _OVERTAKEN:
                return
            if refusal.code != "storage":
                raise
            await asyncio.sleep(RETRY_SECONDS)
        else:
            return
