"""Reads the lines that say which box is played with: `box`, or its three lists of cards."""

import re
import unicodedata
from difflib import get_close_matches
from functools import partial
from itertools import combinations

from clue_client.detective import Deck
from clue_client.logbook.grammar.lines import LogLine
from clue_protocol.boxes import BOXES, CLASSIC_CARDS, Box, BoxCard, id_for
from clue_protocol.cards import KINDS, Kind
from clue_protocol.errors import Unreadable
from clue_protocol.phrases import joined, msg
from clue_protocol.spelling import TITLES, plain
from clue_protocol.text import harmless, listed, quoted

LISTS = tuple(f"{kind}s" for kind in KINDS)  # the headings of a box of your own

_FEWEST, _MOST = 2, 12  # cards of a kind
_LONGEST_NAME = 40
_OTHER_NAMES = {
    "de": "german, deutsch",
    "fr": "french, francais",
    "es": "spanish, espanol",
    "it": "italian, italiano",
    "nl": "dutch, nederlands",
    "classic": "en, english",
    "master detective": "master, masterdetective",
}
_BOX_BY_NAME = {box: box for box in BOXES} | {
    name: box for box, others in _OTHER_NAMES.items() for name in others.split(", ")
}


def box_name(typed: str) -> str:
    """Returns the key in `BOXES` of the box that was typed."""
    if (name := plain(typed)) in _BOX_BY_NAME:
        return _BOX_BY_NAME[name]
    near = get_close_matches(name[:_LONGEST_NAME], _BOX_BY_NAME, n=1)
    unknown = msg("No box is called {typed}.", typed=quoted(typed))
    offer = msg("Did you mean {box}?", box=_BOX_BY_NAME[near[0]]) if near else ""
    raise Unreadable(joined([unknown, offer, msg("The boxes are {boxes}.", boxes=listed(BOXES))]))


def read_box(found: dict[str, LogLine], default: str) -> Box:
    """Returns the box that the headings name, or `default`, with any cards that they list."""
    lists = {kind: found[f"{kind}s"] for kind in KINDS if f"{kind}s" in found}
    if line := found.get("box"):
        box = BOXES[line.read(box_name)]
    elif lists and (missing := [f'"{kind}s"' for kind in KINDS if kind not in lists]):
        cause = msg(
            'A box of your own needs {headings} too, or a "box" to take them from.',
            headings=listed(missing),
        )
        raise next(iter(lists.values())).refusal(cause)
    else:
        box = BOXES["classic" if lists else default]
    # A card is called what is printed on it, in any language, so its label is made plain text.
    cards = {
        kind: tuple(card._replace(label=str(card.label)) for card in of_kind if kind not in lists)
        for kind, of_kind in box.cards.items()
    }
    for kind, line in lists.items():
        cards[kind] = line.read(partial(_own_cards, kind))
        if twin := _first_twin([card for of_kind in cards.values() for card in of_kind]):
            name = quoted(twin.label)
            raise line.refusal(msg("Two cards are called {name}. Tell them apart.", name=name))
    return box._replace(cards=cards)


def deck_of(box: Box) -> Deck:
    return Deck({kind: {c.id: c.label for c in cards} for kind, cards in box.cards.items()})


def _own_cards(kind: Kind, text: str) -> tuple[BoxCard, ...]:
    typed = re.split(r"[,;|\t]", unicodedata.normalize("NFC", text).removesuffix("."))
    names = [name.strip() for name in typed if name.strip()]
    if len(names) > 1:
        names[-1:] = filter(None, re.split(r"(?i)(?:^|\s)and\s", names[-1], maxsplit=1))
    if not _FEWEST <= len(names) <= _MOST:
        raise Unreadable(
            msg(
                "A box has {fewest} to {most} cards of a kind, not {number}. Part them by commas.",
                fewest=_FEWEST,
                most=_MOST,
                number=len(names),
            )
        )
    for name in names:
        signs = re.search("[:/()?!~→]", name) or harmless(name) != name
        if signs or not (name[0].isalnum() and plain(name)) or len(name) > _LONGEST_NAME:
            raise Unreadable(
                msg("A card cannot be called {name}. Choose another name.", name=quoted(name))
            )
    classic = [_classic_card(kind, name) for name in names]
    return tuple(
        card._replace(label=name)
        if card and classic.count(card) == 1
        else BoxCard(id_for(name), name)
        for name, card in zip(names, classic, strict=True)
    )


def _classic_card(kind: Kind, name: str) -> BoxCard | None:
    """Returns the classic card of exactly this name, with or without a title."""
    title, _, surname = plain(name).partition(" ")
    card = id_for(surname if kind == "suspect" and title in TITLES else plain(name))
    return CLASSIC_CARDS[card] if card in KINDS[kind] else None


def _first_twin(cards: list[BoxCard]) -> BoxCard | None:
    """Finds the first card that has another's name or id."""
    for card, other in combinations(cards, 2):
        if card.id == other.id or plain(card.label) == plain(other.label):
            return card
    return None
