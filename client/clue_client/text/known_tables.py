"""Words a table that a person can go back to, or is about to join."""

from clue_client.storage.seat_file import Created, SeatFile
from clue_client.text.tables import hosts_table, on_day, own_table, with_score
from clue_protocol.phrases import msg
from clue_protocol.wire.messages import TableSummary


def rejoin_label(seat: SeatFile) -> str:
    if seat.hosted or Created() in seat.memos:
        return own_table(seat)
    return msg("Rejoin {table}", table=hosts_table(seat))


def last_visit(seat: SeatFile) -> str:
    """Says when the person was last there and as whom, with the score unless the label has it."""
    visit = msg("You were there {day}, as {name}", day=on_day(seat), name=seat.name)
    is_own = seat.hosted or Created() in seat.memos
    return msg("{visit}.", visit=visit if is_own else with_score(visit, seat))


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
