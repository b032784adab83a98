"""Reports where a log first contradicts itself, which is how a mistaken pass is found."""

from collections.abc import Sequence
from dataclasses import replace

from clue_client.detective import Knowledge, describe_facts, first_clash, fits
from clue_client.logbook.hands import every_split
from clue_client.logbook.lines import BadLine
from clue_protocol.text import harmless, numbered

_MOST_QUOTED = 20


class Contradiction(BadLine):
    """No deal fits the log up to `line`, because of what the `earlier` lines say."""

    def __init__(self, message: str, line: int, earlier: list[int]) -> None:
        super().__init__(message, line)
        self.earlier = earlier


def check(knowledge: Knowledge, lines: Sequence[str], size_lines: list[int]) -> None:
    """The facts must be in the order of their lines."""
    clash = first_clash(knowledge)
    if clash is None:
        return
    line, culprits = clash
    earlier = {fact.line for fact in culprits.facts} - {line}
    any_sizes = every_split(len(knowledge.names), sum(knowledge.splits[0]))
    if size_lines and fits(replace(culprits, splits=any_sizes)):
        line, *others = sorted([line, *earlier, *size_lines], reverse=True)
        earlier = {*others}
    numbers = sorted(earlier)
    raise Contradiction(_message(culprits, lines, line, numbers), line, numbers)


def _message(culprits: Knowledge, lines: Sequence[str], line: int, earlier: list[int]) -> str:
    which = numbered("line", earlier)
    said = [f"Line {line}: " + (f"This clashes with {which}." if earlier else "This cannot be.")]
    if len(earlier) < _MOST_QUOTED:
        said += [
            f"{n:>5}  {harmless(lines[n - 1].strip()[:200])}" for n in sorted([*earlier, line])
        ]
        said.append(f"In no deal is all this true: {describe_facts(culprits, culprits.facts)}.")
    return "\n".join(said)
