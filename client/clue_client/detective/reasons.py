"""Explains why a cell of the sheet is ticked, crossed or open."""

from clue_client.detective.evidence import fewest, single_facts
from clue_client.detective.exact import deduce
from clue_client.detective.knowledge import Fact, Holder, Knowledge
from clue_client.detective.marks import Marks
from clue_client.detective.pencil_rules import pencil
from clue_client.detective.search import fits
from clue_client.detective.sheet import Sheet
from clue_client.detective.wording import (
    capital,
    describe_facts,
    holding,
    joined,
    name_of,
    percent,
    place_of,
    suggestions,
)
from clue_protocol.cards import Card
from clue_protocol.text import listed


def why(
    knowledge: Knowledge, card: Card, holder: Holder | None = None, *, sheet: Sheet | None = None
) -> str:
    """Explains one cell or, with no `holder`, where the card is.

    `sheet` is the sheet to explain, such as a pencil one. By default, the deals are counted.
    """
    if holder is not None and holder not in knowledge.holders:
        return "There is no such column on this sheet."
    if not fits(knowledge):
        return "No deal fits all that you have been told, so some of it is false."
    sheet = sheet or deduce(knowledge)
    if holder is None:
        holder = sheet.holder(card)
    if holder is None or (holds := sheet.holds(card, holder)) is None:
        return _still_open(knowledge, sheet, card, holder)
    claim = capital(holding(knowledge, holder, [card], holds))
    facts = evidence(knowledge, card, holder, holds)
    seen = ("revealed",) if holder == "face_up" else ("has", "lacks")
    if len(facts) == 1 and facts[0].verb in seen and facts[0].holder == holder:
        return f"{claim}: you have seen that for yourself."
    grounds = describe_facts(knowledge, facts, holder)
    return f"{claim}: {grounds}.{_steps(knowledge.only(facts), card, holder)}"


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
            steps.append(f"{name_of(evidence, other)} can hold no more")
    kind = deck.kind_of[card]
    if all(sheet.holder(rival) not in (None, "envelope") for rival in {*deck.kinds[kind]} - {card}):
        steps.append(f"no other {kind} is left for the envelope")
    said = f" So {joined(steps)}." if steps else ""
    if sheet.holds(card, holder) is not None:
        return said
    places = [
        place_of(evidence, other)
        for other in sheet.holders
        if fits(evidence.only([*evidence.facts, Fact("has", other, (card,))]))
    ]
    where = f"{deck.the(card)} is {listed(places, 'or')}"
    return f"{said} However the other cards are dealt to fit that, {where}."


def _still_open(knowledge: Knowledge, sheet: Sheet, card: Card, holder: Holder | None) -> str:
    places = []
    for other in sheet.holders:
        if sheet.holds(card, other) is None:
            odds = sheet.odds(card, other)
            places.append(place_of(knowledge, other) + (f" ({percent(odds)})" if odds else ""))
    known = capital(f"{sheet.deck.the(card)} may be {listed(places, 'or')}.")
    if holder is None or not (numbers := sheet.numbers(card, holder)):
        return known
    return f"{known} It may be what {name_of(knowledge, holder)} showed for {suggestions(numbers)}."
