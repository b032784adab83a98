"""All that follows for certain, and the odds of the rest. Numpy is imported on first use."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from clue_client.detective.knowledge import Fact, Holder, Knowledge
from clue_client.detective.marks import Marks
from clue_client.detective.pencil_rules import pencil
from clue_client.detective.search import fits
from clue_client.detective.sheet import Sheet
from clue_protocol.cards import CARDS, KINDS, Card

if TYPE_CHECKING:
    from clue_client.detective.hadamard import Floats


class Shares(NamedTuple):
    """Parts of the whole weight of the deals that fit. All zero where none does."""

    cells: "Floats"  # [card, holder], in the order of CARDS and of `knowledge.holders`
    envelopes: "Floats"  # [suspect, weapon, room], in the order of SUSPECTS, WEAPONS and ROOMS
    total: float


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


def weigh(
    knowledge: Knowledge, weights: "Mapping[tuple[Card, Holder], float] | Floats | None" = None
) -> Shares:
    """The odds when a deal weighs the product of its cells' weights.

    `weights` is an array shaped like `Shares.cells`, or a mapping in which a missing cell weighs
    1. With weights, shares carry rounding errors, which grow with the weights' range: ask
    `deduce` what is certain.
    """
    import numpy as np

    from clue_client.detective.counter import tally

    holders = knowledge.holders
    if isinstance(weights, Mapping):
        weights = np.array([[weights.get((c, h), 1.0) for h in holders] for c in CARDS], float)
    if weights is not None and not weights.all():
        # As facts, zeros are exact: rounding could leave a trace of a deal where there is none.
        zeros = (Fact("lacks", holders[h], (CARDS[c],)) for c, h in np.argwhere(weights == 0))
        knowledge = knowledge.only([*knowledge.facts, *zeros])
        weights = weights if fits(knowledge) else None
    cells, envelopes = tally(knowledge, weights)
    total = float(envelopes.sum())
    by_kind = envelopes.reshape([len(cards) for cards in KINDS.values()])
    return Shares(cells / (total or 1), by_kind / (total or 1), total)
