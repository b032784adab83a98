"""This client's share of each deal's seed: drawn, committed to, and then opened."""

import secrets
from collections.abc import Callable
from typing import Any

from clue_client.storage.seat_file import Drew, SeatFile
from clue_protocol import hashes
from clue_protocol.errors import Misbehaved
from clue_protocol.fairness.witness import Opened
from clue_protocol.wire.events import Started
from clue_protocol.wire.fields import Terms
from clue_protocol.wire.intents import Commit, Intent, Open
from clue_protocol.wire.messages import Message, Notice


class SeedShares:
    """Answers the referee during a deal. Each share is saved before anything is said of it."""

    def __init__(self, seat: SeatFile, code: str, reply: Callable[[Intent], None]) -> None:
        self._seat, self._table, self._reply = seat, hashes.table_id(code), reply

    def commit(self, terms: Terms, terms_as_sent: dict[str, Any]) -> None:
        share = self._share(terms, terms_as_sent)
        promise = hashes.commitment(terms_as_sent, self._seat.name, share)
        self._reply(Commit(terms.attempt, promise))

    def open(self, deal: Opened, terms_as_sent: dict[str, Any]) -> list[Message]:
        """Or returns a warning that says why not."""
        share, givers = self._share(deal.terms, terms_as_sent), hashes.contributors(deal.terms)
        promised = dict(zip(givers, deal.commitments, strict=False))
        ours = hashes.commitment(terms_as_sent, self._seat.name, share)
        if len(deal.commitments) != len(givers) or promised[self._seat.name] != ours:
            return [Notice("The referee ignored your share of the seed, so it stays unopened.")]
        earlier = self.opened(deal.terms.attempt)
        if earlier is None:
            self._seat.add(deal)
        elif earlier != deal:
            return [Notice("The referee changed the deal after it had seen your share.")]
        self._reply(Open(deal.terms.attempt, share))
        return []

    def terms_as_sent(self, started: Started) -> dict[str, Any] | None:
        """The form in which we committed to the share that is in this deal."""
        for note in self._seat.notes:
            if isinstance(note, Drew) and note.terms_as_sent:
                ours = hashes.commitment(note.terms_as_sent, self._seat.name, note.share)
                if ours in started.commitments:
                    return note.terms_as_sent
        return None

    def opened(self, attempt: int) -> Opened | None:
        deals = self._seat.opened_deals()
        return next((deal for deal in deals if deal.terms.attempt == attempt), None)

    def _share(self, terms: Terms, as_sent: dict[str, Any]) -> str:
        if terms.table != self._table or self._seat.name not in hashes.contributors(terms):
            raise Misbehaved("The referee asked for a share in a deal that is not yours.")
        for note in self._seat.notes:
            if isinstance(note, Drew) and _hashed(note) == hashes.canonical(as_sent):
                return note.share
        known = hashes.canonical(terms) == hashes.canonical(as_sent)
        drew = Drew(terms, secrets.token_hex(32), None if known else as_sent)
        self._seat.add(drew)
        return drew.share


def _hashed(drew: Drew) -> bytes:
    return hashes.canonical(drew.terms_as_sent or drew.terms)
