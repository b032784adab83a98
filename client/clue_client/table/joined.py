"""A table that a person has joined, as the launcher hands it to a front end."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from clue_client.connection.table import Table
from clue_client.invitations.ways_in import WaysIn
from clue_client.storage.records import Records
from clue_client.table.coach import Coach
from clue_client.table.sheet.notepad import Notepad


@dataclass
class JoinedTable(WaysIn):
    """A table that a person has joined, with their sheet and their way to leave."""

    table: Table
    notepad: Notepad
    # Call once. With True, a host's server keeps running, and a stand-in takes their seat.
    leave: Callable[[bool], Awaitable[None]]
    records: Records | None = None  # where this person's finished games are saved
    coach: Coach | None = None  # in a lesson or a puzzle, in place of a referee
