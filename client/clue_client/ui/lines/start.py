"""Runs line mode: its start menu, its list of the tables on this network, and then a table."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date
from functools import partial

from clue_client.connection import discovery
from clue_client.connection.discovery import Found
from clue_client.launch.launcher import (
    Entry,
    KnownTable,
    Launcher,
    StartMenu,
    TableList,
    WayToTable,
    slow_tables_to_offer,
)
from clue_client.launch.practice import to_days_puzzle, to_lesson
from clue_client.launch.slow_tables import SlowTables
from clue_client.practice.lesson import is_new
from clue_client.practice.progress import greeting
from clue_client.storage.seat_file import SeatFile
from clue_client.table.joined import JoinedTable
from clue_client.text.known_tables import describe_status, rejoin_label
from clue_client.text.tables import describe_found
from clue_client.ui.lines.at_table import LineMode
from clue_client.ui.lines.console import Console, index_of_number, numbered
from clue_client.ui.lines.past_games import list_past_games
from clue_protocol.errors import Unreadable
from clue_protocol.invite import read_invite
from clue_protocol.options import OptionChanges
from clue_protocol.phrases import joined as joined_texts
from clue_protocol.phrases import msg

_LISTEN_SECONDS = 2
_STATUS_SECONDS = 1  # how long the menu waits for slow tables' servers


async def run_line_mode(launcher: Launcher, entry: Entry, console: Console) -> None:
    """Runs line mode until the person leaves their table. Raises `Cancelled` if they reach none."""
    console.profile = launcher.launch.profile
    match entry:
        case StartMenu():
            joined = await _start_menu(launcher, console)
        case TableList(watch):
            joined = await _table_list(launcher, console, watch)
        case way:
            joined = await way(launcher, console)
    await LineMode(joined, console, launcher.launch.ascii_only).run()


async def _start_menu(launcher: Launcher, console: Console) -> JoinedTable:
    async def list_games(*_: object) -> JoinedTable:
        await list_past_games(launcher.launch.profile, console)
        return await _start_menu(launcher, console)

    ways: list[tuple[str, WayToTable]] = [
        *((table.label, table.rejoin) for table in launcher.to_rejoin()),
        (msg("Play against bots"), lambda *_: launcher.play(console, 4, "normal", OptionChanges())),
        (msg("Host a table"), partial(Launcher.host, options=OptionChanges())),
        (msg("Join a table"), lambda *_: _table_list(launcher, console)),
        *(
            (msg("Resume: {game}", game=game.description), game.resume)
            for game in launcher.unfinished()
        ),
    ]
    if launcher.launch.interactive:  # a script's numbers must keep their meaning
        ways += [(table.label, table.rejoin) for table in launcher.other_tables()]
        ways.append((msg("Past games"), list_games))
        ways.append((msg("Today's puzzle"), to_days_puzzle))
        place = 0 if is_new(launcher.settings) else len(ways)
        ways.insert(place, (msg("Learn to play"), to_lesson))
        console.say(await asyncio.to_thread(greeting, launcher.launch.profile, date.today()))
    async with _asking_about(launcher.slow_tables(), console) as slow:
        ways[:0] = [(_with_status(it.label, it.status), it.rejoin) for it in slow]
        console.say(numbered(label for label, _ in ways))
        while (choice := index_of_number(await console.ask(msg("Which?"), "1"), len(ways))) is None:
            console.say([msg("Type a number from 1 to {most}.", most=len(ways))])
    return await ways[choice][1](launcher, console)


@asynccontextmanager
async def _asking_about(tables: SlowTables, console: Console) -> AsyncIterator[list[KnownTable]]:
    """Yields the slow tables for the menu, once their servers have had a moment to answer.

    If a later answer says that a table waits for the person, its line is printed again.
    """
    numbers: dict[SeatFile, int] = {}  # which must keep their meaning while the person types

    async def ask(seat: SeatFile) -> None:
        await tables.ask(seat)
        if numbers and (status := tables.statuses[seat]).waits_for_you:
            line = _with_status(rejoin_label(seat), describe_status(status, None))
            console.say([joined_texts([f"{numbers[seat]}.", line])])

    asking = [asyncio.create_task(ask(seat)) for seat in tables.seats]
    try:
        if asking:
            await asyncio.wait(asking, timeout=_STATUS_SECONDS)
        numbers |= {seat: number for number, seat in enumerate(tables.in_order(), 1)}
        yield slow_tables_to_offer(tables)
    finally:
        for task in asking:
            task.cancel()


def _with_status(label: str, status: str) -> str:
    return joined_texts([label, status], " - ")


async def _table_list(launcher: Launcher, console: Console, watch: bool = False) -> JoinedTable:
    latest: list[Found] = []

    def note(tables: list[Found]) -> None:
        nonlocal latest
        latest = tables

    async with launcher.browsing(note):
        console.say([msg("Looking for tables on this network.")])
        await asyncio.sleep(_LISTEN_SECONDS)
        while True:
            found = latest  # the numbers must keep their meaning while the person types
            console.say(numbered(map(describe_found, found)) or discovery.NONE_FOUND)
            answer = await console.ask(
                msg("A number, an invite, or Enter to look again:")
                if found
                else msg("An invite, or Enter to look again:")
            )
            if (choice := index_of_number(answer, len(found))) is not None:
                way = partial(launcher.join_listed, found=found[choice])
                break
            try:
                if answer:
                    way = partial(launcher.join, invite=read_invite(answer))
                    break
            except Unreadable as error:
                console.say([str(error)])
    return await way(console, watch=watch)
