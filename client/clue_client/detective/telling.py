"""Facts in words."""

from collections.abc import Iterable

from clue_client.detective.knowledge import Fact, Holder, Knowledge
from clue_protocol.cards import Card, label, the
from clue_protocol.text import harmless, listed


def name_of(knowledge: Knowledge, holder: Holder) -> str:
    if isinstance(holder, str):
        return f"the {holder}"
    return "you" if holder == knowledge.you else harmless(knowledge.names[holder])


def place_of(knowledge: Knowledge, holder: Holder) -> str:
    """As in "Green is with Left"."""
    if isinstance(holder, str):
        return "in a room" if holder == "rooms" else "in the envelope"
    return f"with {name_of(knowledge, holder)}"


def percent(share: float) -> str:
    """Never 0% or 100%, which would read as certain."""
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"


def capital(sentence: str) -> str:
    """Raises our own opening words, and leaves a name as its owner writes it."""
    return sentence.capitalize()[0] + sentence[1:] if sentence[:4] in ("you ", "the ") else sentence


def joined(clauses: list[str]) -> str:
    """Like `listed`, with a comma before the "and", since clauses have lists of their own."""
    return ", ".join([*clauses[:-1], f"and {clauses[-1]}"]) if clauses[1:] else "".join(clauses)


def holding(knowledge: Knowledge, holder: Holder, cards: Iterable[Card], holds: bool) -> str:
    """As in "Left holds Green" and "the Rope is not in the envelope"."""
    names = [*map(the, cards)]
    if isinstance(holder, str):
        verb = ("are" if names[1:] else "is") + ("" if holds else " not")
        return f"{listed(names)} {verb} {place_of(knowledge, holder)}"
    if holder == knowledge.you:
        verb = "hold" if holds else "do not hold"
    else:
        verb = "holds" if holds else "does not hold"
    return f"{name_of(knowledge, holder)} {verb} {listed(names, 'and' if holds else 'or')}"


def told(knowledge: Knowledge, facts: Iterable[Fact], about: Holder | None = None) -> str:
    """One clause for each event. `about` is "they", until someone else has been named."""
    clauses = []
    for fact, holders in _by_event(facts):
        if holders != [about] and any(isinstance(h, int) and h != knowledge.you for h in holders):
            about = None
        they = holders == [about] and about != knowledge.you
        who = "they" if they else listed(name_of(knowledge, holder) for holder in holders)
        clauses.append(_clause(knowledge, fact, who))
    return joined(clauses)


def _by_event(facts: Iterable[Fact]) -> list[tuple[Fact, list[Holder]]]:
    """Single facts put back together: each event's cards, and all who passed on the same."""
    cards: dict[Fact, tuple[Card, ...]] = {}
    for fact in facts:
        event = fact if fact.verb == "accused" else fact._replace(cards=())
        cards[event] = cards.get(event, ()) + fact.cards
    events: dict[object, tuple[Fact, list[Holder]]] = {}
    for event, its in cards.items():
        key = (event.number, its) if event.verb == "passed" else event
        events.setdefault(key, (event._replace(cards=its), []))[1].append(event.holder)
    return list(events.values())


def _clause(knowledge: Knowledge, fact: Fact, who: str) -> str:
    cards, triple = listed(map(the, fact.cards)), ", ".join(map(label, fact.cards))
    match fact.verb:
        case "has" | "lacks":
            return holding(knowledge, fact.holder, fact.cards, fact.verb == "has")
        case "showed":
            return f"{who} showed {cards} for " + (
                f"suggestion {fact.number}" if fact.number else "a Clue card"
            )
        case "revealed":
            return f"{who} revealed {cards}"
        case "passed":
            return f"{who} passed on {cards} in suggestion {fact.number}"
        case "unclaimed":
            return f"nobody could reveal {cards}"
        case "answered":
            return f"{who} showed a card for suggestion {fact.number} ({triple})"
        case "accused":
            return f"an accusation ({triple}) was wrong"
