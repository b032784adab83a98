"""Finds a picture for a card of any box."""

from clue_client.detective import Deck
from clue_client.ui.web.art_sheet import Monogram, Picture
from clue_protocol.cards import CARDS, Card

_LOOK_ALIKE = {"knife": "dagger", "pistol": "revolver", "scarlet": "scarlett"}
_GOLDEN_ANGLE = 137  # degrees of hue, which keep any number of neighbours apart


def picture_of(deck: Deck, card: Card) -> Picture:
    """Returns the classic card's drawing, or else the card's first letters on a colour."""
    if card in CARDS:
        return card
    if card in _LOOK_ALIKE:
        return _LOOK_ALIKE[card]
    *titles, last = words = deck.label(card).split()
    if deck.kind_of[card] == "suspect" or not titles:
        letters = last[:2]
    else:
        letters = "".join(word[0] for word in words[:2])
    return Monogram(letters, deck.number[card] * _GOLDEN_ANGLE % 360)
