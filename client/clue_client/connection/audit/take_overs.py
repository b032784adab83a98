"""Reads from a seat file when this device took its seat over, and so what its audit may skip."""

from clue_client.storage.memos import AskedToTakeOver, Heard, OfferedSeat
from clue_client.storage.seat_file import SeatFile
from clue_protocol.fairness.hand_overs import hand_overs
from clue_protocol.fairness.witness import Opened, TookOver
from clue_protocol.view import View


def is_pending(seat: SeatFile) -> bool:
    """Says whether this client has asked for the seat, and has not yet been told the game."""
    memos = (n for n in reversed(seat.rare_memos) if isinstance(n, AskedToTakeOver | TookOver))
    return isinstance(next(memos, None), AskedToTakeOver)


def record_take_over(seat: SeatFile, told: View) -> None:
    """Saves which hand-over gave us the seat, once for each time that we asked for it.

    We must have sent every later move of that seat, so the referee cannot pass off a forged one as
    our predecessor's. In a game in play, a take-over that the events do not show excuses nothing.
    """
    if not is_pending(seat):
        return
    point, started = TookOver(0, 0, False), told.started
    if started and started.you is not None:
        events = enumerate(hand_overs(told.events), 1)
        ours = max((number for number, event in events if event.to == seat.name), default=0)
        members = started.seats[started.you].members
        gave_share = any(member.name == seat.name and member.share for member in members)
        if ours or told.ended or not gave_share:
            point = TookOver(started.attempt, ours, told.ended is not None)
    seat.add(point)


def ended_elsewhere(seat: SeatFile) -> set[int]:
    """Returns the games whose end this device may have missed while the seat was elsewhere."""
    heard: set[int] = set()
    moved: set[int] = set()
    for memo in seat.memos:
        if isinstance(memo, Heard):
            heard.add(memo.attempt)
        elif isinstance(memo, OfferedSeat):
            moved.add(memo.attempt)
        elif isinstance(memo, AskedToTakeOver):
            moved |= heard
    return moved


def left_behind(seat: SeatFile) -> set[int]:
    """Returns the games that this device was dealt, and that were over when it got the seat back.

    It has no memo of who held the seat at their end, so it could not audit them.
    """
    opened: set[int] = set()
    over: set[int] = set()
    for memo in seat.memos:
        if isinstance(memo, Opened):
            opened.add(memo.terms.attempt)
        elif isinstance(memo, TookOver):
            over = opened - {memo.attempt}
    return over


def is_first_device(seat: SeatFile, attempt: int) -> bool:
    """Says whether this device was told a game as a player before it took the seat over in it."""
    asking = False
    for memo in seat.memos:
        match memo:
            case AskedToTakeOver():
                asking = True
            case TookOver() if memo.attempt == attempt:
                return False
            case TookOver():
                asking = False
            case Heard() if memo.attempt == attempt and memo.seat is not None:
                return not asking
    return False


def in_game(seat: SeatFile, attempt: int) -> list[TookOver]:
    """Lists each time that this client took the seat over in one game."""
    if is_pending(seat):  # the game is still being told, and nothing in it is this client's
        return [TookOver(attempt, 0, True)]
    return [memo for memo in seat.memos if isinstance(memo, TookOver) and memo.attempt == attempt]
