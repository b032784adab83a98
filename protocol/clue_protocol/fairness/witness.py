"""Checks a game against what one client knows at first hand.

Theory of operation
-------------------

A replay proves that a game follows from its seed and its moves. It cannot prove that those are the
shares and moves that the players gave: a referee could invent both, and sign the result. So each
client builds a `Witness` from its seat file, and `audit` takes it through the replay:

1. `check_start`: the deal is the one for which we opened our share, and we are told it as our seat.
2. `check_lost_seat`: if we played and now watch, a hand-over says why.
3. `check_entry`, for each entry in order: we were offered exactly the legal moves, and each move in
   our name is one that we sent. Sent moves are matched in order, and each vouches for one entry.
   Some match none, as they never arrived.
4. `check_end`: the seat is in our name, since moves in another name were not checked.

A check that fails raises `Fault`. An honest game can lack our share or our move in four ways, and
each excuse rests on our own file, never on the referee's word:

- A slow table dealt while we were absent, and never asked for a share. The game can still be fair.
- Another device had the seat. A `TookOver` says from which hand-over it was ours, and what came
  before is skipped. The game can still be fair.
- The file may be an old copy. A move in a `Gap` sets `unchecked`, so the game is "not verified".
- Lines of the file are damaged. Each excuses one share or move, and sets `unchecked` too.

A witness follows the seat from hand to hand as it goes, so it serves for one replay only.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from clue_protocol import hashes
from clue_protocol.fairness.faults import Fault
from clue_protocol.fairness.hand_overs import Owners, hand_overs
from clue_protocol.fairness.plain_words import technical
from clue_protocol.phrases import msg, plural
from clue_protocol.text import name_key
from clue_protocol.wire.events import (
    Abandoned,
    Entry,
    Envelope,
    Event,
    Hand,
    HandedOver,
    Peeked,
    Played,
    Started,
)
from clue_protocol.wire.fields import Member, Terms
from clue_protocol.wire.intents import Abandon, GameMove, bare, type_of
from clue_protocol.wire.messages import May, Prompt

RETOLD = msg(
    "The referee told this game differently the second time. The likely cause is that its "
    "server was restored from a backup."
)
FALSE_SIGNATURE = msg("The referee's signature on the deal is false.")
NOT_YOUR_SEAT = msg("You were not told the game as the seat that you were dealt.")
SWAPPED_ENVELOPE = msg("The envelope was swapped: it is not the one that was sealed at the start.")
BECAME_SLOW = msg("This table became a slow game while you were gone, and was dealt without you.")
_IGNORED = msg("The referee ignored your part in the shuffle.")
SHARE_LEFT_OUT = technical(
    msg("Your share of the seed was ignored: the deal was made without it."), plain=_IGNORED
)
_ANOTHER_DEAL = technical(
    msg("Your share of the seed was ignored: this is not the deal that you joined."), plain=_IGNORED
)
_FALSE_HAND = technical(
    msg("Your hand is not the one that the referee committed to."),
    plain=msg("Your cards are not the ones that were sealed at the start."),
)
_FALSE_ROOM_CARD = technical(
    msg("The card in this room is not the one that the referee committed to."),
    plain=msg("The card in this room is not the one that was sealed at the start."),
)
_FALSE_ENVELOPE = technical(
    msg("The envelope that you were shown does not match its hash."), plain=SWAPPED_ENVELOPE
)
# The lies that can be caught before a game ends. A seat file keeps only their English, by which
# this finds the phrase that can be translated.
LIES_CAUGHT_IN_PLAY = {
    lie: lie
    for lie in (
        FALSE_SIGNATURE,
        NOT_YOUR_SEAT,
        SHARE_LEFT_OUT,
        _ANOTHER_DEAL,
        _FALSE_HAND,
        _FALSE_ROOM_CARD,
        _FALSE_ENVELOPE,
    )
}
_DAMAGED_SEAT_FILE = msg(
    "the game holds, but your seat's file is damaged, so not all that you sent could be checked"
)
_MOVE_IN_A_GAP = msg(
    "a move was made in your name while this client was not running, and your seat's file "
    "has no note of it. Either that file was restored from an old copy, or the referee "
    "forged the move"
)
_SHARE_IN_A_GAP = technical(
    msg(
        "a share of the seed was given in your name while this client was not running, and "
        "your seat's file has no note of it. Either that file was restored from an old copy, "
        "or the referee forged the share"
    ),
    plain=msg(
        "someone helped to shuffle in your name while this program was closed. Either your "
        "seat's file is an old copy, or the referee made that up"
    ),
)


class Opened(Struct, frozen=True, tag="opened"):
    """A deal for which this client opened its share."""

    terms: Terms
    commitments: tuple[str, ...]


class TookOver(Struct, frozen=True, tag="took_over"):
    """Where a game stood when this client, at its own request, took its seat from another."""

    attempt: int  # 0 if there was no game to take up
    hand_overs: int  # so far, up to the one that gave it the seat
    ended: bool


class Gap(Struct, frozen=True, tag="gap"):
    """A part of a game that came after all that a seat file held, and before its client started.

    `start` and `end` count public events, which are the same for every seat.
    """

    attempt: int
    start: int
    end: int
    moves_sent: int  # how many of this game's moves the file held


class ChoseWhoAnswers(Struct, frozen=True, tag="chose_who_answers"):
    """The person turned "answer for me" on or off, after so many public events of this game."""

    on: bool
    attempt: int
    position: int


@dataclass
class Witness:
    """What one client sent and was offered in a game, to check against the record."""

    name: str
    opened: Opened | None = None
    discarded: int = 0
    retold: bool = False  # the story changed between two tellings
    sent: list[GameMove | Abandon] = field(default_factory=list)
    prompts: dict[int, May] = field(default_factory=dict)
    had_seat: bool = False  # it was told this game as a player, and is now told it as a watcher
    owners: Owners = field(default_factory=dict)
    damaged_lines: int = 0  # in its seat file
    unchecked: str | None = None  # why the game is not verified, if something was excused
    took_over: Sequence[TookOver] = ()
    gives_share: bool = True  # as it said in its hello
    first_device: bool = False  # it had the seat in this game before it ever took it over
    gaps: Sequence[Gap] = ()
    not_asked: bool = False  # it was absent from the deal, and drew no share for it
    knew_it_was_slow: bool = False  # before the deal
    answered_on_request: Collection[int] = ()  # prompts, on the referee's word
    chose_who_answers: Sequence[ChoseWhoAnswers] = ()
    answer_if_slow: bool = False  # as it said in its hello

    # What the replay has shown so far.
    missed_the_deal: bool = False  # a slow table dealt the person in while they were absent
    _seat: int | None = None  # the seat as which it is told the game
    _has_played: bool = False  # by this point in the game, the person was dealt or handed a seat
    _latecomer: bool = False  # this client was given its seat after the deal
    _hand_overs: int = 0
    _elsewhere: bool = False  # at this point in the game, another device had the seat
    _lost_seat: bool = False  # it played in this game, and is now told it as a watcher
    _matched: int = 0  # how many of `sent` have been matched or passed over

    def check_start(self, started: Started) -> None:
        """Checks that our share went into this deal, unless we took the seat later."""
        members = () if started.you is None else started.seats[started.you].members
        dealt_in = any(member.name == self.name and not member.bot for member in members)
        self._seat = started.you
        people = (member for side in started.seats for member in side.members if not member.bot)
        self._has_played = any(self._is_us(person.name) for person in people)
        here_first = self.opened or self.first_device or self._took_over_at(0)
        self._elsewhere = bool(self.took_over) and not here_first
        self._lost_seat = started.you is None and (self.had_seat or self.opened is not None)
        if self.opened is None and (self.took_over or not dealt_in):
            self._latecomer = started.you is not None
        elif self.opened is None:
            listed = self.name in hashes.contributors(started.terms)
            self.missed_the_deal = started.options.is_slow and self.not_asked and not listed
            excused = self.missed_the_deal or not (self.gives_share or listed)
            if listed and self._gap_at(0):
                self.unchecked = _SHARE_IN_A_GAP
            elif not (excused or (listed and self._excuse_by_damage())):
                raise Fault(SHARE_LEFT_OUT)
        elif self.opened != Opened(started.terms, started.commitments):
            raise Fault(_ANOTHER_DEAL)
        elif not (dealt_in or self._lost_seat):
            raise Fault(NOT_YOUR_SEAT)

    def check_lost_seat(self, told: Sequence[Event]) -> None:
        """Checks that a player who is now told the game as a watcher lost the seat openly."""
        if self._lost_seat and not any(event.name == self.name for event in hand_overs(told)):
            raise Fault(NOT_YOUR_SEAT)

    def check_entry(self, entry: Entry, prompt: Prompt, position: int) -> None:
        """Checks the next entry, which follows `position` public events."""
        gap = self._gap_at(position)
        match entry:
            case Played() if self.prompts.get(prompt.id, prompt.may) != prompt.may:
                raise Fault(msg("You were offered other moves than the rules allow."))
            case HandedOver():
                self._check_hand_over(entry)
            case _ if self._elsewhere:
                pass
            case Played(_, name, "person", move) if self._is_us(name):
                self._check_move(move, prompt.id, gap)
            case Abandoned(self.name) if not any(isinstance(s, Abandon) for s in self.sent):
                fault = msg("The record says that you abandoned the game, and you did not.")
                self._never_sent(fault, in_a_gap=gap is not None)

    def check_end(self, members: Sequence[Sequence[Member]]) -> None:
        """Checks that the seat ends in our name."""
        if self._seat is not None and all(it.name != self.name for it in members[self._seat]):
            raise Fault(msg("You were given a seat, and the record says that someone else has it."))

    def denies_asking(self, name: str, terms: Terms, position: int) -> bool:
        """Says whether this name is ours, and we wanted to give our own answers at this point."""
        if self._elsewhere or not self._is_us(name):
            return False
        now = terms.attempt, position
        choices = [it.on for it in self.chose_who_answers if (it.attempt, it.position) <= now]
        return not (choices[-1] if choices else self.answer_if_slow and terms.options.is_slow)

    def _check_move(self, move: GameMove, prompt: int, gap: Gap | None) -> None:
        # A move in a gap must not use up one that was sent later, and looks the same.
        sent = self.sent[: gap.moves_sent] if gap else self.sent
        if self._was_sent(move, prompt, sent):
            return
        answered = (it.prompt or 0 for it in sent if not isinstance(it, Abandon))
        self._never_sent(
            msg('The record has a "{move}" in your name that you never sent.', move=type_of(move)),
            # If the file holds an answer to this prompt, the referee may have swapped it.
            in_a_gap=gap is not None and max(answered, default=0) < prompt,
        )

    def _check_hand_over(self, event: HandedOver) -> None:
        """Checks that a seat which left this client came back only where it took it over."""
        self._hand_overs += 1
        from_us, to_us = self._is_us(event.name), self._is_us(event.to)
        still_seated = from_us and self._has_played and self._seat is not None
        came_back = any(it.ended or it.hand_overs >= self._hand_overs for it in self.took_over)
        if still_seated and not came_back:
            raise Fault(
                msg("The record says that your place was handed over, and you still have it.")
            )
        if to_us and not from_us:
            if self._has_played:
                raise Fault(msg("The record says that you were handed a second seat in one game."))
            self._has_played = True
            if self.first_device:
                return
        if self.took_over and (from_us or to_us):
            self._elsewhere = not self._took_over_at(self._hand_overs)

    def _is_us(self, name: str) -> bool:
        return name_key(name) == name_key(self.name)

    def _gap_at(self, position: int) -> Gap | None:
        return next((gap for gap in self.gaps if gap.start <= position < gap.end), None)

    def _took_over_at(self, hand_overs: int) -> bool:
        return any(it.hand_overs == hand_overs and not it.ended for it in self.took_over)

    def _excuse_by_damage(self) -> bool:
        """Spends one damaged line as an excuse, and says whether there was one left."""
        self.damaged_lines -= 1
        self.unchecked = self.unchecked or _DAMAGED_SEAT_FILE
        return self.damaged_lines >= 0

    def _never_sent(self, fault: str, *, in_a_gap: bool) -> None:
        """Raises the fault, unless a gap or a damaged line in the seat file may explain it."""
        if in_a_gap:
            self.unchecked = _MOVE_IN_A_GAP
        elif not self._excuse_by_damage():
            raise Fault(fault)

    def _was_sent(self, move: GameMove, prompt: int, among: Sequence[GameMove | Abandon]) -> bool:
        """Finds the move among those sent. Some may be skipped, but none counts twice."""
        for at in range(self._matched, len(among)):
            sent = among[at]
            if (
                not isinstance(sent, Abandon)
                and bare(sent) == move
                and sent.prompt in (None, prompt)
            ):
                self._matched = at + 1
                return True
        return False

    @property
    def saw_it_all(self) -> bool:
        """Whether our own share went into the deal, and the seat never came from another device."""
        return self.opened is not None and not self.took_over

    @property
    def became_slow(self) -> bool:
        """Whether a table that this client last saw as a live one was dealt without it."""
        return self.missed_the_deal and not self.knew_it_was_slow

    def notes(self) -> Iterator[str]:
        if self.became_slow:
            yield BECAME_SLOW
        if self.missed_the_deal:
            yield msg(
                "You were not there for the deal, so you could not check that nobody chose it."
            )
        if self.discarded:
            yield discarded_warning(self.discarded)
        if self._latecomer:
            yield (
                msg(
                    "You took this seat after the deal. So you could not check that its share "
                    "went into the seed, or that its earlier moves were really sent."
                )
            )
        elif self.took_over:
            yield msg("You could not check the moves that another device made in this seat.")


def discarded_warning(deals: int) -> str:
    return plural(
        "{count} deal at this table never finished after you had helped to shuffle. "
        "The referee could have seen the cards and thrown them away.",
        "{count} deals at this table never finished after you had helped to shuffle. "
        "The referee could have seen the cards and thrown them away.",
        deals,
    )


def broken_commitment(started: Started, event: Event) -> str | None:
    """Says what is wrong with a signature or a secret that can be checked as soon as it is told."""
    match event:
        case Started() if not hashes.is_signed(
            started.referee_key, hashes.start_hash(started), started.signature
        ):
            return FALSE_SIGNATURE
        case Hand(seat, cards, salt):
            if (hashes.hand_hash(salt, seat, cards),) != started.hand_hashes[seat : seat + 1]:
                return _FALSE_HAND
        case Peeked(_, room, card, salt) if card:
            if hashes.room_hash(salt or "", room, card) != started.room_hashes.get(room):
                return _FALSE_ROOM_CARD
        case Envelope(_, cards, salt) if hashes.envelope_hash(salt, cards) != started.envelope_hash:
            return _FALSE_ENVELOPE
    return None
