"""Walks from what a seat has seen to the envelope, in steps short enough to follow on the sheet.

Each mark keeps the simplest proof that a person's rules give it. The steps are the proofs of the
envelope's cards, read from the facts upward. Where those rules stall, a card is tried in the
envelope, and no deal fits.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from clue_client.detective.evidence import fewest, single_facts
from clue_client.detective.exact import deduce
from clue_client.detective.knowledge import Fact, Holder, Knowledge
from clue_client.detective.search import fits
from clue_client.detective.wording import (
    as_sentence,
    card_name,
    describe_facts,
    holding,
    place_of,
    suggestions,
)
from clue_protocol.cards import CARDS, KINDS, Card
from clue_protocol.phrases import msg, msg_in, plural
from clue_protocol.text import listed

_Cell = tuple[Card, Holder]

_SEEN_HELD = ("has", "showed", "revealed")
_MOST_ANSWERS_COUNTED = 3  # against the places left in one hand
_OTHERS_RULED_OUT = {
    "suspect": msg("Every other suspect is ruled out"),
    "weapon": msg("Every other weapon is ruled out"),
    "room": msg("Every other room is ruled out"),
}
_ONLY_ONE = {
    "suspect": msg("The envelope has only one suspect"),
    "weapon": msg("The envelope has only one weapon"),
    "room": msg("The envelope has only one room"),
}


class Step(NamedTuple):
    """One sentence of a deduction, with the cells that it settles and those that it rests on."""

    text: str
    cells: tuple[_Cell, ...] = ()
    grounds: tuple[_Cell, ...] = ()
    numbers: tuple[int, ...] = ()  # of the suggestions that it speaks of


@dataclass(eq=False)
class _Mark:
    """A tick or a cross that was seen (`fact`), argued (`because`), or is too plain for words."""

    cell: _Cell
    holds: bool
    premises: Sequence["_Mark"] = ()
    because: str = ""
    fact: Fact | None = None
    answers: Sequence[Fact] = ()  # the cards shown unseen that the argument uses
    effort: int = field(init=False)

    def __post_init__(self) -> None:
        own = 3 if self.because else 1 if self.fact else 0
        self.effort = own + sum(premise.effort for premise in self.premises)


def deduction_steps(knowledge: Knowledge) -> list[Step]:
    """Proves each card that is certain to be in the envelope, the easiest first."""
    sheet = deduce(knowledge)
    certain = [card for card in CARDS if sheet.deals and sheet.holds(card, "envelope")]
    prover = _Prover(knowledge)
    proofs = sorted(map(prover.prove_in_envelope, certain), key=lambda mark: mark.effort)
    told: set[_Mark] = set()
    return [step for proof in proofs for step in _tell(knowledge, [proof], told)]


def steps_by_rules(knowledge: Knowledge) -> list[Step]:
    """Proves the whole envelope by a person's rules alone. Returns no steps if those stall."""
    prover = _Prover(knowledge)
    marks = (prover.mark_in((card, "envelope")) for card in CARDS)
    proofs = sorted((mark for mark in marks if mark and mark.holds), key=lambda mark: mark.effort)
    if len(proofs) < len(KINDS):
        return []
    told: set[_Mark] = set()
    return [step for proof in proofs for step in _tell(knowledge, [proof], told)]


def steps_to(knowledge: Knowledge, card: Card, holder: Holder) -> list[Step]:
    """Proves one certain cell. Returns no steps if that would take more than a person's rules."""
    prover = _Prover(knowledge)
    if holder == "envelope" and deduce(knowledge).holds(card, holder):
        prover.prove_in_envelope(card)
    mark = prover.mark_in((card, holder))
    return [*_tell(knowledge, [mark], set())] if mark else []


