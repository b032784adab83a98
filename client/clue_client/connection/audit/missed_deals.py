"""Judges from a seat file whether a slow table may have dealt without this client's share."""

from clue_client.storage.memos import Drew, FoundLie, SawSlowTable
from clue_client.storage.seat_file import SeatFile
from clue_protocol.fairness.witness import SHARE_LEFT_OUT
from clue_protocol.wire.messages import Lobby, Seated


def was_not_asked(seat: SeatFile, attempt: int, seated: Seated | None) -> bool:
    """Says whether this client was absent from a deal, and so was never asked for a share of it.

    It was present if the deal began during this connection, which `seated` opened. A client that
    was left out even so saves that as a lie, so a later connection does not excuse it.
    """
    if seated is None or (seated.attempts or 0) < attempt:
        return False
    return not any(
        memo == FoundLie(attempt, SHARE_LEFT_OUT)
        or (isinstance(memo, Drew) and memo.terms.attempt == attempt)
        for memo in seat.rare_memos
    )


def note_lobby(seat: SeatFile, lobby: Lobby, seated: Seated | None) -> None:
    """Saves that the table has been seen to be slow, or to be slow no longer."""
    if lobby.options.is_slow != seat.is_at_slow_table:
        dealt = max(seat.highest_attempt, (seated and seated.attempts) or 0)
        seat.add(SawSlowTable(lobby.options.is_slow, dealt))


def knew_it_was_slow(seat: SeatFile, attempt: int) -> bool:
    """Says whether the table was slow when this client last saw it before a deal."""
    seen = (memo for memo in reversed(seat.rare_memos) if isinstance(memo, SawSlowTable))
    return next((memo.is_slow for memo in seen if memo.attempt < attempt), False)
