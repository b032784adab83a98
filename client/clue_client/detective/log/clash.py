"""Where a log first contradicts itself. At a real table, this is how a mistaken pass is found."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from clue_client.detective.evidence import needed, single_facts
from clue_client.detective.knowledge import Fact, Knowledge
from clue_client.detective.log.heading import every_split
from clue_client.detective.search import fits
from clue_client.detective.telling import told
from clue_protocol.errors import Unreadable
from clue_protocol.text import harmless, listed


class Contradiction(Unreadable):
    """No deal fits the log up to `line`, because of what the `earlier` lines say."""

    def __init__(self, message: str, line: int, earlier: list[int]) -> None:
        super().__init__(message)
        self.line, self.earlier = line, earlier


def check(knowledge: Knowledge, lines: Sequence[str], sizes_line: int | None) -> None:
    """The facts must be in the order of their lines."""
    if fits(knowledge):
        return
    facts = single_facts(knowledge.facts)

    def clash(facts: list[Fact]) -> bool:
        return not fits(knowledge.only(facts))

    last = facts[bisect_left(range(len(facts)), True, key=lambda n: clash(facts[: n + 1]))]
    before = [fact for fact in facts if fact.line < last.line]
    on_the_line = [fact for fact in facts if fact.line == last.line]
    nearest = sorted(before, key=lambda fact: not set(fact.cards) & set(last.cards))
    tries = (needed(on_the_line + order, clash) for order in (before, nearest, before[::-1]))
    culprits = sorted(min(tries, key=lambda found: len({f.line for f in found})), key=facts.index)

    earlier = {fact.line for fact in culprits} - {last.line}
    any_sizes = replace(knowledge, splits=every_split(len(knowledge.names)))
    if sizes_line and fits(any_sizes.only(culprits)):
        earlier.add(sizes_line)
    numbers = sorted(earlier)
    which = f"line{'s' * (len(numbers) > 1)} {listed(map(str, numbers))}"
    message = [
        f"Line {last.line}: " + (f"This clashes with {which}." if numbers else "This cannot be."),
        *(f"{n:>5}  {harmless(lines[n - 1].strip()[:200])}" for n in sorted([*numbers, last.line])),
        f"In no deal is all this true: {told(knowledge, culprits)}.",
    ]
    raise Contradiction("\n".join(message), last.line, numbers)
