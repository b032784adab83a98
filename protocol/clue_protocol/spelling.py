"""Reads cards as people type them: any case, any title, older boxes' names, and prefixes."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import cast

from clue_protocol.boxes import BOXES, Box, BoxCard
from clue_protocol.cards import Card
from clue_protocol.errors import Ambiguous, Unreadable
from clue_protocol.phrases import joined, msg
from clue_protocol.text import listed, quoted

TITLES = (
    "miss", "ms", "mrs", "mr", "dr", "doctor", "prof", "professor", "col", "colonel", "rev",
    "reverend", "mayor", "chef", "solicitor", "madame", "mme", "monsieur", "sergeant", "sgt",
)  # fmt: skip
# Each means something in a sentence, and so is not short for Orchid, Solicitor, Mayor or the like.
PLAIN_WORDS = (
    "or", "nor", "no", "not", "so", "do", "may", "me", "i", "her", "him", "it", "is", "to", "on",
    "of", "one", "all",
)  # fmt: skip
_FILLERS = {"the", "with", "in", "and", "a"}

_Names = dict[str, set[Card]]


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Returns the words alone, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join(
        re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))
    )


class CardNames:
    """Finds the cards of one box by what is typed for them."""

    def __init__(self, box: Box) -> None:
        cards = [card for of_kind in box.cards.values() for card in of_kind]
        self._labels = {cast(Card, card.id): card.label for card in cards}
        self._suspects = {cast(Card, card.id) for card in box.cards["suspect"]}
        suspects = box.cards["suspect"]
        # Where a word fits several of these, the earlier wins.
        self._names = (
            _index((card.label, card) for card in cards),
            _index((name, card) for card in suspects for name in _untitled(card.label)),
            _index((name, card) for card in cards for name in card.other_names),
            _index((n, c) for c in suspects for name in c.other_names for n in _untitled(name)),
        )
        self._titles = {*TITLES, *(w for card in suspects for w in plain(card.label).split()[:-1])}
        self.most_words = 1 + max(len(name.split()) for names in self._names for name in names)
        self._fitting = lru_cache(maxsize=4096)(self._look_up)

    def is_whole(self, text: str) -> bool:
        """Returns whether this is a card's whole name, and not just a prefix."""
        return bool(self._whole(plain(text)))

    def fitting(self, text: str, among: Collection[Card] = ()) -> tuple[Card, ...]:
        """Returns the cards that this may mean. A prefix means one of `among`, if it can."""
        return self._fitting(plain(text), tuple(among))

    def abbreviated(self, text: str) -> tuple[Card, ...]:
        """Finds the cards that this shortens word by word, as "M. Green" does Mr Green."""
        typed = plain(text).split()
        found = {
            card
            for names in self._names
            for name, cards in names.items()
            if len(words := name.split()) == len(typed) and all(map(str.startswith, words, typed))
            for card in cards
        }
        return tuple(card for card in self._labels if card in found)

    def with_initials(self, text: str) -> tuple[Card, ...]:
        """Finds the cards for "M. Green" or "L. Pipe": a short form, a stop, and a whole word."""
        start, stop, last = text.rpartition(".")
        if not stop or self.is_whole(start):
            return ()
        ending = f" {plain(last)}"
        named = (cards for names in self._names for n, cards in names.items() if n.endswith(ending))
        ends_so = set[Card]().union(*named)
        return tuple(card for card in self.abbreviated(text) if card in ends_so)

    def may_be_title(self, text: str) -> bool:
        """Tells whether this could stand before a surname, as a title, its start or an initial."""
        typed = plain(text)
        return len(typed) == 1 or any(title.startswith(typed) for title in self._titles)

    def one(self, text: str, among: Collection[Card] = ()) -> Card:
        """Returns the one card that this means. Raises `Unreadable` if none or several fit."""
        fitting = self.fitting(text, among)
        if len(fitting) != 1:
            raise self.refusal(text, fitting)
        return fitting[0]

    def refusal(self, text: str, fitting: Collection[Card] = ()) -> Unreadable:
        """Returns the error for text that fits several cards or none, with the nearest name."""
        typed = quoted(text.strip())
        if fitting:
            return Ambiguous(
                msg("{typed} could be {cards}.", typed=typed, cards=self._either(fitting))
            )
        if is_in_any_box(text):
            return Unreadable(msg("No card is called {typed} in this box.", typed=typed))
        near = self.nearest(text)
        offer = msg("Did you mean {cards}?", cards=self._either(near)) if near else ""
        return Unreadable(joined([msg("No card is called {typed}.", typed=typed), offer]))

    def nearest(self, text: str) -> set[Card]:
        """Finds the cards whose name this may be a misspelling of."""
        names = {name: cards for names in reversed(self._names) for name, cards in names.items()}
        near = get_close_matches(plain(text)[:40], names, n=1, cutoff=0.75)
        return names[near[0]] if near else set()

    def _either(self, cards: Collection[Card]) -> str:
        return listed((name for card, name in self._labels.items() if card in cards), "or")

    def _look_up(self, typed: str, among: tuple[Card, ...]) -> tuple[Card, ...]:
        found = self._whole(typed) or self._begun(typed, among) or self._begun(typed, self._labels)
        title, _, surname = typed.partition(" ")
        if not found and title in TITLES:
            found = self._begun(surname, self._suspects)
        return tuple(card for card in self._labels if card in found)

    def _whole(self, typed: str) -> set[Card]:
        """Finds the cards with this name, under any title: Miss White is White."""
        title, _, surname = typed.partition(" ")
        for names in self._names:
            if typed in names:
                return names[typed]
            if title in TITLES and (suspects := names.get(surname, set()) & self._suspects):
                return suspects
        return set()

    def _begun(self, typed: str, among: Collection[Card]) -> set[Card]:
        if not typed or typed in PLAIN_WORDS:
            return set()
        for names in self._names:
            begun = (cards for name, cards in names.items() if name.startswith(typed))
            if found := {card for cards in begun for card in cards if card in among}:
                # A whole name in another box is a prefix only for that same card: "Spa" never
                # means the Spanner, but "Hal", which is Dutch, does mean the Hall.
                return found & _names_in_any_box().get(typed, found)
        return set()


