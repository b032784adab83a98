"""Says what one line of play means at a table: as facts, and as a sentence to say back."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from clue_client.detective import Deck, Fact, Holder, Verb
from clue_client.logbook.grammar.players import Players
from clue_protocol.cards import Card
from clue_protocol.spelling import CardNames
from clue_protocol.text import counted, listed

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


def suggestion(
    setup: TableSetup, asker: int, cards: tuple[Card, ...], passed: list[int], shows: Sequence[Show]
) -> Reading:
    names, deck = setup.players.names, setup.deck
    facts = [Fact("passed", seat, cards, NUMBERED) for seat in passed]
    said = [f"{listed(names[seat] for seat in passed)} passed"] if passed else []
    for seat, card in shows:
        facts.append(
            Fact("showed" if card else "answered", seat, (card,) if card else cards, NUMBERED)
        )
        said.append(f"{names[seat]} showed {deck.the(card) if card else 'a card'}")
    answer = "; ".join(said) if shows else "nobody showed a card"
    return Reading(f"{names[asker]} suggested {_labels(setup, cards)}: {answer}", (*facts,), asker)


def no_suggestion(setup: TableSetup, seat: int) -> Reading:
    return Reading(f"{setup.players.names[seat]} made no suggestion", turn=seat)


def accusation(setup: TableSetup, seat: int, cards: tuple[Card, ...], right: bool) -> Reading:
    said = f"{setup.players.names[seat]} accused {_labels(setup, cards)}"
    fact = Fact("has" if right else "accused", "envelope", cards)
    return Reading(f"{said}, {'rightly' if right else 'wrongly'}", (fact,), seat)


def hand_size(setup: TableSetup, seat: int, size: int) -> Reading:
    said = f"{setup.players.names[seat]} has {counted(size, 'card')}"
    return Reading(said, hand_size=(seat, size))


def holding(setup: TableSetup, verb: Verb, holder: Holder, cards: tuple[Card, ...]) -> Reading:
    cards = tuple(dict.fromkeys(cards))
    verb = "has" if verb == "answered" and len(cards) == 1 else verb
    who = setup.players.names[holder] if isinstance(holder, int) else f"the {holder}"
    has = "have" if holder == "rooms" or who.casefold() in ("i", "you") else "has"
    every, either = (listed(map(setup.deck.the, cards), last) for last in ("and", "or"))
    said = {
        "has": f"{who} {has} {every}",
        "answered": f"{who} {has} at least one of {every}",
        "lacks": f"{who} {'do' if has == 'have' else 'does'} not have {either}",
        "passed": f"{who} passed on {every}",
        "unclaimed": f"no player has {either}",
    }
    return Reading(said[verb], (Fact(verb, holder, cards),))


def _labels(setup: TableSetup, cards: tuple[Card, ...]) -> str:
    return ", ".join(map(setup.deck.label, cards))
