"""Checks a game as it is told, audits it at its end, and saves the record.

Theory of operation
-------------------

The session calls `before` and `after` around each of the server's messages, and passes on the
warnings and verdicts that they return. The auditor's memory is the seat file, so that a restart
forgets nothing. A share or a move is saved before it is sent, or it would later look forged.

- In the deal, `SeedShares` commits to our share, and opens it once everyone has committed.
  A slow table may deal without it, and `missed_deals` says when.
- In play, each secret is checked against its commitment, and `ConsistencyCheck` hashes the story,
  so that it cannot be told another way later. A lie is said at once, and saved.
- On connecting, `EarlierGames` looks for games that were lost or discarded, and `Gaps` saves what
  was played after the file's end and before this client started.
- At the end, all of that becomes a `Witness`, and `fairness.audit` replays the game before it.

Every game that is shown gets one verdict. If its end will never come, `given_up` gives it: "NOT
FAIR" if a lie was found, and otherwise "not verified". So a referee gains nothing by stopping.
"""

from collections.abc import Callable

from msgspec.structs import replace

from clue_client.connection.audit import missed_deals, take_overs
from clue_client.connection.audit.consistency import ConsistencyCheck
from clue_client.connection.audit.earlier_games import EarlierGames
from clue_client.connection.audit.gaps import Gaps
from clue_client.connection.audit.seed_shares import SeedShares
from clue_client.storage.causes import cause_of
from clue_client.storage.memos import (
    Finished,
    FoundLie,
    Heard,
    OfferedSeat,
    SawHandOver,
    Sent,
    WasVoided,
)
from clue_client.storage.profile import Profile
from clue_client.storage.seat_file import SeatFile
from clue_protocol.fairness import hand_overs
from clue_protocol.fairness.audit import audit, not_fair, not_verified
from clue_protocol.fairness.faults import Fault
from clue_protocol.fairness.record import NEWER_RULES, write_record
from clue_protocol.fairness.witness import (
    BECAME_SLOW,
    RETOLD,
    ChoseWhoAnswers,
    Opened,
    Witness,
    broken_commitment,
    discarded_warning,
)
from clue_protocol.phrases import joined, msg
from clue_protocol.received import Received
from clue_protocol.rules.versions import is_newer
from clue_protocol.view import View
from clue_protocol.wire.events import Ended, Event, HandedOver, Started, seen_by
from clue_protocol.wire.intents import Abandon, AnswerForMe, GameMove, Hello, Intent, OfferSeat
from clue_protocol.wire.messages import (
    AnsweredOnRequest,
    Audit,
    CaughtUp,
    Committed,
    Dealing,
    Lobby,
    Message,
    Notice,
    Prompt,
    Seated,
    Voided,
    Waiting,
)

_RETOLD_NOW = joined(
    [RETOLD, msg("This game cannot be called fair. Play on, or abandon it: the next starts clean.")]
)
_NEVER_OPENED = msg("this device never saw the envelope opened")
_MOVED_ON = msg("the table has moved on, and this client was never sent the end of the game")
_VOIDED = msg(
    "the referee says that its server was restored from a backup, which lacks the latest "
    "part of this game, so the game is void"
)
_VOIDED_AFTER_ITS_END = msg(
    "The referee says that its server was restored from a backup made before your last "
    "game here ended, so the score may have gone back. That game's verdict stands."
)
_AFTER_A_VOID = msg("Before this game, the referee voided another, blaming a restored backup.")


def _made_by(event: HandedOver, lobby: Lobby) -> str | None:
    """Names the owner who allowed a hand-over just now, or None if it was by a seat code."""
    if event.name != event.to:
        return lobby.owner_name
    people = (person for chair in lobby.seats for person in chair.members)
    return next((person.let_in_by for person in people if person.name == event.to), None)


