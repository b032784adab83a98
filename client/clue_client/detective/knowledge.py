"""What one seat knows about where the cards lie, as a list of plain facts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from clue_client.detective.deck import CLASSIC, Deck
from clue_protocol.cards import Card
from clue_protocol.view import View
from clue_protocol.wire.events import (
    Accused,
    ClueDrawn,
    Event,
    Moved,
    Peeked,
    Revealed,
    Rolled,
    Shown,
    Stayed,
    Suggested,
    Turn,
)
from clue_protocol.wire.messages import Prompt, Waiting

# The commonest messages, after which a sheet need not be worked out again.
NO_EVIDENCE = frozenset({Waiting, Prompt, Turn, Rolled, Moved, Stayed})

Holder = int | Literal["envelope", "rooms", "face_up"]
Verb = Literal[
    "has",  # the holder has all of the cards
    "showed",  # the same, because you saw it shown
    "revealed",  # the same, because everyone did
    "lacks",  # the holder has none of the cards
    "passed",  # the same, because they passed
    "unclaimed",  # no player has any of the cards
    "answered",  # the holder has at least one of the cards
    "accused",  # the cards are not all in the envelope
]

CARDS_IN_ROOMS = 4


class Fact(NamedTuple):
    """One thing seen. `number` is its suggestion's, and `line` its place in a typed log."""

    verb: Verb
    holder: Holder
    cards: tuple[Card, ...]
    number: int = 0
    line: int = 0


@dataclass(frozen=True, slots=True)
class Knowledge:
    """The players, their hand sizes and the facts that one seat has seen.

    It is a snapshot, which any thread may keep. Nothing says that some deal fits it.
    """

    names: tuple[str, ...]
    you: int | None
    splits: tuple[tuple[int, ...], ...]  # the hand sizes, or every way to share the odd cards
    facts: tuple[Fact, ...] = ()
    has_seen: frozenset[tuple[Card, int]] = frozenset()  # a card of yours, and who saw it
    deck: Deck = CLASSIC
    face_up: int = 0  # how many spare cards lie face up. A fact says which.
    face_down: int | None = None  # how many the rooms hold. None: four, if there are two seats.
    everyone_answers: bool = False

    @classmethod
    def of(cls, view: View) -> Self:
        seats = len(view.members)
        # A referee may lie, even about how many seats there are.
        sizes = (*view.hand_sizes, *[0] * seats)[:seats]
        face_up = len({*view.face_up})
        holders = (*range(seats), *_spare(seats, None, face_up), "envelope")
        return cls(
            tuple(view.names),
            view.you if view.you in holders else None,
            (sizes,),
            tuple(fact for fact in _facts(view) if fact.holder in holders),
            frozenset((card, seat) for card, saw in view.has_seen.items() for seat in saw),
            face_up=face_up,
            everyone_answers=view.options.answers == "all",
        )

    @property
    def holders(self) -> tuple[Holder, ...]:
        """Lists the columns of a sheet: the seats, any places for spare cards, and the envelope."""
        seats = len(self.names)
        return (*range(seats), *_spare(seats, self.face_down, self.face_up), "envelope")

    @property
    def sizes(self) -> list[tuple[int, ...]]:
        """Lists each of `splits` with the spare cards added: a size for all but the envelope."""
        spare = tuple(_spare(len(self.names), self.face_down, self.face_up).values())
        return [split + spare for split in self.splits]

    @property
    def size_limits(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Returns the fewest and the most cards that each holder may have."""
        by_holder = [*zip(*self.sizes, strict=True)]
        return tuple(map(min, by_holder)), tuple(map(max, by_holder))

    def only(self, facts: Iterable[Fact]) -> Self:
        """Returns the same table, with these facts in place of its own."""
        return replace(self, facts=tuple(facts))


def _spare(seats: int, face_down: int | None, face_up: int) -> dict[Holder, int]:
    """Counts the cards in each place that is neither a hand nor the envelope."""
    if face_down is None:
        face_down = CARDS_IN_ROOMS if seats == 2 else 0
    spare: dict[Holder, int] = {"rooms": face_down} if face_down else {}
    if face_up:
        spare["face_up"] = face_up
    return spare


def dealt(
    seat: int, hand: tuple[Card, ...], line: int = 0, deck: Deck = CLASSIC
) -> tuple[Fact, Fact]:
    """Returns the facts that a seat holds this hand, and no other card."""
    others = tuple(card for card in deck.cards if card not in hand)
    return Fact("has", seat, hand, line=line), Fact("lacks", seat, others, line=line)


def _facts(view: View) -> Iterator[Fact]:
    if view.you is not None and view.hand:
        yield from dealt(view.you, view.hand)
    if view.face_up:
        yield Fact("revealed", "face_up", view.face_up)
    yield from facts_in_play(view)


def facts_in_play(view: View, first_suggestion: int = 0, first_event: int = 0) -> Iterator[Fact]:
    """Yields the facts seen since the deal, or since these places in the view's two lists."""
    for asked in view.suggestions[first_suggestion:]:
        for seat in asked.passed:
            yield Fact("passed", seat, asked.cards, asked.number)
        for seat, card in asked.shows:
            if card:
                yield Fact("showed", seat, (card,), asked.number)
            else:
                yield Fact("answered", seat, asked.cards, asked.number)
    yield from _outside_suggestions(view.events[first_event:])
    if view.envelope:
        yield Fact("has", "envelope", view.envelope)


_TELLING = {Accused, ClueDrawn, Peeked, Revealed, Shown, Suggested}


def _outside_suggestions(events: list[Event]) -> Iterator[Fact]:
    answering = False
    # Most events tell nothing about cards. Dropping them first makes this three times as quick.
    for event in (event for event in events if type(event) in _TELLING):
        match event:
            case Suggested():
                answering = True
            case Shown(seat, _, card) if card and not answering:
                yield Fact("showed", seat, (card,))
            case ClueDrawn():
                answering = False
            case Peeked(_, _, card) if card:
                yield Fact("has", "rooms", (card,))
            case Revealed(None, card):
                yield Fact("unclaimed", "envelope", (card,))
            case Revealed(int(seat), card):
                yield Fact("revealed", seat, (card,))
            case Accused(right=False):
                yield Fact("accused", "envelope", event.cards)
