"""Matches the parts of one line: phrases, players and cards, with only punctuation between.

Each method takes a place in the line, and gives the place after what it found. Where nothing is
found it notes why, and the cause that lies furthest along is the one that a refusal names. A
fraction added to a place breaks the tie between several causes there.
"""

import re
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from clue_client.logbook.grammar import phrases
from clue_client.logbook.grammar.lines import ARROW
from clue_client.logbook.grammar.players import character_named
from clue_client.logbook.grammar.readings import TableSetup
from clue_protocol.cards import KINDS, Card
from clue_protocol.errors import Ambiguous, Unreadable
from clue_protocol.phrases import joined, msg
from clue_protocol.spelling import PLAIN_WORDS, TITLES, is_in_any_box, plain
from clue_protocol.text import listed, quoted

# A sign of doubt or denial changes what a line means, and so is never passed over.
_GAP = re.compile(r"(?:(?!!\w)[^\w?¿~≠¬✗✘×✖❌❓❔]|_)*")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_TOKEN = re.compile(rf"{_WORD.pattern}|\S")
_NEXT_WORD = re.compile(rf"[^\w,;:/|(){ARROW}?!~\t]*_?{_WORD.pattern}")
_PARTING = re.compile(rf"[,;.:&+|/()\t–—{ARROW}]|\s-")
_QUESTION_MARK = re.compile(r" ?\?")
_END_OF_NAME = re.compile(f"[:,;{ARROW}]|$")

_ONE_OF_EACH = msg("Name one suspect, one weapon and one room.")
_MISSING = {
    "suspect": msg("The suspect is missing."),
    "weapon": msg("The weapon is missing."),
    "room": msg("The room is missing."),
}


class NamedCard(NamedTuple):
    """A card, the words that were typed for it, and the place after them."""

    card: Card
    typed: str
    end: int


class CardList(NamedTuple):
    """Cards named one after another. `joins` has "or", "and", "/" or "" between each two."""

    cards: tuple[Card, ...]
    joins: tuple[str, ...]
    end: int


