"""Draws playing cards side by side, face up or face down."""

from collections.abc import Sequence

from clue_client.ui.screen.widgets.spans import Line, Span, cut, wrap
from clue_protocol.cards import KIND_OF, SUSPECTS, Card, full_name, label
from clue_protocol.phrases import Translate, msg_in

_WIDEST = 21
_KINDS = {
    "suspect": msg_in("kind of card", "suspect"),
    "weapon": msg_in("kind of card", "weapon"),
    "room": msg_in("kind of card", "room"),
}


def card_rows(
    translate: Translate, cards: Sequence[Card | None], columns: int, height: int
) -> list[Line]:
    """Returns the rows that picture these cards, where None is a card face down.

    A card of five rows or more has its kind in the corner.
    """
    size = max(3, min(_WIDEST, (columns + 1) // len(cards) - 1))
    faces = [
        _back(size, height) if card is None else _face(translate, card, size, height)
        for card in cards
    ]
    return [_with_gaps(row) for row in zip(*faces, strict=True)]


def _with_gaps(spans: Sequence[Span]) -> Line:
    return tuple(part for span in spans for part in (("", " "), span))[1:]


def _face(translate: Translate, card: Card, size: int, height: int) -> list[Span]:
    full = translate(full_name(card))
    name = full if len(full) <= size - 2 else translate(label(card))
    words = ["".join(text for _, text in row).strip() for row in wrap((("", name),), size)]
    rows = [""] * ((height - len(words)) // 2) + [f"{word:^{size}}" for word in words]
    if height >= 5:
        rows[0] = f" {translate(_KINDS[KIND_OF[card]])}"
    style = card if card in SUSPECTS else "card"
    return [(style, f"{cut(row, size):<{size}}") for row in [*rows, *[""] * height][:height]]


def _back(size: int, height: int) -> list[Span]:
    return [("back", (" ? " if y == height // 2 else "").center(size, "░")) for y in range(height)]
