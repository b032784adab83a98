"""Holds what has been tapped and is not in the log yet: a game's opening, or a turn."""

from dataclasses import dataclass, field
from typing import Literal, Self

from clue_client.detective import Deck
from clue_client.logbook.grammar.box import LISTS, box_name, deck_of, read_box
from clue_client.logbook.grammar.heading import VERSION, heading_lines
from clue_client.logbook.grammar.reader import GameLog
from clue_client.ui.web.notes.entries import Entry, EntryKind
from clue_protocol.cards import KINDS, Card, Kind

OpeningStep = Literal["box", "own_box", "players", "hand", "spare", "sizes"]
TurnStep = Literal["who", "cards", "answer"]


@dataclass
class OpeningDraft:
    """The box, the players and the deal. The first player is the one whose notes these are."""

    box: str = "classic"
    own_cards: dict[str, str] = field(default_factory=dict)  # by heading, as in "suspects"
    everyone_answers: bool = False
    names: list[str] = field(default_factory=list)
    hand: set[Card] = field(default_factory=set)
    face_up: set[Card] = field(default_factory=set)
    face_down: int | None = None  # None for as many as is usual
    sizes: tuple[int, ...] = ()  # of the hands, if they differ and are known
    step: OpeningStep = "box"
    is_correction: bool = False  # of the open game, and not the start of another

    @classmethod
    def of(cls, log: GameLog, step: OpeningStep) -> Self:
        """Starts from what a game's log says, to correct it."""
        knowledge, headings = log.knowledge, log.headings

        def cards_after(heading: str) -> set[Card]:
            number = headings[heading].number if heading in headings else None
            facts = (it for it in knowledge.facts if it.line == number and it.verb != "lacks")
            return {card for fact in facts for card in fact.cards}

        return cls(
            box_name(headings["box"].text) if "box" in headings else "classic",
            {heading: headings[heading].text for heading in LISTS if heading in headings},
            knowledge.everyone_answers,
            [*knowledge.names],
            cards_after("hand"),
            cards_after("face_up"),
            (knowledge.face_down or 0) if "face_down" in headings else None,
            knowledge.splits[0] if "sizes" in headings else (),
            step,
            is_correction=True,
        )

    @property
    def rules(self) -> list[str]:
        """Returns the log's lines above its players."""
        return [
            f"version: {VERSION}",
            f"box: {self.box}",
            *(f"{heading}: {cards}" for heading, cards in self.own_cards.items()),
            f"answers: {'all' if self.everyone_answers else 'first'}",
        ]

    @property
    def deck(self) -> Deck:
        return deck_of(read_box(heading_lines(self.rules), self.box))

    @property
    def lines(self) -> list[str]:
        """Returns all of the log's opening lines."""
        deck, lines = self.deck, [*self.rules, f"players: {', '.join(self.names)}"]

        def named(cards: set[Card]) -> str:
            return ", ".join(deck.label(card) for card in deck.cards if card in cards)

        if face_up := named(self.face_up):
            lines.append(f"face up: {face_up}")
        if face_up or self.face_down is not None:
            lines.append(f"face down: {self.face_down or 0}")
        if self.sizes:
            lines.append(f"sizes: {', '.join(map(str, self.sizes))}")
        if hand := named(self.hand):
            lines += [f"me: {self.names[0]}", f"hand: {hand}"]
        return lines


@dataclass
class TurnDraft:
    """A turn that is being entered, or corrected."""

    seat: int | None = None  # None for whoever is next
    is_accusation: bool = False
    cards: dict[Kind, Card] = field(default_factory=dict)
    shows: dict[int, Card | None] = field(default_factory=dict)
    step: TurnStep = "cards"
    showing: int | None = None  # the seat whose card is being asked for
    corrects: int | None = None  # an entry's place among the lines of play

    @classmethod
    def of(cls, entry: Entry, place: int) -> Self:
        assert isinstance(entry.who, int)
        cards = dict(zip(KINDS, entry.cards, strict=False))
        is_accusation = entry.kind in ("wrong", "right")
        return cls(entry.who, is_accusation, cards, dict(entry.shows), corrects=place)

    @property
    def named(self) -> tuple[Card, ...]:
        return tuple(self.cards[kind] for kind in KINDS if kind in self.cards)

    @property
    def has_all_cards(self) -> bool:
        return len(self.cards) == len(KINDS)

    def name(self, kind: Kind, card: Card) -> None:
        """Chooses a card. The last one that was missing leads on to the answer."""
        had_all, self.cards[kind] = self.has_all_cards, card
        self.shows = {seat: it for seat, it in self.shows.items() if it in (None, *self.named)}
        if self.has_all_cards and not had_all:
            self.step = "answer"

    def entry(self, kind: EntryKind, seat: int) -> Entry:
        cards = () if kind == "no_suggestion" else self.named
        shows = sorted(self.shows.items()) if kind == "suggestion" else ()
        return Entry(kind, seat, cards, tuple(shows))


@dataclass
class Drafts:
    """All that one browser has begun. It outlasts the page, which a locked phone closes."""

    file: str | None = None  # the name of the open game's log
    opening: OpeningDraft | None = None
    # A stack: the next turn, and then each correction that has been begun and not finished.
    turns: list[TurnDraft] = field(default_factory=lambda: [TurnDraft()])

    def forget_entry(self, place: int) -> None:
        """Drops any correction of an entry that was taken back, and moves up those after it."""
        self.turns = [turn for turn in self.turns if turn.corrects != place]
        for turn in self.turns:
            if turn.corrects is not None and turn.corrects > place:
                turn.corrects -= 1
