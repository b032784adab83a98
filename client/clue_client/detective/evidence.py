"""Finds the fewest facts that prove something, or that contradict each other."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from itertools import count

from clue_client.detective.knowledge import Fact, Knowledge
from clue_client.detective.search import fits

Proof = Callable[[list[Fact]], bool]

# Past this many tries, a proof keeps any facts that it does not need, to save time.
_MOST_TRIES = 600


def single_facts(facts: Iterable[Fact]) -> list[Fact]:
    """Splits facts into one for each card, wherever that means the same, and drops repeats."""
    first: dict[object, Fact] = {}
    for fact in facts:
        whole = fact.verb in ("answered", "accused")
        for cards in [fact.cards] if whole else [(card,) for card in fact.cards]:
            if (key := (fact.verb, fact.holder, cards)) not in first:
                first[key] = fact._replace(cards=cards)
    return list(first.values())


def fewest(orders: Iterable[list[Fact]], proves: Proof) -> list[Fact]:
    """Returns few facts that satisfy `proves`. The order of trying matters, so it takes several."""
    tries = count()

    def within_reason(facts: list[Fact]) -> bool:
        return next(tries) < _MOST_TRIES and proves(facts)

    return min((_needed([], order, within_reason) for order in orders), key=_length)


def _length(facts: list[Fact]) -> tuple[int, int]:
    """Measures a proof by the lines or suggestions that it cites, and then by its facts."""
    sources = {(fact.line, fact.number) if fact.line or fact.number else fact for fact in facts}
    return len(sources), len(facts)


def _needed(taken: list[Fact], rest: list[Fact], proves: Proof, grown: bool = True) -> list[Fact]:
    """Returns what `taken` needs from `rest` to make a proof.

    This is Junker's QuickXplain, which finds k facts among n in about k log n tries. `grown` is
    false if `taken` has been tried already.
    """
    if grown and proves(taken):
        return []
    if len(rest) <= 1:
        return rest
    early, late = rest[: len(rest) // 2], rest[len(rest) // 2 :]
    late = _needed(taken + early, late, proves)
    return _needed(taken + late, early, proves, bool(late)) + late


def first_clash(knowledge: Knowledge) -> tuple[int, Knowledge] | None:
    """Finds the first line of a log after which no deal fits, and the few facts to blame.

    The facts must be in the order of their lines.
    """
    if fits(knowledge):
        return None
    facts = single_facts(knowledge.facts)

    def clash(facts: list[Fact]) -> bool:
        return not fits(knowledge.only(facts))

    # The whole is not tried again, since a search that has run out of time would say that it fits.
    last = facts[bisect_left(range(len(facts) - 1), True, key=lambda n: clash(facts[: n + 1]))]
    before = [fact for fact in facts if fact.line < last.line]
    on_the_line = [fact for fact in facts if fact.line == last.line]
    nearest = sorted(before, key=lambda fact: not set(fact.cards) & set(last.cards))
    orders = (on_the_line + order for order in (before, nearest, before[::-1]))
    return last.line, knowledge.only(sorted(fewest(orders, clash), key=lambda fact: fact.line))
