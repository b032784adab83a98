"""A headless client: one JSON intent a line in, one JSON message a line out."""

import asyncio
import json
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress

import msgspec

from clue_client.connection.table import Table
from clue_client.ui.lines.stdin import LONGEST_LINE, read_lines
from clue_protocol.errors import ClueError, Refusal
from clue_protocol.phrases import as_plain_text
from clue_protocol.wire import codec
from clue_protocol.wire.messages import Message


def as_line(message: Message) -> str:
    """Encodes a message as JSON in ASCII, so that nothing in it can steer a terminal."""
    return json.dumps(msgspec.to_builtins(message, enc_hook=as_plain_text))


async def pipe(client: AbstractAsyncContextManager[Table], write: Callable[[str], None]) -> None:
    try:
        async with client as table:
            printer = asyncio.create_task(_print(table, write))
            feeder = asyncio.create_task(_feed(table, write))
            await asyncio.wait([printer, feeder], return_when=asyncio.FIRST_COMPLETED)
            feeder.cancel()
        await printer
    except Refusal as refusal:  # a script reads its output, so it is told there too
        write(as_line(codec.error_for(refusal)))
        raise
    with suppress(asyncio.CancelledError):
        await feeder


async def _print(table: Table, write: Callable[[str], None]) -> None:
    async for message in table:
        write(as_line(message))


async def _feed(table: Table, write: Callable[[str], None]) -> None:
    """Sends each line as an intent, one at a time, so that the answers come in the same order."""
    with suppress(ClueError):  # the table has gone, and the printer says why
        await table.settled()
        async for line in read_lines():
            if not line.strip():
                continue
            sent = None
            try:
                sent = _parse(line)
                table.post(codec.read_intent(sent))
            except Refusal as refusal:
                write(as_line(codec.error_for(refusal, sent)))
            await table.settled()
            await asyncio.sleep(0)  # the printer's turn


def _parse(line: bytes) -> object:
    if len(line) > LONGEST_LINE:
        raise Refusal("too_long", f"A line can have at most {LONGEST_LINE:,} bytes.")
    try:
        value = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        raise Refusal("malformed", "That line is not JSON in UTF-8.") from None
    codec.check_nesting(value)
    return value
