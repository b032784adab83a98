"""Puts facts, holders and odds into words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from clue_client.detective.knowledge import Fact, Holder, Knowledge, Verb
from clue_protocol.cards import Card
from clue_protocol.text import harmless, listed, numbered


def name_of(knowledge: Knowledge, holder: Holder) -> str:
    if isinstance(holder, str):
        return "the face-up cards" if holder == "face_up" else f"the {holder}"
    return "you" if holder == knowledge.you else harmless(knowledge.names[holder])


def place_of(knowledge: Knowledge, holder: Holder) -> str:
    """Words a card's place, as in "with Left" or "in the envelope"."""
    if holder == "rooms":
        return "in a room" if knowledge.face_down is None else "face down"
    if isinstance(holder, str):
        return "face up" if holder == "face_up" else "in the envelope"
    return f"with {name_of(knowledge, holder)}"


def percent(share: float) -> str:
    """Words a share as a percentage, but never as 0% or 100%, which would read as certain."""
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"


def suggestions(numbers: Sequence[int]) -> str:
    return numbered("suggestion", numbers)


def capital(sentence: str) -> str:
    """Capitalises an opening "you" or "the", and leaves a name as its owner writes it."""
    return sentence[0].upper() + sentence[1:] if sentence[:4] in ("you ", "the ") else sentence


def joined(clauses: list[str]) -> str:
    """Joins clauses as `listed` does, but with a comma before "and": they may hold lists too."""
    return ", ".join([*clauses[:-1], f"and {clauses[-1]}"]) if clauses[1:] else "".join(clauses)


def holding(knowledge: Knowledge, holder: Holder, cards: Iterable[Card], holds: bool) -> str:
    """Words a tick or a cross, as in "Left holds Green" or "the Rope is not in the envelope"."""
    names = [*map(knowledge.deck.the, cards)]
    if isinstance(holder, str):
        verb = ("are" if names[1:] else "is") + ("" if holds else " not")
        return f"{listed(names)} {verb} {place_of(knowledge, holder)}"
    if holder == knowledge.you:
        verb = "hold" if holds else "do not hold"
    else:
        verb = "holds" if holds else "does not hold"
    return f"{name_of(knowledge, holder)} {verb} {listed(names, 'and' if holds else 'or')}"


class _Clause(NamedTuple):
    verb: Verb
    holders: list[Holder]
    cards: tuple[Card, ...]
    numbers: tuple[int, ...]


def describe_facts(knowledge: Knowledge, facts: Iterable[Fact], about: Holder | None = None) -> str:
    """Words the facts as one sentence's clauses. `about` is "they", until another is named."""
    said = []
    for clause in _clauses(facts):
        others = [h for h in clause.holders if isinstance(h, int) and h != knowledge.you]
        if others and clause.holders != [about]:
            about = None
        who = "they" if others == [about] else listed(name_of(knowledge, h) for h in clause.holders)
        said.append(_in_words(knowledge, clause, who))
    return joined(said)


def _clauses(facts: Iterable[Fact]) -> list[_Clause]:
    """Groups into a clause all that one holder did in one way, and those who passed alike."""
    alike: dict[object, list[Fact]] = {}
    for fact in facts:
        alone = fact.verb in ("answered", "accused")
        alike.setdefault(fact if alone else (*fact[:2], bool(fact.number)), []).append(fact)
    clauses: dict[object, _Clause] = {}
    for key, group in alike.items():
        verb, holder = group[0][:2]
        cards = tuple(card for fact in group for card in fact.cards)
        numbers = tuple(sorted({fact.number for fact in group} - {0}))
        shared = (cards, numbers) if verb == "passed" else key
        clauses.setdefault(shared, _Clause(verb, [], cards, numbers)).holders.append(holder)
    return list(clauses.values())


def _in_words(knowledge: Knowledge, clause: _Clause, who: str) -> str:
    the, label = knowledge.deck.the, knowledge.deck.label
    cards, triple = listed(map(the, clause.cards)), ", ".join(map(label, clause.cards))
    occasion = suggestions(clause.numbers) if clause.numbers else "a Clue card"
    match clause.verb:
        case "has" | "lacks":
            return holding(knowledge, clause.holders[0], clause.cards, clause.verb == "has")
        case "revealed" if clause.holders == ["face_up"]:
            return holding(knowledge, "face_up", clause.cards, True)
        case "passed" if not clause.numbers:
            return f"{who} passed on {cards}"
        case "answered" if not clause.numbers:
            verb = "hold" if who in ("you", "they", "the rooms") else "holds"
            return f"{who} {verb} at least one of {cards}"
        case "showed":
            return f"{who} showed {cards} for {occasion}"
        case "revealed":
            return f"{who} revealed {cards}"
        case "passed":
            return f"{who} passed on {cards} in {occasion}"
        case "unclaimed":
            return f"no player holds {listed(map(the, clause.cards), 'or')}"
        case "answered":
            return f"{who} showed a card for {occasion} ({triple})"
        case "accused":
            return f"an accusation ({triple}) was wrong"
