"""Explains why a cell of the sheet is ticked, crossed or open."""

from clue_client.detective.evidence import fewest, single_facts
from clue_client.detective.exact import deduce
from clue_client.detective.knowledge import Fact, Holder, Knowledge
from clue_client.detective.marks import Marks
from clue_client.detective.pencil_rules import pencil
from clue_client.detective.search import fits
from clue_client.detective.sheet import Sheet
from clue_client.detective.wording import (
    all_of,
    as_sentence,
    card_name,
    describe_facts,
    holding,
    name_of,
    percent,
    place_of,
    suggestions,
)
from clue_protocol.cards import Card
from clue_protocol.phrases import joined, msg
from clue_protocol.text import listed

_LAST_OF_ITS_KIND = {
    "suspect": msg("no other suspect is left for the envelope"),
    "weapon": msg("no other weapon is left for the envelope"),
    "room": msg("no other room is left for the envelope"),
}


def why(
    knowledge: Knowledge, card: Card, holder: Holder | None = None, *, sheet: Sheet | None = None
) -> str:
    """Explains one cell or, with no `holder`, where the card is.

    `sheet` is the sheet to explain, such as a pencil one. By default, the deals are counted.
    """
    if holder is not None and holder not in knowledge.holders:
        return msg("There is no such column on this sheet.")
    if not fits(knowledge):
        return msg("No deal fits all that you have been told, so some of it is false.")
    sheet = sheet or deduce(knowledge)
    if holder is None:
        holder = sheet.holder(card)
    if holder is None or (holds := sheet.holds(card, holder)) is None:
        return _still_open(knowledge, sheet, card, holder)
    claim = holding(knowledge, holder, [card], holds)
    facts = evidence(knowledge, card, holder, holds)
    seen = ("revealed",) if holder == "face_up" else ("has", "lacks")
    if len(facts) == 1 and facts[0].verb in seen and facts[0].holder == holder:
        return as_sentence(knowledge, msg("{claim}: you have seen that for yourself", claim=claim))
    argued = msg("{claim}: {grounds}", claim=claim, grounds=describe_facts(knowledge, facts))
    return joined([as_sentence(knowledge, argued), _steps(knowledge.only(facts), card, holder)])


def evidence(knowledge: Knowledge, card: Card, holder: Holder, holds: bool) -> list[Fact]:
    """Finds few facts that prove a certain cell: by the pencil rules, if they reach it."""
    otherwise = Fact("lacks" if holds else "has", holder, (card,))

    def by_pencil(facts: list[Fact]) -> bool:
        return pencil(knowledge.only(facts)).holds(card, holder) is holds

    def by_any_means(facts: list[Fact]) -> bool:
        return not fits(knowledge.only([*facts, otherwise]))

    facts = single_facts(knowledge.facts)
    proves = by_pencil if by_pencil(facts) else by_any_means
    orders = [
        sorted(facts, key=lambda fact: (card not in fact.cards, fact.holder != holder)),
        sorted(facts, key=lambda fact: fact.verb not in ("has", "showed", "revealed")),
        sorted(facts, key=lambda fact: fact.holder != holder),
        facts[::-1],
    ]
    found = fewest(orders, proves)
    return sorted(found, key=lambda f: (f[:2] != ("answered", holder), facts.index(f)))


def _steps(evidence: Knowledge, card: Card, holder: Holder) -> str:
    """Words the steps from the facts to the claim that a reader would not see at once."""
    sheet, seen, deck = pencil(evidence), Marks.of(evidence), evidence.deck
    steps, (_, largest) = [], evidence.size_limits
    for column, other in enumerate(sheet.holders):
        ticks = sheet.ticks[column]
        found = ticks & ~seen.ticks[column] & ~(deck.bit[card] if other == holder else 0)
        if found:
            steps.append(holding(evidence, other, deck.cards_in(found), True))
        if other not in ("face_up", "envelope") and ticks.bit_count() == largest[column]:
            steps.append(_is_full(evidence, other))
    kind = deck.kind_of[card]
    if all(sheet.holder(rival) not in (None, "envelope") for rival in {*deck.kinds[kind]} - {card}):
        steps.append(_LAST_OF_ITS_KIND[kind])
    said = msg("So {conclusions}.", conclusions=all_of(steps)) if steps else ""
    if sheet.holds(card, holder) is not None:
        return said
    places = [
        place_of(evidence, other)
        for other in sheet.holders
        if fits(evidence.only([*evidence.facts, Fact("has", other, (card,))]))
    ]
    anyhow = msg(
        "However the other cards are dealt to fit that, {card} is {places}.",
        card=card_name(evidence, card),
        places=listed(places, "or"),
    )
    return joined([said, anyhow])


def _is_full(knowledge: Knowledge, holder: Holder) -> str:
    if isinstance(holder, str):
        return msg("the rooms can hold no more")
    if holder == knowledge.you:
        return msg("you can hold no more")
    return msg("{name} can hold no more", name=name_of(knowledge, holder))


def _still_open(knowledge: Knowledge, sheet: Sheet, card: Card, holder: Holder | None) -> str:
    places = []
    for other in sheet.holders:
        if sheet.holds(card, other) is None:
            odds = sheet.odds(card, other)
            chance = joined(["(", percent(odds), ")"], "") if odds else ""
            places.append(joined([place_of(knowledge, other), chance]))
    may_be = msg(
        "{card} may be {places}", card=card_name(knowledge, card), places=listed(places, "or")
    )
    known = as_sentence(knowledge, may_be)
    if not isinstance(holder, int) or not (numbers := sheet.numbers(card, holder)):
        return known
    asked, name = suggestions(numbers), name_of(knowledge, holder)
    if holder == knowledge.you:
        return joined([known, msg("It may be what you showed for {asked}.", asked=asked)])
    return joined([known, msg("It may be what {name} showed for {asked}.", name=name, asked=asked)])
