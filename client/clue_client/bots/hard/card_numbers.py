"""Numbers the cards, as positions in arrays."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from clue_protocol.cards import CARDS, KIND_OF, KINDS, Card
from clue_protocol.view import Suggestion

Floats = NDArray[np.float64]

NUMBER: dict[Card, int] = {card: number for number, card in enumerate(CARDS)}
# By card and kind: 1 where the card is of that kind.
IN_KIND = np.array([[KIND_OF[card] == kind for kind in KINDS] for card in CARDS], float)
# The positions of each kind's cards.
SPANS = tuple(slice(NUMBER[cards[0]], NUMBER[cards[-1]] + 1) for cards in KINDS.values())


def named_in(suggestions: Sequence[Suggestion]) -> Floats:
    """Returns a row for each suggestion, with a 1 under each of its cards."""
    named = np.zeros((len(suggestions), len(CARDS)))
    for row, suggestion in enumerate(suggestions):
        for card in suggestion.cards:
            named[row, NUMBER[card]] = 1
    return named
