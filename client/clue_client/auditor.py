"""A client's part in a fair game: it gives a share, remembers, checks, and saves the record."""

import datetime
import hashlib
import secrets
from collections.abc import Callable

from msgspec.structs import replace

from clue_client import home
from clue_client.seat_file import Drew, Finished, Heard, SeatFile, Sent
from clue_protocol.errors import Misbehaved
from clue_protocol.events import Ended, Event, Started
from clue_protocol.fairness import hashes
from clue_protocol.fairness.audit import audit, not_verified
from clue_protocol.fairness.faults import Fault
from clue_protocol.fairness.record import write_record
from clue_protocol.fairness.witness import Opened, Witness, broken_commitment, discarded_warning
from clue_protocol.fields import Terms
from clue_protocol.intents import Abandon, Commit, GameMove, Intent, Open
from clue_protocol.messages import Audit, Committed, Dealing, May, Message, Notice, Prompt
from clue_protocol.view import View


class Auditor:
    def __init__(self, seat: SeatFile, code: str, told: View, reply: Callable[[Intent], None]):
        self._seat, self._table, self._told, self._reply = seat, hashes.table_id(code), told, reply
        self._prompts: dict[int, May] = {}
        self._story = hashlib.sha256()
        self._unheard: dict[int, str] = {}  # what an earlier telling hashed to, at each length
        self._retold = False

    @property
    def attempt(self) -> int:
        """The game whose rest we want to be told, or 0."""
        if self._told.started:
            return self._told.started.attempt
        return max((opened.terms.attempt for opened in self._unfinished()), default=0)

    def before(self, message: Message) -> list[Message]:
        """What to say before a message that leaves the last game unopened for good."""
        terms = message.terms if isinstance(message, Started | Dealing) else None
        return self.given_up() if terms and terms.attempt != self.attempt else []

    def given_up(self) -> list[Message]:
        if not self._told.started or self._told.audit:
            return []
        self._told.audit = not_verified("the referee never opened the game")
        return [self._told.audit]

    def after(self, message: Message) -> list[Message]:
        """Act on a message that the view has taken in, and return what to say after it."""
        if isinstance(message, Event):
            return self._hear(message)
        if isinstance(message, Prompt):
            self._prompts[message.id] = message.may
        elif isinstance(message, Dealing):
            promise = hashes.commitment(message.terms, self._seat.name, self._share(message.terms))
            self._reply(Commit(message.terms.attempt, promise))
        elif isinstance(message, Committed):
            return self._open(Opened(message.terms, message.commitments))
        return []

    def sending(self, intent: Intent) -> None:
        if self._told.started and isinstance(intent, GameMove | Abandon):
            self._seat.add(Sent(self._told.started.attempt, intent))

    def checkpoint(self) -> None:
        """Keep enough of the story so far to notice if it is ever told differently."""
        started, told = self._told.started, len(self._told.events)
        if started and not self._unheard and not self._retold and not self._told.ended:
            self._seat.add(Heard(started.attempt, started.you, told, self._story.hexdigest()))

    def _share(self, terms: Terms) -> str:
        if terms.table != self._table or self._seat.name not in hashes.contributors(terms):
            raise Misbehaved("The referee asked for a share in a deal that is not yours.")
        for note in self._seat.notes:
            if isinstance(note, Drew) and note.terms == terms:
                return note.share
        drew = Drew(terms, secrets.token_hex(32))
        self._seat.add(drew)
        return drew.share

    def _open(self, deal: Opened) -> list[Message]:
        share, givers = self._share(deal.terms), hashes.contributors(deal.terms)
        promised = dict(zip(givers, deal.commitments, strict=False))
        ours = hashes.commitment(deal.terms, self._seat.name, share)
        if len(deal.commitments) != len(givers) or promised[self._seat.name] != ours:
            return [Notice("The referee ignored your share of the seed, so it stays unopened.")]
        earlier = self._opened(deal.terms.attempt)
        if earlier is None:
            self._seat.add(deal)
        elif earlier != deal:
            return [Notice("The referee changed the deal after it had seen your share.")]
        self._reply(Open(deal.terms.attempt, share))
        return []

    def _hear(self, event: Event) -> list[Message]:
        started = self._told.started
        assert started
        warnings = self._begin(started) if event is started else []
        self._story.update(hashes.canonical(event))
        if earlier := self._unheard.pop(len(self._told.events), None):
            self._retold |= earlier != self._story.hexdigest()
        if broken := broken_commitment(started, event):
            warnings.append(broken)
        return [self._audit(started)] if isinstance(event, Ended) else [*map(Notice, warnings)]

    def _begin(self, started: Started) -> list[str]:
        self._story, self._prompts, self._retold = hashlib.sha256(), {}, False
        self._unheard = {
            note.events: note.digest
            for note in self._seat.notes
            if isinstance(note, Heard)
            and (note.attempt, note.seat) == (started.attempt, started.you)
        }
        witness = self._witness(started)
        warnings = [discarded_warning(witness.discarded)] if witness.discarded else []
        try:
            witness.check_start(started)
        except Fault as fault:
            warnings.append(str(fault))
        return warnings

    def _audit(self, started: Started) -> Audit:
        verdict, events = audit(self._told.events, self._witness(started))
        self._seat.add(Finished(started.attempt))
        try:
            verdict = replace(verdict, record=_save(verdict, events))
        except OSError as error:
            failure = f"The record could not be saved: {error.strerror}."
            verdict = replace(verdict, notes=(*verdict.notes, failure))
        self._told.audit = verdict
        return verdict

    def _witness(self, started: Started) -> Witness:
        attempt, notes = started.attempt, self._seat.notes
        return Witness(
            self._seat.name,
            self._opened(attempt),
            discarded=sum(opened.terms.attempt != attempt for opened in self._unfinished()),
            retold=self._retold or bool(self._unheard),
            sent=[n.intent for n in notes if isinstance(n, Sent) and n.attempt == attempt],
            prompts=self._prompts,
        )

    def _opened(self, attempt: int) -> Opened | None:
        deals = (note for note in self._seat.notes if isinstance(note, Opened))
        return next((deal for deal in deals if deal.terms.attempt == attempt), None)

    def _unfinished(self) -> list[Opened]:
        notes = self._seat.notes
        finished = {note.attempt for note in notes if isinstance(note, Finished)}
        return [n for n in notes if isinstance(n, Opened) and n.terms.attempt not in finished]


def _save(verdict: Audit, events: list[Event]) -> str:
    """Players on one computer save the same bytes under the same name."""
    data = write_record(events)
    name = verdict.code if verdict.ok else f"failed-{hashlib.sha256(data).hexdigest()[:16]}"
    path = home.folder("records") / f"{datetime.date.today()}-{name}.jsonl"
    home.write_whole(path, data)
    return str(path)
