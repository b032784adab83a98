"""Puts facts, holders and odds into words."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from clue_client.detective.knowledge import Fact, Holder, Knowledge, Verb
from clue_protocol.cards import Card
from clue_protocol.phrases import Phrase, Translate, derived, joined, msg, msg_in, plural
from clue_protocol.text import harmless, listed


def name_of(knowledge: Knowledge, seat: int) -> str:
    """Returns a player's name, safe to print."""
    name = knowledge.names[seat]
    return name if isinstance(name, Phrase) and harmless(name) == name else harmless(name)


def card_name(knowledge: Knowledge, card: Card) -> str:
    """Returns a card as in "the Rope", or "the Plum card" if a player is called Plum."""
    label = knowledge.deck.label(card)
    if label in knowledge.names:
        return msg("the {card} card", card=label)
    return knowledge.deck.the(card)


def place_of(knowledge: Knowledge, holder: Holder) -> str:
    """Words a card's place, as in "with Left" or "in the envelope"."""
    match holder:
        case "envelope":
            return msg_in("where a card is", "in the envelope")
        case "face_up":
            return msg_in("where a card is", "face up")
        case "rooms" if knowledge.face_down is None:
            return msg_in("where a card is", "in a room")
        case "rooms":
            return msg_in("where a card is", "face down")
        case knowledge.you:
            return msg_in("where a card is", "with you")
        case seat:
            return msg_in("where a card is", "with {name}", name=name_of(knowledge, seat))


def percent(share: float) -> str:
    """Words a share as a percentage, but never as 0% or 100%, which would read as certain."""
    sign = "<" if share < 0.01 else ">" if share > 0.99 else ""
    return joined([sign, msg("{share:.0%}", share=min(max(share, 0.01), 0.99))], "")


def narrow_percent(share: float) -> str:
    """Words a share for a cell of the sheet, which has no room for the space in "25 %"."""
    return str(percent(share))


def suggestions(numbers: Sequence[int]) -> str:
    """Names suggestions by their numbers, as in "suggestions 3 and 4"."""
    which = listed(map(str, numbers))
    return plural("suggestion {numbers}", "suggestions {numbers}", len(numbers), numbers=which)


def as_sentence(knowledge: Knowledge, clauses: str) -> str:
    """Gives clauses a capital and a full stop. A name stays as its owner writes it."""

    def write(translate: Translate) -> str:
        text = translate(clauses)
        names = "|".join(re.escape(translate(name)) for name in knowledge.names)
        first = text[0] if re.match(rf"(?:{names})\b", text) else text[0].upper()
        return f"{first}{text[1:]}."

    return derived(write)


def all_of(clauses: Sequence[str]) -> str:
    """Joins clauses as `listed` does, but with a comma before "and": they may hold lists too."""
    if len(clauses) < 2:
        return joined(clauses)
    return msg("{clauses}, and {last}", clauses=joined(clauses[:-1], ", "), last=clauses[-1])


def holding(knowledge: Knowledge, holder: Holder, cards: Iterable[Card], holds: bool) -> str:
    """Words a tick or a cross, as in "Left holds Green" or "the Rope is not in the envelope"."""
    names = [card_name(knowledge, card) for card in cards]
    every, any_one = listed(names), listed(names, "nor")
    if isinstance(holder, str):
        place = place_of(knowledge, holder)
        if holds:
            return msg("{cards} {cards:is|many=are} {place}", cards=every, place=place)
        return msg("{cards} {cards:is|many=are} not {place}", cards=every, place=place)
    if holder == knowledge.you:
        if holds:
            return msg("you hold {cards}", cards=every)
        return msg("you do not hold {cards}", cards=any_one)
    name = name_of(knowledge, holder)
    if holds:
        return msg("{name} {name:holds|many=hold} {cards}", name=name, cards=every)
    return msg("{name} {name:does|many=do} not hold {cards}", name=name, cards=any_one)


class _Clause(NamedTuple):
    verb: Verb
    holders: list[Holder]
    cards: tuple[Card, ...]
    numbers: tuple[int, ...]


def describe_facts(knowledge: Knowledge, facts: Iterable[Fact]) -> str:
    """Words the facts as one sentence's clauses."""
    return all_of([_in_words(knowledge, clause) for clause in _clauses(facts, knowledge.you)])


def _clauses(facts: Iterable[Fact], you: int | None) -> list[_Clause]:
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
        shared = (cards, numbers) if verb == "passed" and holder != you else key
        clauses.setdefault(shared, _Clause(verb, [], cards, numbers)).holders.append(holder)
    return list(clauses.values())


def _in_words(knowledge: Knowledge, clause: _Clause) -> str:
    holder = clause.holders[0]
    cards = [card_name(knowledge, card) for card in clause.cards]
    triple = joined(map(knowledge.deck.label, clause.cards), ", ")
    if clause.verb == "unclaimed":
        return msg("no player holds {cards}", cards=listed(cards, "or"))
    if clause.verb == "accused":
        return msg("an accusation ({cards}) was wrong", cards=triple)
    if clause.verb in ("has", "lacks") or isinstance(holder, str):
        return holding(knowledge, holder, clause.cards, clause.verb != "lacks")
    asked = suggestions(clause.numbers) if clause.numbers else ""
    if holder == knowledge.you:
        return _what_you_did(clause.verb, cards, triple, asked)
    name = listed(name_of(knowledge, seat) for seat in clause.holders if isinstance(seat, int))
    return _what_they_did(name, clause.verb, cards, triple, asked)


def _what_you_did(verb: Verb, cards: list[str], triple: str, asked: str) -> str:
    """Words a show, a reveal or a pass. `asked` names the suggestions that it answered, if any."""
    every, any_one = listed(cards), listed(cards, "nor")
    match verb, bool(asked):
        case "passed", True:
            return msg("you could not show {cards} for {asked}", cards=any_one, asked=asked)
        case "passed", False:
            return msg("you could not show {cards}", cards=any_one)
        case "answered", True:
            return msg("you showed a card for {asked} ({cards})", asked=asked, cards=triple)
        case "answered", False:
            return msg("you hold at least one of {cards}", cards=every)
        case "showed", True:
            return msg("you showed {cards} for {asked}", cards=every, asked=asked)
        case "showed", False:
            return msg("you showed {cards} for a Clue card", cards=every)
    return msg("you revealed {cards}", cards=every)


def _what_they_did(name: str, verb: Verb, cards: list[str], triple: str, asked: str) -> str:
    """Words the same as `_what_you_did`, of other players."""
    every, any_one = listed(cards), listed(cards, "nor")
    match verb, bool(asked):
        case "passed", True:
            return msg(
                "{name} could not show {cards} for {asked}", name=name, cards=any_one, asked=asked
            )
        case "passed", False:
            return msg("{name} could not show {cards}", name=name, cards=any_one)
        case "answered", True:
            return msg(
                "{name} showed a card for {asked} ({cards})", name=name, asked=asked, cards=triple
            )
        case "answered", False:
            return msg(
                "{name} {name:holds|many=hold} at least one of {cards}", name=name, cards=every
            )
        case "showed", True:
            return msg("{name} showed {cards} for {asked}", name=name, cards=every, asked=asked)
        case "showed", False:
            return msg("{name} showed {cards} for a Clue card", name=name, cards=every)
    return msg("{name} revealed {cards}", name=name, cards=every)
