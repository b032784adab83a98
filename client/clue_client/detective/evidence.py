"""The fewest facts that prove something."""

from collections.abc import Callable, Iterable

from clue_client.detective.knowledge import Fact

Proof = Callable[[list[Fact]], bool]


def single_facts(facts: Iterable[Fact]) -> list[Fact]:
    """A card to a fact wherever that means the same, and each thing said only once."""
    first: dict[object, Fact] = {}
    for fact in facts:
        whole = fact.verb in ("answered", "accused")
        for cards in [fact.cards] if whole else [(card,) for card in fact.cards]:
            if (key := (fact.verb, fact.holder, cards)) not in first:
                first[key] = fact._replace(cards=cards)
    return list(first.values())


def needed(facts: list[Fact], proves: Proof) -> list[Fact]:
    """Enough of the facts to prove it, with none to spare. Earlier facts are preferred.

    This is Junker's QuickXplain: it tries about k log n subsets to find k facts among n.
    """

    def among(taken: list[Fact], rest: list[Fact], grown: bool) -> list[Fact]:
        if grown and proves(taken):
            return []
        if len(rest) <= 1:
            return rest
        early, late = rest[: len(rest) // 2], rest[len(rest) // 2 :]
        late = among(taken + early, late, True)
        return among(taken + late, early, bool(late)) + late

    return among([], facts, True)