class _Prover:
    """Marks a sheet by the rules that a person would use, and keeps the reason for each mark."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, self._holders = knowledge, knowledge.holders
        self._facts = single_facts(knowledge.facts)
        self._sizes = dict(zip(self._holders, knowledge.sizes[0], strict=False))
        self._answers = [fact for fact in self._facts if fact.verb == "answered"]
        self._marks: dict[_Cell, _Mark] = {}
        self._add(self._seen())

    def mark_in(self, cell: _Cell) -> _Mark | None:
        return self._marks.get(cell)

    def prove_in_envelope(self, card: Card) -> _Mark:
        rivals = next(cards for cards in KINDS.values() if card in cards)
        for rival in rivals:
            settled = {(card, "envelope"), (rival, "envelope")} & self._marks.keys()
            if rival != card and not settled:
                self._add([self._by_trial(rival)])
        return self._marks[card, "envelope"]

    def _add(self, marks: Iterable[_Mark]) -> None:
        """Adds these marks, and all that follows from them."""
        while self._keep_simpler(marks):
            marks = [*self._by_rows(), *self._by_answers(), *self._by_hands(), *self._by_kinds()]

    def _keep_simpler(self, marks: Iterable[_Mark]) -> bool:
        changed = False
        for mark in marks:
            known = self._marks.get(mark.cell)
            if known is None or mark.effort < known.effort:
                self._marks[mark.cell], changed = mark, True
        return changed

    def _marked(self, cells: Iterable[_Cell], holds: bool) -> list[_Mark]:
        return [mark for cell in cells if (mark := self._marks.get(cell)) and mark.holds is holds]

    def _last_open(self, cells: Sequence[_Cell]) -> tuple[_Cell, list[_Mark]] | None:
        """Returns the one cell of these that is not crossed out, with the crosses, or None."""
        crosses = self._marked(cells, False)
        left = {*cells} - {cross.cell for cross in crosses}
        return (left.pop(), crosses) if len(left) == 1 else None

    def _seen(self) -> Iterator[_Mark]:
        for fact in self._facts:
            card = fact.cards[0]
            if fact.verb in (*_SEEN_HELD, "lacks", "passed"):
                yield _Mark((card, fact.holder), fact.verb in _SEEN_HELD, fact=fact)
            elif fact.verb == "unclaimed":
                for seat in range(len(self._knowledge.names)):
                    yield _Mark((card, seat), False, fact=fact)

    def _by_rows(self) -> Iterator[_Mark]:
        for tick in self._marked(self._marks, True):
            card, holder = tick.cell
            yield from (_Mark((card, h), False, [tick]) for h in self._holders if h != holder)
        for card in CARDS:
            if found := self._last_open([(card, holder) for holder in self._holders]):
                cell, crosses = found
                name = card_name(self._knowledge, card)
                if cell[1] == "envelope":
                    yield _Mark(cell, True, crosses, msg("No player can hold {card}", card=name))
                else:
                    yield _Mark(cell, True, crosses, msg("Nobody else can hold {card}", card=name))

    def _by_answers(self) -> Iterator[_Mark]:
        for answer in self._answers:
            if found := self._last_open([(card, answer.holder) for card in answer.cards]):
                cell, crosses = found
                others = listed((card_name(self._knowledge, it.cell[0]) for it in crosses), "nor")
                shown = msg(
                    "The card shown for {asked} was not {cards}",
                    asked=suggestions([answer.number]),
                    cards=others,
                )
                yield _Mark(cell, True, crosses, shown, answers=[answer])

    def _by_hands(self) -> Iterator[_Mark]:
        for holder, size in self._sizes.items():
            column = [(card, holder) for card in CARDS]
            ticks, crosses = self._marked(column, True), self._marked(column, False)
            place = place_of(self._knowledge, holder)
            if holder == "rooms" and self._knowledge.face_down is None:
                place = msg_in("where a card is", "in the rooms")
            if len(column) - len(crosses) == size:
                because = plural(
                    "Only {count} card can be {place}",
                    "Only {count} cards can be {place}",
                    size,
                    place=place,
                )
                left = [cell for cell in column if cell not in self._marks]
                yield from (_Mark(cell, True, crosses, because) for cell in left)
            if (answers := self._filling(holder, size - len(ticks))) is None:
                continue
            because = _accounted_for(size, place, answers)
            shown = tuple((card, holder) for answer in answers for card in answer.cards)
            for cell in column:
                if cell not in shown and not self._marked([cell], True):
                    yield _Mark(cell, False, ticks, because, answers=answers)

    def _filling(self, holder: Holder, places: int) -> Sequence[Fact] | None:
        """Finds answers with no card in common, one for each place that is left in this hand."""
        if not 0 <= places <= _MOST_ANSWERS_COUNTED:
            return None
        open_cards = {
            answer: [card for card in answer.cards if (card, holder) not in self._marks]
            for answer in self._answers
            if answer.holder == holder
            and not self._marked([(card, holder) for card in answer.cards], True)
        }
        for answers in combinations(open_cards, places):
            cards = [card for answer in answers for card in open_cards[answer]]
            if len(cards) == len({*cards}):
                return answers
        return None

    def _by_kinds(self) -> Iterator[_Mark]:
        for kind, cards in KINDS.items():
            column: list[_Cell] = [(card, "envelope") for card in cards]
            if found := self._last_open(column):
                yield _Mark(found[0], True, found[1], _OTHERS_RULED_OUT[kind])
            for tick in self._marked(column, True):
                because = _ONLY_ONE[kind]
                yield from (_Mark(c, False, [tick], because) for c in column if c != tick.cell)

    def _by_trial(self, card: Card) -> _Mark:
        """Rules the card out of the envelope, by as few unseen answers as will do."""
        unseen = [fact for fact in self._facts if fact.verb in ("answered", "accused")]
        given = [*({*self._facts} - {*unseen}), Fact("has", "envelope", (card,))]
        needed = fewest(
            [unseen, unseen[::-1]], lambda some: not fits(self._knowledge.only(given + some))
        )
        answers = [fact for fact in needed if fact.verb == "answered"]
        limits = [msg("the size of each hand")]
        if answers:
            limits.append(msg("what was shown for {asked}", asked=suggestions(_numbers(answers))))
        if len(answers) < len(needed):
            limits.append(msg("a wrong accusation"))
        because = msg(
            "With {card} in the envelope, no deal fits {limits}",
            card=card_name(self._knowledge, card),
            limits=listed(limits),
        )
        return _Mark((card, "envelope"), False, (), because, answers=answers)


def _accounted_for(size: int, place: str, answers: Sequence[Fact]) -> str:
    """Says that a hand is full, with the cards shown unseen in `answers` if there are any."""
    if not answers:
        return plural(
            "The {count} card {place} is accounted for",
            "All {count} cards {place} are accounted for",
            size,
            place=place,
        )
    return plural(
        "The {count} card {place} is accounted for, counting what was shown for {asked}",
        "All {count} cards {place} are accounted for, counting what was shown for {asked}",
        size,
        place=place,
        asked=suggestions(_numbers(answers)),
    )


def _numbers(facts: Iterable[Fact]) -> tuple[int, ...]:
    return tuple(sorted({fact.number for fact in facts} - {0}))


def _tell(knowledge: Knowledge, marks: Sequence[_Mark], told: set[_Mark]) -> Iterator[Step]:
    """Words the proofs of these marks. What was seen comes just before the step that uses it."""
    marks = [_worth_saying(mark) for mark in marks]
    for mark in marks:
        if mark.fact or mark in told:
            continue
        alike = [m for m in marks if (m.because, m.cell[1]) == (mark.because, mark.cell[1])]
        told.update(alike)
        yield from _tell(knowledge, mark.premises, told)
        cards = [one.cell[0] for one in alike]
        follows = holding(knowledge, mark.cell[1], cards, mark.holds)
        grounds = [premise.cell for premise in mark.premises]
        grounds += [(card, answer.holder) for answer in mark.answers for card in answer.cards]
        cells, numbers = tuple(one.cell for one in alike), _numbers(mark.answers)
        yield Step(
            msg("{reason}, so {conclusion}.", reason=mark.because, conclusion=follows),
            cells,
            tuple(grounds),
            numbers,
        )
    seen = [mark for mark in marks if mark.fact and mark not in told]
    told.update(seen)
    yield from _sightings(knowledge, seen)


def _worth_saying(mark: _Mark) -> _Mark:
    """Returns the mark or, for a cross that only follows from the tick in its row, that tick."""
    return mark if mark.fact or mark.because else mark.premises[0]


def _sightings(knowledge: Knowledge, seen: Sequence[_Mark]) -> Iterator[Step]:
    """Words what was seen: a step for each holder or, if it is all of one card, for that card."""
    groups: dict[object, list[_Mark]] = {}
    one_card = len({mark.cell[0] for mark in seen}) == 1
    for mark in seen:
        assert mark.fact
        key = (mark.fact.verb, mark.fact.number if one_card else mark.fact.holder)
        groups.setdefault(key, []).append(mark)
    for group in groups.values():
        facts = dict.fromkeys(mark.fact for mark in group if mark.fact)
        text = as_sentence(knowledge, describe_facts(knowledge, facts))
        yield Step(text, tuple(mark.cell for mark in group), (), _numbers(facts))