class Auditor:
    """Reads each of the server's messages, and gives the warnings and verdicts that follow."""

    def __init__(
        self,
        profile: Profile,
        seat: SeatFile,
        code: str,
        told: View,
        reply: Callable[[Intent], None],
        wishes: Hello,
    ):
        self._seat, self._told = seat, told
        self._shares, self._earlier = SeedShares(seat, code, reply), EarlierGames(seat)
        self._gaps = Gaps(seat, told)
        self._profile, self._wishes = profile, wishes
        self._answered_on_request: frozenset[int] = frozenset()
        self._consistency: ConsistencyCheck | None = None
        self._reported: list[str] = []  # the lies that were said in this telling of the game
        self._length_checked = False
        self._unknown: str | None = None  # words for the first unknown field in this game
        self._live = False  # whether we have caught up, so that each event is happening now
        self._hand_overs_heard = 0

    @property
    def attempt(self) -> int:
        """The number of the game whose rest we want to be told, or 0."""
        if self._told.started:
            return self._told.started.attempt
        unfinished = {*self._earlier.unfinished(), *self._earlier.left_halfway()}
        return max(unfinished - take_overs.left_behind(self._seat), default=0)

    @property
    def digest(self) -> str | None:
        return self._consistency.digest if self._consistency and self._told.events else None

    def connecting(self) -> None:
        self._earlier.connecting()
        self._length_checked = self._live = False

    def before(self, message: Message) -> list[Message]:
        """Returns what to say first, if this message shows that our last game's end is lost."""
        if isinstance(message, Started):
            self.checkpoint()
        if not self._told.started and isinstance(message, Started | CaughtUp):
            first_told = message if isinstance(message, Started) else None
            return [*self._earlier.check_missed_end(first_told)]
        terms = message.terms if isinstance(message, Started | Dealing) else None
        return self.given_up(_MOVED_ON) if terms and terms.attempt != self.attempt else []

    def given_up(self, cause: str = _NEVER_OPENED) -> list[Message]:
        """Returns the verdict on a game whose end will not come, unless it has had one."""
        started = self._told.started
        if not started or self._told.audit:
            return []
        lies = self._earlier.lies(started.attempt)
        if not (lies or self._live):  # a game that vanishes before our eyes was discarded
            self._earlier.missed_end(started.attempt)
        verdict = not_fair(lies[0]) if lies else not_verified(cause)
        changes = hand_overs.in_full(self._told.events, self._owners(started))
        self._told.audit = replace(verdict, notes=tuple(changes))
        return [self._told.audit]

    def after(self, received: Received) -> list[Message]:
        """Acts on a message that the view has taken in, and returns what to say after it."""
        message = received.message
        if self._reaches_the_present(message):
            self._gaps.close()
            take_overs.record_take_over(self._seat, self._told)
        if isinstance(message, Event):
            return self._hear(message, received.unknown)
        if isinstance(message, Prompt) and self._consistency:
            self._consistency.offer(message)
        elif isinstance(message, Seated):
            self._earlier.seated, self._live = message, False
        elif isinstance(message, Lobby):
            missed_deals.note_lobby(self._seat, message, self._earlier.seated)
        elif isinstance(message, CaughtUp):
            said, self._live = self._check_table(), True
            return said
        elif isinstance(message, Waiting) and self._consistency:
            return [*map(Notice, self._check_story())]
        elif isinstance(message, AnsweredOnRequest):
            self._answered_on_request = frozenset(message.prompts)
        elif isinstance(message, Voided):
            return self._void(message.attempt)
        elif isinstance(message, Dealing):
            self._shares.commit(message.terms)
        elif isinstance(message, Committed):
            return self._shares.open(Opened(message.terms, message.commitments))
        return []

    def sending(self, intent: Intent) -> Sent | None:
        """Saves a move before it is sent, and returns its memo. Raises `CannotSave`."""
        if isinstance(intent, OfferSeat):
            self._seat.add(OfferedSeat(self.attempt))
        if isinstance(intent, AnswerForMe) and intent.on:
            self._note_who_answers(on=True)
        if not isinstance(intent, GameMove | Abandon):
            return None
        # A move can be sent before `started` comes, though never count before our share is open.
        memos = reversed(self._seat.rare_memos)
        opened = (memo.terms.attempt for memo in memos if isinstance(memo, Opened))
        sent = Sent(max(self.attempt, next(opened, 0)), intent)
        self._seat.add(sent)
        return sent

    def carried_out(self, intent: Intent) -> None:
        """Records that "answer for me" is on or off, once the referee has accepted the change."""
        if isinstance(intent, AnswerForMe):
            self._note_who_answers(intent.on)

    def _note_who_answers(self, on: bool) -> None:
        choices = self._choices_of_who_answers()
        if not (choices and choices[-1].on == on):
            position = len(seen_by(None, self._told.events))
            self._seat.add(ChoseWhoAnswers(on, self.attempt, position))

    def _choices_of_who_answers(self) -> list[ChoseWhoAnswers]:
        return [memo for memo in self._seat.rare_memos if isinstance(memo, ChoseWhoAnswers)]

    def checkpoint(self) -> None:
        """Saves how much of the game has been heard. Call it after each frame."""
        if self._consistency:
            self._gaps.save()
            self._consistency.save()

    def _reaches_the_present(self, message: Message) -> bool:
        """Says whether a message shows that we have caught up with the table."""
        if isinstance(message, Ended):  # an end that we missed is old if there was a later deal
            latest = self._earlier.seated.attempts if self._earlier.seated else None
            return latest is None or latest <= self.attempt
        return isinstance(message, Waiting | Prompt | Dealing | CaughtUp)

    def _hear(self, event: Event, unknown: str | None) -> list[Message]:
        """Checks the game's next event, and returns any warnings, or at the end the verdict."""
        started = self._told.started
        assert started
        if event is started and WasVoided(started.attempt) in self._seat.rare_memos:
            self._consistency = None
        elif event is started or self._consistency:
            return self._check_event(started, event, unknown)
        # A slow table can finish a game that is void for us alone. It is shown, but not checked.
        if not isinstance(event, Ended):
            return []
        self._seat.add(Finished(started.attempt))
        return self.given_up(_VOIDED)

    def _check_event(self, started: Started, event: Event, unknown: str | None) -> list[Message]:
        """Checks an event of a game that is not void."""
        before = self._consistency
        was_retold = before and before.attempt == started.attempt and before.retold
        warnings = self._begin(started, unknown) if event is started else []
        assert self._consistency
        self._consistency.hear(event)
        self._unknown = self._unknown or unknown
        if self._consistency.retold and not was_retold:
            warnings.append(_RETOLD_NOW)
        if not is_newer(started.rules_version):
            warnings += self._report_lie(started, broken_commitment(started, event))
        if isinstance(event, HandedOver):
            self._note_owner(started, event)
        return [self._audit(started)] if isinstance(event, Ended) else [*map(Notice, warnings)]

    def _report_lie(self, started: Started, lie: str | None) -> list[str]:
        """Saves a lie, and returns it as a warning unless it has been given already."""
        if lie is None or lie in self._reported:
            return []
        self._reported.append(lie)
        if (memo := FoundLie(started.attempt, lie)) not in self._seat.rare_memos:
            self._seat.add(memo)
        return [lie]

    def _void(self, attempt: int) -> list[Message]:
        """Gives the verdict on a game that the referee says it has lost to a restored backup.

        Nobody can check that claim, so it excuses no lie, and no deal that we were never shown.
        """
        self.checkpoint()
        memos = self._seat.memos
        was_shown = any(isinstance(memo, Heard) and memo.attempt == attempt for memo in memos)
        is_on_screen = self.attempt == attempt and self._told.started and not self._told.audit
        if not was_shown or (WasVoided(attempt) in memos and not is_on_screen):
            return []
        said: list[Message]
        if is_on_screen:
            said = self.given_up(_VOIDED)
        elif Finished(attempt) in memos:
            said = [Notice(_VOIDED_AFTER_ITS_END)]
        else:
            lies = self._earlier.lies(attempt)
            said = [not_fair(lies[0]) if lies else not_verified(_VOIDED)]
        for memo in (WasVoided(attempt), Finished(attempt)):
            if memo not in memos:
                self._seat.add(memo)
        return said

    def _check_story(self) -> list[str]:
        """Checks a game that has been told up to the present, and returns any warnings."""
        started = self._told.started
        assert started and self._consistency
        warnings: list[str] = []
        if not (self._length_checked or self._consistency.retold):
            self._consistency.check_length(self._earlier.heard_before)
            warnings = [_RETOLD_NOW] if self._consistency.retold else []
        self._length_checked = True
        if self._told.you is None:
            warnings += self._report_lie(started, self._seat_taken_away(started))
        return warnings

    def _check_table(self) -> list[Message]:
        """Says why, if on connecting the table no longer has the game that we knew."""
        lobby, cause = self._told.lobby, _MOVED_ON
        said: list[Message] = [*self._earlier.check_forgotten()]
        if new_key := self._earlier.check_key(self._told.started):
            said, cause = [*said, *new_key], msg("the referee's key has changed")
        if lobby and lobby.phase in ("lobby", "dealing"):
            said += self.given_up(cause)
        return said

    def _seat_taken_away(self, started: Started) -> str | None:
        """Names the lie, if we played in this game and are now a watcher for no reason."""
        assert self._consistency
        if not (self._consistency.had_seat or self._shares.opened(started.attempt)):
            return None
        witness = self._witness(started)
        try:
            witness.check_start(started)
            witness.check_lost_seat(self._told.events)
        except Fault as fault:
            return str(fault)
        return None

    def _note_owner(self, started: Started, event: HandedOver) -> None:
        """Saves who allowed a hand-over, if it is live: the lobby names only today's owner."""
        heard, lobby = len(hand_overs.hand_overs(self._told.events)), self._told.lobby
        owner = lobby and _made_by(event, lobby)
        if heard > self._hand_overs_heard and self._live and owner:
            self._seat.add(SawHandOver(started.attempt, heard - 1, owner))
        self._hand_overs_heard = max(heard, self._hand_overs_heard)

    def _owners(self, started: Started) -> hand_overs.Owners:
        seen = (memo for memo in self._seat.memos if isinstance(memo, SawHandOver))
        return {memo.number: memo.owner for memo in seen if memo.attempt == started.attempt}

    def _begin(self, started: Started, unknown: str | None) -> list[str]:
        """Starts on a game, or on a new telling of the same one, and returns any warnings."""
        self._unknown = NEWER_RULES if is_newer(started.rules_version) else unknown
        before = self._consistency
        prompts = {}
        if before and before.attempt == started.attempt:
            prompts = before.prompts
        else:
            self._hand_overs_heard = 0
        self._consistency, self._reported = ConsistencyCheck(self._seat, started, prompts), []
        witness = self._witness(started)
        warnings = [discarded_warning(witness.discarded)] if witness.discarded else []
        if self._unknown:
            warnings.append(
                msg(
                    "This game has {unknown} that your clue does not know. Upgrade clue.",
                    unknown=self._unknown,
                )
            )
        try:
            witness.check_start(started)
        except Fault as fault:
            warnings += self._report_lie(started, str(fault))
        if witness.became_slow and self._seat.furthest_heard[0] < started.attempt:
            warnings.append(BECAME_SLOW)
        return warnings

    def _audit(self, started: Started) -> Audit:
        """Replays the finished game, saves its record, and returns the verdict."""
        verdict, events = audit(self._told.events, self._witness(started), self._unknown)
        assert self._consistency
        replayed = events is not self._told.events
        if replayed and self._consistency.had_seat:
            self._consistency.check_lost_seat(events)
            verdict, events = audit(self._told.events, self._witness(started))
        if self._earlier.follows_a_void(started.attempt):
            verdict = replace(verdict, notes=(*verdict.notes, _AFTER_A_VOID))
        data = write_record(events)
        self._seat.add(Finished(started.attempt))
        try:
            if path := self._profile.records.save(data, verdict):
                verdict = replace(verdict, record=str(path))
        except OSError as error:
            failure = msg("The record could not be saved: {cause}.", cause=cause_of(error))
            verdict = replace(verdict, notes=(*verdict.notes, failure))
        self._told.audit = verdict
        return verdict

    def _witness(self, started: Started) -> Witness:
        assert self._consistency
        return Witness(
            self._seat.name,
            self._shares.opened(started.attempt),
            discarded=self._earlier.discarded(but=started.attempt),
            retold=self._consistency.retold,
            sent=self._seat.moves_sent(started.attempt),
            # A prompt from an earlier telling would fail first, and hide the real cause.
            prompts={} if self._consistency.retold else self._consistency.prompts,
            damaged_lines=self._seat.damaged_lines,
            had_seat=self._consistency.had_seat,
            gives_share=self._wishes.share,
            owners=self._owners(started),
            took_over=take_overs.in_game(self._seat, started.attempt),
            first_device=take_overs.is_first_device(self._seat, started.attempt),
            gaps=self._gaps.in_game(started.attempt),
            not_asked=missed_deals.was_not_asked(self._seat, started.attempt, self._earlier.seated),
            knew_it_was_slow=missed_deals.knew_it_was_slow(self._seat, started.attempt),
            answered_on_request=self._answered_on_request,
            chose_who_answers=self._choices_of_who_answers(),
            answer_if_slow=self._wishes.answer_if_slow,
        )
