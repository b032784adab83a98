"""A code, and a link that holds it, for moving one's own seat to another device."""

import secrets
from typing import NamedTuple

from clue_client.connection.table import seat_of
from clue_client.table.joined import JoinedTable
from clue_protocol.invite import CODE_LETTERS
from clue_protocol.seat_code import SEAT_CODE_LENGTH, SEAT_CODE_MINUTES, written
from clue_protocol.wire.intents import OfferSeat


class SeatTransfer(NamedTuple):
    """The code works once `intent` has been sent."""

    intent: OfferSeat
    code: str  # as it is written
    lines: list[str]  # what to tell the person


def seat_transfer(joined: JoinedTable) -> SeatTransfer:
    table, started = joined.table, joined.table.view.started
    secret = "".join(secrets.choice(CODE_LETTERS) for _ in range(SEAT_CODE_LENGTH))
    marks = seat_of(table).marks(started.attempt) if started else None
    code = written(secret)
    lines = [
        f"Your seat code is {code}. Keep it to yourself: whoever uses it gets your cards.",
        f"It works once, within {SEAT_CODE_MINUTES} minutes.",
        f"On the other device, join this table as {table.name} and type the code. Or run:",
        *(f"  clue join {invite}/{code}" for invite in joined.invites),
    ]
    if joined.browser and joined.browser.links:
        lines += ["Or in a browser, open:", f"  {joined.browser.links[0]}/{code}"]
    return SeatTransfer(OfferSeat(secret, marks), code, lines)
