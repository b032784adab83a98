"""Words a table that a person can go back to, or is about to join."""

from clue_client.storage.seat_file import Created, SeatFile
from clue_client.text.tables import hosts_table, on_day, own_table, with_score
from clue_protocol.phrases import msg


def rejoin_label(seat: SeatFile) -> str:
    if seat.hosted or Created() in seat.memos:
        return own_table(seat)
    return msg("Rejoin {table}", table=hosts_table(seat))


def last_visit(seat: SeatFile) -> str:
    """Says when the person was last there and as whom, with the score unless the label has it."""
    visit = msg("You were there {day}, as {name}", day=on_day(seat), name=seat.name)
    is_own = seat.hosted or Created() in seat.memos
    return msg("{visit}.", visit=visit if is_own else with_score(visit, seat))