class Scanner:
    """One line of a log, and the best cause found so far for refusing it."""

    def __init__(self, text: str, setup: TableSetup, skips_filler: bool = False) -> None:
        self.text, self.setup, self._skips_filler = text, setup, skips_filler
        self._furthest = -1.0
        self.cause: Callable[[], Unreadable] = lambda: Unreadable(msg("This cannot be read."))

    def fail(self, at: float, cause: str | Callable[[], Unreadable]) -> None:
        """Records a cause for refusing the line, unless an earlier one lies further along."""
        if at > self._furthest:
            self._furthest = at
            self.cause = (lambda: Unreadable(cause)) if isinstance(cause, str) else cause

    def reject(self, cause: str) -> None:
        """Records why a line cannot be so, though its every word was read."""
        self.fail(len(self.text) + 1, cause)

    @property
    def is_read(self) -> bool:
        """Tells whether every word was read, so that the line's form is not what is wrong."""
        return self._furthest > len(self.text)

    def skip(self, at: int) -> int:
        """Returns the place after any spaces and punctuation."""
        gap = _GAP.match(self.text, at)
        return gap.end() if gap else at

    def gap(self, at: int) -> str:
        return self.text[at : self.skip(at)]

    def is_parted(self, at: int) -> bool:
        """Tells whether punctuation that separates two clauses, such as a comma, comes next."""
        return bool(_PARTING.search(self.gap(at)))

    def is_end(self, at: int) -> bool:
        return self.skip(at) == len(self.text)

    def ends(self, at: int) -> bool:
        """Tells whether the line ends here, and records a cause for refusing it if not."""
        if self.is_end(at):
            return True
        if self.text[self.skip(at)] in "?¿❓❔~":
            cause = msg("A log holds only what is certain. Take out the doubt, or put # before it.")
            self.fail(self.skip(at) + 0.5, cause)
        self.fail_as_remark(at, self.skip(at) - 0.5)
        return False

    def fail_as_remark(self, at: int, rank: float) -> None:
        """Blames all that follows `at`, unless another cause lies further along than `rank`."""
        rest = self.text[self.skip(at) :]
        self.fail(
            rank, msg("{typed} cannot be read here. Put # before a remark.", typed=quoted(rest))
        )

    def fail_as_unknown(self, at: int) -> None:
        """Blames the next word without calling it a card or a player, unless it is like a card."""
        if word := _WORD.match(self.text, self.skip(at)):
            self.fail(word.start() + 0.1, partial(self._unknown_word, word))

    def _unknown_word(self, word: re.Match[str]) -> Unreadable:
        names, typed = self.setup.card_names, self._unknown_name(word.start())
        if not names.fitting(typed) and (is_in_any_box(typed) or names.nearest(typed)):
            return names.refusal(typed)
        return Unreadable(msg("The word {typed} is not understood here.", typed=quoted(typed)))

    def phrase(self, phrase: re.Pattern[str], at: int) -> int | None:
        found = phrase.match(self.text, self.skip(at))
        return found.end() if found else None

    def maybe(self, phrase: re.Pattern[str], at: int) -> int:
        """Returns the place after the phrase or, if it does not come next, the same place."""
        return self.phrase(phrase, at) or at

    def any_number(self, phrase: re.Pattern[str], at: int) -> int:
        while end := self.phrase(phrase, at):
            at = end
        return at

    def filler(self, at: int, *fillers: re.Pattern[str]) -> int:
        """Passes over words that match `fillers`, if this scanner skips them, but never a name."""
        while self._skips_filler and ARROW not in self.gap(at) and not self.named_player(at):
            end = max(self.phrase(filler, at) or 0 for filler in fillers)
            if not end or self._may_be_player(at, end):
                break
            at = end
        return at

    def named_player(self, at: int) -> tuple[int, int] | None:
        """Finds the seat whose whole name comes next, which may open with a sign or be an emoji."""
        for start in range(at, self.skip(at) + 1):
            if not self.text[start : start + 1].isspace():
                for end in self._name_ends(start):
                    if (seat := self.setup.players.named(self.text[start:end])) is not None:
                        return seat, end
        return None

    def players(self, at: int) -> Iterator[tuple[int, int]]:
        """Yields each seat that may be meant next: by name, by its start, or by its character."""
        players, start = self.setup.players, self.skip(at)
        if whole := self.named_player(at):
            yield whole
        for end in self._name_ends(start):
            typed = self.text[start:end]
            if whole and end <= whole[1]:
                return
            is_word = plain(typed) in PLAIN_WORDS or phrases.NOBODY.fullmatch(typed)
            if is_word or not typed[-1].isalnum():
                continue
            if len(typed) == 1 and self.text.startswith(".", end) and self.named_player(end):
                self.fail(end, msg("Name a player as the players line does, with no initial."))
                continue
            seats = players.fitting(typed)
            if len(seats) > 1:
                self.fail(end, partial(players.refusal, typed))
            elif seats:
                yield seats[0], end
                if character_named(typed):
                    return
        if not whole and (word := _WORD.match(self.text, start)):
            if plain(word[0]) in PLAIN_WORDS:
                self.fail_as_remark(at, start)
            self.fail(start, lambda: players.refusal(word[0]))

    def cards(
        self, at: int, among: Collection[Card] = ()
    ) -> Iterator[tuple[tuple[Card, ...], str, int]]:
        """Yields the cards that the next words may name, with those words, the most words first."""
        names, start = self.setup.card_names, self.skip(at)
        ends = self._word_ends(start)
        while not any(names.is_whole(self.text[start:end]) for end in ends):
            if not (after := self.phrase(phrases.BEFORE_CARD, start)):
                break
            start = self.skip(after)
            ends = self._word_ends(start)
        found = False
        for end in reversed(ends):
            typed = self.text[start:end]
            if not names.is_whole(typed) and (fitting := names.with_initials(typed)):
                yield tuple(card for card in fitting if card in among) or fitting, typed, end
                return
            if fitting := names.fitting(typed, among):
                found = True
                yield fitting, typed, end
                if names.is_whole(typed):
                    return
        if ends and not found:
            self.fail(start, lambda: names.refusal(self._unknown_name(start)))

    def card(self, at: int, among: Collection[Card] = ()) -> NamedCard | None:
        """Finds the one card that the most words name."""
        for fitting, typed, end in self.cards(at, among):
            if len(fitting) == 1:
                return NamedCard(fitting[0], typed, end)
            self.fail(end, partial(self.setup.card_names.refusal, typed, fitting))
            break
        return None

    def card_list(self, at: int) -> CardList | None:
        """Reads cards named one after another, unless it is in doubt how many there are."""
        cards: list[NamedCard] = []
        joins: list[str] = []
        while not (cards and ARROW in self.gap(at)):
            after_or = self.phrase(phrases.OR, at) if cards else None
            if not (found := self.card(after_or or at)):
                break
            if words := self._one_card_or_two(cards[-1] if cards else None, found):
                doubt = msg(
                    "{typed} could be one card or two. Write each name in full, with a comma "
                    "between two cards.",
                    typed=quoted(words),
                )
                self.fail(len(self.text) + 1, partial(Ambiguous, doubt))
                return None
            if cards:
                between = self.text[at : found.end]
                is_and = re.search(r"(?i)\band\b|[&+]", between)
                joins.append(
                    "or" if after_or else "/" if "/" in between else "and" if is_and else ""
                )
            cards.append(found)
            at = found.end
        if not cards:
            self.fail(self.skip(at), msg("Name the card."))
            return None
        end = self.filler(self.maybe(phrases.CARD, at), phrases.FILLER_AFTER_CARDS)
        return CardList(tuple(named.card for named in cards), tuple(joins), end)

    def triples(
        self, at: int, taken: tuple[Card, ...] = ()
    ) -> Iterator[tuple[tuple[Card, ...], int]]:
        """Reads a suspect, a weapon and a room in any order, and yields them in that one."""
        deck = self.setup.deck
        kinds = {deck.kind_of[card]: card for card in taken}
        if len(taken) == len(KINDS):
            end = self.maybe(phrases.DID_IT, at)
            if question := _QUESTION_MARK.match(self.text, end):  # three cards are a question
                end = question.end()
            elif self.is_parted(after := self.filler(end, phrases.FILLER_AFTER_CARDS)):
                end = after
            yield tuple(kinds[kind] for kind in KINDS), end
            return
        if self.is_end(at) or (taken and ARROW in self.gap(at)):
            missing = next(kind for kind in KINDS if kind not in kinds)
            self.fail(self.skip(at), joined([_MISSING[missing], _ONE_OF_EACH]))
            return
        for fitting, _, end in self.cards(at):
            for card in fitting:
                if other := kinds.get(deck.kind_of[card]):
                    both = listed(map(deck.label, (other, card)))
                    alike = msg("{cards} are of one kind.", cards=both)
                    self.fail(end, joined([alike, _ONE_OF_EACH]))
                else:
                    yield from self.triples(end, (*taken, card))

    def _one_card_or_two(self, before: NamedCard | None, named: NamedCard) -> str | None:
        """Returns the words, ending with `named`, that could name either one card or two."""
        names, kind_of = self.setup.card_names, self.setup.deck.kind_of
        # In "rev plum", the title is not Plum's own, and so may be short for the Revolver.
        first_word, _, rest = named.typed.partition(" ")
        if rest and first_word.isalpha() and named.card not in names.abbreviated(named.typed):
            is_title = plain(first_word) in TITLES
            if is_title and any(kind_of[card] != "suspect" for card in names.fitting(first_word)):
                return named.typed
        if before is None or names.is_whole(before.typed):
            return None
        gap = self.text[before.end : named.end - len(named.typed)]
        if gap.strip(" ") not in ("", "."):
            return None
        both = f"{before.typed}{gap}{named.typed}"
        is_titled = kind_of[named.card] == "suspect" and (
            "." in gap or names.may_be_title(before.typed)
        )
        return both if is_titled or names.abbreviated(both) else None

    def _may_be_player(self, at: int, end: int) -> bool:
        """Tells whether a filler may be a name, as "an" may be Ann in "Bob shows, an shows"."""
        typed = self.text[self.skip(at) : end]
        return self.is_parted(at) and bool(self.setup.players.fitting(typed))

    def _name_ends(self, start: int) -> list[int]:
        """Lists where a player's name may end, the furthest first."""
        stop = _END_OF_NAME.search(self.text, start)
        limit = min(stop.start() if stop else start, start + self.setup.players.longest)
        ends = (token.end() for token in _TOKEN.finditer(self.text, start))
        return [*takewhile(lambda end: end <= limit, ends)][::-1]

    def _word_ends(self, start: int) -> list[int]:
        """Lists where a card's name may end, the nearest first."""
        ends: list[int] = []
        word = _WORD.match(self.text, start)
        while word and len(ends) < self.setup.card_names.most_words:
            ends.append(word.end())
            word = _NEXT_WORD.match(self.text, word.end())
        return ends

    def _unknown_name(self, start: int) -> str:
        """Returns the word to quote as no card, or two if the second is a word like "room"."""
        ends = self._word_ends(start)
        second = self.text[ends[0] : ends[1]] if ends[1:] else ""
        end = ends[1] if plain(second) in ("room", "house", "pipe") else ends[0]
        return self.text[start:end]
