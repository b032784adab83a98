"""All that follows for certain, and the odds of the rest. Numpy is imported on first use."""

from clue_client.detective.knowledge import Knowledge
from clue_client.detective.marks import Marks
from clue_client.detective.pencil_rules import pencil
from clue_client.detective.sheet import Sheet


def deduce(knowledge: Knowledge) -> Sheet:
    """Where no deal fits, `deals` is 0, there are no odds, and the marks are the pencil's."""
    from clue_client.detective.counter import tally

    found = tally(knowledge)
    deals = int(found.envelopes.sum())
    if not deals:
        sheet = pencil(knowledge)
        return Sheet(sheet.holders, sheet.ticks, sheet.crosses, sheet.answers, deals)
    counts = tuple(map(tuple, found.cells.astype("int64").tolist()))

    def where(count: int) -> tuple[int, ...]:
        return tuple(
            sum(1 << card for card, cell in enumerate(column) if cell == count)
            for column in zip(*counts, strict=True)
        )

    answers = tuple(Marks.of(knowledge).answers)
    return Sheet(knowledge.holders, where(deals), where(0), answers, deals, counts)
