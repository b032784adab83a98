"""Cards as people type them: any case, the names on older boxes, and prefixes."""

import re
from collections.abc import Collection

from clue_protocol.cards import CARDS, Card, full_name, in_order, label
from clue_protocol.errors import Ambiguous, Unreadable
from clue_protocol.text import listed, quoted

_OTHER_NAMES: dict[Card, str] = {
    "scarlett": "scarlet, miss scarlet, ms scarlet, ms scarlett",
    "mustard": "col mustard",
    "peacock": "mrs peacock, ms peacock",
    "plum": "prof plum",
    "green": "mr green, rev green, reverend green",
    "white": "mrs white, ms white, dr orchid, doctor orchid, orchid",
    "candlestick": "candle, candle stick",
    "dagger": "knife",
    "lead_pipe": "pipe, lead piping, leadpipe",
    "revolver": "pistol, gun",
    "wrench": "spanner",
    "ballroom": "ball room",
    "billiard_room": "billiards, billiards room, billiardroom",
    "dining_room": "dining, diningroom",
}
_FILLERS = {"the", "with", "in", "and", "a"}
_LONGEST_NAME = 2  # words

_NAMES: dict[str, Card] = {label(card).lower(): card for card in CARDS}
_ALIASES: dict[str, Card] = {
    **{full_name(card).lower(): card for card in CARDS},
    **{name: card for card, names in _OTHER_NAMES.items() for name in names.split(", ")},
}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _fitting(typed: str, among: Collection[Card]) -> tuple[Card, ...]:
    """An exact name wins, then prefixes of today's names, and only then of the others."""
    exact = _NAMES.get(typed) or _ALIASES.get(typed)
    if exact:
        return (exact,)
    for wanted in (among, CARDS):
        for names in (_NAMES, _ALIASES):
            found = {c for name, c in names.items() if name.startswith(typed) and c in wanted}
            if found:
                return in_order(found)
    return ()


def read_card(text: str, among: Collection[Card] = CARDS) -> Card:
    """The one card meant. `among` settles a prefix, as "k" where only a room makes sense."""
    typed = " ".join(word for word in _words(text) if word != "the")
    fitting = _fitting(typed, among) if typed else ()
    if not fitting:
        raise Unreadable(f"No card is called {quoted(text.strip())}.")
    if len(fitting) > 1:
        raise Ambiguous(f"{quoted(text.strip())} could be {listed(map(label, fitting), 'or')}.")
    return fitting[0]


def read_cards(text: str, among: Collection[Card] = CARDS) -> list[Card]:
    """Every card in "Col. Mustard with the lead pipe in the hall", in the order typed."""
    cards = []
    for part in re.split(r"[,;/]", text):
        words = [word for word in _words(part) if word not in _FILLERS]
        at = 0
        while at < len(words):
            name = words[at : at + _LONGEST_NAME]
            if not _fitting(" ".join(name), among):
                name = name[:1]
            cards.append(read_card(" ".join(name), among))
            at += len(name)
    return cards
