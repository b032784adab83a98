"""Draws this client's share of each deal's seed, commits to it, and then opens it."""

import secrets
from collections.abc import Callable

from clue_client.storage.memos import Drew
from clue_client.storage.seat_file import SeatFile
from clue_protocol import hashes
from clue_protocol.errors import Misbehaved
from clue_protocol.fairness.witness import Opened
from clue_protocol.phrases import msg
from clue_protocol.wire.fields import Terms
from clue_protocol.wire.intents import Commit, Intent, Open
from clue_protocol.wire.messages import Message, Notice


class SeedShares:
    """Answers the referee during a deal. Each share is saved before anything is said of it."""

    def __init__(self, seat: SeatFile, code: str, reply: Callable[[Intent], None]) -> None:
        self._seat, self._table, self._reply = seat, hashes.table_id(code), reply

    def commit(self, terms: Terms) -> None:
        promise = hashes.commitment(terms, self._seat.name, self._share(terms))
        self._reply(Commit(terms.attempt, promise))

    def open(self, deal: Opened) -> list[Message]:
        """Reveals our share, or else returns a warning that says why that is not safe."""
        share, givers = self._share(deal.terms), hashes.contributors(deal.terms)
        promised = dict(zip(givers, deal.commitments, strict=False))
        ours = hashes.commitment(deal.terms, self._seat.name, share)
        if len(deal.commitments) != len(givers) or promised[self._seat.name] != ours:
            return [
                Notice(
                    msg("The referee ignored your part in the shuffle, so this deal cannot go on.")
                )
            ]
        earlier = self.opened(deal.terms.attempt)
        if earlier is None:
            self._seat.add(deal)
        elif earlier != deal:
            return [
                Notice(
                    msg("The referee changed the deal after it had seen your part in the shuffle.")
                )
            ]
        self._reply(Open(deal.terms.attempt, share))
        return []

    def opened(self, attempt: int) -> Opened | None:
        deals = self._seat.opened_deals()
        return next((deal for deal in deals if deal.terms.attempt == attempt), None)

    def _share(self, terms: Terms) -> str:
        """Returns our share for these terms, which is drawn and saved on first use."""
        if terms.table != self._table or self._seat.name not in hashes.contributors(terms):
            raise Misbehaved(msg("The referee asked you to help shuffle a deal that is not yours."))
        for memo in self._seat.rare_memos:
            if isinstance(memo, Drew) and memo.terms == terms:
                return memo.share
        drew = Drew(terms, secrets.token_hex(32))
        self._seat.add(drew)
        return drew.share
