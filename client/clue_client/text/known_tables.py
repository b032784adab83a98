"""Words a table that a person can go back to, or is about to join."""

import time
from datetime import tzinfo

from clue_client.connection.table_status import TableStatus
from clue_client.storage.seat_file import SeatFile
from clue_client.text.deadlines import until
from clue_client.text.tables import hosts_table, on_day, own_table, with_score
from clue_protocol.phrases import joined, msg
from clue_protocol.text import listed
from clue_protocol.wire.messages import TableSummary


def rejoin_label(seat: SeatFile, *, with_name: bool = False) -> str:
    if with_name:
        return msg("Rejoin {table} as {name}", table=hosts_table(seat), name=seat.name)
    if seat.is_own_table:
        return own_table(seat)
    return msg("Rejoin {table}", table=hosts_table(seat))


def last_visit(seat: SeatFile) -> str:
    """Says when the person was last there and as whom, with the score unless the label has it."""
    visit = msg("You were there {day}, as {name}", day=on_day(seat), name=seat.name)
    return msg("{visit}.", visit=visit if seat.is_own_table else with_score(visit, seat))


def describe_status(status: TableStatus, zone: tzinfo | None) -> str:
    """Returns a label such as "Waits for you, until Tuesday 9:00"."""
    if awaited := status.awaited:
        names = listed(awaited.names)
        whom = msg("Waits for you") if awaited.is_you else msg("Waits for {names}", names=names)
        return joined(
            [whom, until(status.deadline, zone, time.time()) if status.deadline else ""], ", "
        )
    match status.phase:
        case None:
            return msg("Cannot be reached")
        case "lobby" | "dealing":
            return msg("Not started yet")
        case "playing":
            return msg("Under way")
        case "ended":
            return msg("The game is over")


def welcome(table: TableSummary | None) -> str:
    if table and table.owner_name:
        return msg("Welcome to {owner}'s table.", owner=table.owner_name)
    return msg("Welcome to the table.")


def how_it_stands(table: TableSummary) -> str:
    if table.locked:
        return msg("The table is locked, so nobody new can join.")
    if table.phase == "lobby":
        return msg("The game has not started yet.")
    if table.phase == "ended":
        return msg("A game has just ended. You can play in the next.")
    return msg("The game has started. You can watch it, and play in the next.")
