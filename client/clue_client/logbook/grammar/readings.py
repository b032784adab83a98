"""Says what one line of play means at a table: as facts, and as a sentence to say back."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from clue_client.detective import Deck, Fact, Holder, Knowledge, Verb, describe_facts
from clue_client.logbook.grammar.players import YOURSELF, Players
from clue_protocol.cards import Card
from clue_protocol.errors import Ambiguous
from clue_protocol.phrases import joined, msg, plural
from clue_protocol.spelling import CardNames
from clue_protocol.text import listed

# Stands for a suggestion's number, which only the whole log can give.
NUMBERED = -1

Show = tuple[int, Card | None]  # who showed, and what if it was seen


@dataclass(frozen=True, eq=False)
class TableSetup:
    """The players, the box and the rules of one log."""

    players: Players
    deck: Deck
    card_names: CardNames
    everyone_answers: bool = False
    has_rooms: bool = False  # whether any spare cards lie face down


@dataclass(frozen=True)
class Reading:
    """One way to read a line. Two are equal if they mean the same."""

    said: str = field(compare=False)
    facts: tuple[Fact, ...] = ()
    turn: int | None = None  # whose turn this was
    hand_size: tuple[int, int] | None = None  # a seat, and how many cards it holds
    won: bool | None = None  # by that player, or lost; None if they play on
    suggested: tuple[Card, ...] = field(default=(), compare=False)
    shows: tuple[Show, ...] = field(default=(), compare=False)  # in answer to that, by seat


def two_readings(one: Reading, other: Reading) -> Ambiguous:
    """Makes the error for a line that could mean either."""
    cause = msg('This could be "{one}", or "{other}". Say which.', one=one.said, other=other.said)
    return Ambiguous(cause)


def suggestion(
    setup: TableSetup, asker: int, cards: tuple[Card, ...], passed: list[int], shows: Sequence[Show]
) -> Reading:
    names, deck = setup.players.names, setup.deck
    facts = [Fact("passed", seat, cards, NUMBERED) for seat in passed]
    said = [msg("{names} passed", names=listed(names[seat] for seat in passed))] if passed else []
    for seat, card in shows:
        facts.append(
            Fact("showed" if card else "answered", seat, (card,) if card else cards, NUMBERED)
        )
        shown = deck.the(card) if card else msg("a card")
        said.append(msg("{name} showed {card}", name=names[seat], card=shown))
    answer = joined(said, "; ") if shows else msg("nobody showed a card")
    asked = _labels(setup, cards)
    told = msg("{name} suggested {cards}: {answer}", name=names[asker], cards=asked, answer=answer)
    return Reading(told, (*facts,), asker, suggested=cards, shows=(*sorted(shows),))


def no_suggestion(setup: TableSetup, seat: int) -> Reading:
    return Reading(msg("{name} made no suggestion", name=setup.players.names[seat]), turn=seat)


def accusation(setup: TableSetup, seat: int, cards: tuple[Card, ...], right: bool) -> Reading:
    name, named = setup.players.names[seat], _labels(setup, cards)
    if right:
        said = msg("{name} accused {cards}, rightly", name=name, cards=named)
    else:
        said = msg("{name} accused {cards}, wrongly", name=name, cards=named)
    return Reading(said, (Fact("has" if right else "accused", "envelope", cards),), seat, won=right)


def outcome(setup: TableSetup, seat: int, won: bool) -> Reading:
    name = setup.players.names[seat]
    said = msg("{name} won the game", name=name) if won else msg("{name} is out", name=name)
    return Reading(said, turn=seat, won=won)


def hand_size(setup: TableSetup, seat: int, size: int) -> Reading:
    said = plural(
        "{name} has {count} card", "{name} has {count} cards", size, name=setup.players.names[seat]
    )
    return Reading(said, hand_size=(seat, size))


def holding(setup: TableSetup, verb: Verb, holder: Holder, cards: tuple[Card, ...]) -> Reading:
    cards = tuple(dict.fromkeys(cards))
    verb = "has" if verb == "answered" and len(cards) == 1 else verb
    fact = Fact(verb, holder, cards)
    names = setup.players.names
    you = next((seat for seat, name in enumerate(names) if name.casefold() in YOURSELF), None)
    table = Knowledge(names, you, (), deck=setup.deck)
    return Reading(describe_facts(table, [fact]), (fact,))


def _labels(setup: TableSetup, cards: tuple[Card, ...]) -> str:
    return ", ".join(map(setup.deck.label, cards))