def is_in_any_box(text: str) -> bool:
    """Returns whether this is the whole name of a card, in some edition or language."""
    return plain(text) in _names_in_any_box()


def _index(named: Iterable[tuple[str, BoxCard]]) -> _Names:
    names: _Names = {}
    for name, card in named:
        names.setdefault(plain(name), set()).add(cast(Card, card.id))
    return names


def _untitled(name: str) -> list[str]:
    """Returns the endings of a name: "von gatow" and "gatow" for "Oberst von Gatow"."""
    words = plain(name).split()
    return [" ".join(words[start:]) for start in range(1, len(words))]


@cache
def _names_in_any_box() -> _Names:
    return _index(
        (name, card)
        for box in BOXES.values()
        for kind, cards in box.cards.items()
        for card in cards
        for whole in (card.label, *card.other_names)
        for name in (whole, *(whole.split()[-1:] if kind == "suspect" else ()))
    )


@cache
def _classic() -> CardNames:
    return CardNames(BOXES["classic"])


def read_card(text: str, among: Collection[Card] = ()) -> Card:
    """Returns the classic card meant. `among` settles a prefix, as "k" where a room must be."""
    return _classic().one(re.sub(r"(?i)\bthe\s+", "", text), among)


def read_cards(text: str) -> list[Card]:
    """Returns each card in "Col. Mustard with the lead pipe in the hall", in the order typed."""
    cards = []
    for part in re.split(r"[,;/]", text):
        words = [word for word in re.findall(r"[^\W_]+", part) if plain(word) not in _FILLERS]
        while words:
            length = 2 if _classic().fitting(" ".join(words[:2])) else 1
            cards.append(read_card(" ".join(words[:length])))
            del words[:length]
    return cards
