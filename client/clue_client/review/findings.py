"""What one seat can learn from a finished game, in sentences."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clue_client.detective import (
    Hint,
    Sheet,
    Step,
    best_suggestions,
    deduce,
    deduction_steps,
    rate_suggestion,
)
from clue_client.review.hindsight import counts_at, rooms_on_offer, turn_ends, view_at
from clue_client.text.names import knowledge_of, seat_names
from clue_client.text.story import card_list, crime, everyone_passed, shown_card
from clue_protocol.cards import KINDS, ROOMS, label, the
from clue_protocol.text import counted, listed
from clue_protocol.view import View
from clue_protocol.wire import events as e

_AS_GOOD = 0.1  # bits: the hints' estimate cannot tell suggestions this close apart


class Finding(NamedTuple):
    """One point of the review, and the turn that it is about."""

    name: str  # "could_know", "best", "wasted" or "winner"
    title: str
    lines: Sequence[str]
    turn: int


class SeatStudy(NamedTuple):
    """A seat's findings, and its deduction as it stood after the game's first `moment` events."""

    findings: list[Finding]
    moment: int
    steps: list[Step]


class _Asked(NamedTuple):
    """A suggestion that was made, beside the best that was on offer."""

    turn: int
    made: Hint
    best: Hint
    before: int  # answers left
    after: int

    @property
    def missed(self) -> float:
        return self.best.bits - self.made.bits


def could_know(answers: Sequence[int]) -> int | None:
    """Returns the first turn after which only one answer was left, if there was one."""
    return answers.index(1) if 1 in answers else None


def study(events: list[e.Event], answers: Sequence[Sequence[int]], seat: int) -> SeatStudy:
    """Returns a seat's findings, spoken to "you". `answers` has each seat's count by turn."""
    known = could_know(answers[seat])
    moment = len(events) - 1 if known is None else _moment_of_knowing(events, seat, known)
    knowledge = knowledge_of(view_at(events, seat, moment))
    findings = [
        _knowing(events, answers[seat], seat),
        *_suggestions(events, answers[seat], seat),
        *_giveaway(events, answers, seat),
    ]
    last = _last_step(deduce(knowledge), answers[seat][-1])
    return SeatStudy(findings, moment, [*deduction_steps(knowledge), last])


def _moment_of_knowing(events: list[e.Event], seat: int, turn: int) -> int:
    ends = [0, *turn_ends(events)]
    moments = [*range(ends[turn] + 1, ends[turn + 1] + 1)]
    return next(count.events for count in counts_at(events, seat, moments) if count.answers == 1)


def _last_step(sheet: Sheet, answers: int) -> Step:
    if solution := sheet.solution:
        text = f"That leaves one answer: {crime(solution)}."
        return Step(text, tuple((card, "envelope") for card in solution))
    kinds = {kind: cards for kind in KINDS if len(cards := sheet.candidates(kind)) > 1}
    doubts = "; ".join(
        f"the {kind} could be {listed(map(label, cards), 'or')}" for kind, cards in kinds.items()
    )
    text = f"The clues went no further, with {answers} answers left: {doubts}."
    return Step(text, tuple((card, "envelope") for cards in kinds.values() for card in cards))


def _knowing(events: list[e.Event], answers: Sequence[int], seat: int) -> Finding:
    turn, last = could_know(answers), len(answers) - 1
    if turn is None:
        left = f"Your clues took you from {answers[0]} answers to {answers[-1]}."
        return Finding("could_know", "You could not have known yet", [left], last)
    ends = turn_ends(events)
    accused = [
        (bisect_left(ends, at + 1), event.right)
        for at, event in enumerate(events)
        if isinstance(event, e.Accused) and event.seat == seat
    ]
    later = sum(event == e.Turn(seat) for event in events[ends[turn] :])
    match accused:
        case [(when, True)] if when == turn:
            text = "You accused at once."
        case [(when, True)]:
            text = f"You accused on turn {when}, {counted(later, 'turn')} of your own later."
        case [(when, False)] if when < turn:
            text = f"But you were out by then: you accused wrongly on turn {when}."
        case [(when, False)]:
            text = f"The clues were all there when you accused wrongly, on turn {when}."
        case _ if later:
            text = f"You had {counted(later, 'more turn')} after that, and did not accuse."
        case _:
            text = "The game ended before your next turn."
    return Finding("could_know", f"You could have known on turn {turn} of {last}", [text], turn)


def _suggestions(events: list[e.Event], answers: Sequence[int], seat: int) -> Iterator[Finding]:
    """Yields the best suggestion, which did most, and the most wasted, which promised least."""
    asked = [*_rated(events, answers, seat)]
    if not asked:
        return
    best = max(asked, key=lambda one: (one.before / one.after, -one.missed))
    yield Finding("best", _title("best", best), _beside(best), best.turn)
    worst = max((one for one in asked if one is not best), key=lambda one: one.missed, default=None)
    if worst and worst.missed > _AS_GOOD:
        yield Finding("wasted", _title("most wasted", worst), _beside(worst), worst.turn)
    elif worst:
        text = "Each of your other suggestions was as good as any that you had."
        yield Finding("wasted", "No suggestion wasted", [text], best.turn)


def _rated(events: list[e.Event], answers: Sequence[int], seat: int) -> Iterator[_Asked]:
    ends = turn_ends(events)
    offered = rooms_on_offer(events, seat)
    for at, before in counts_at(events, seat, [*offered]):
        suggested, turn = events[at], bisect_left(ends, at + 1)
        assert isinstance(suggested, e.Suggested)
        if before == 1:
            return
        knowledge = knowledge_of(view_at(events, seat, at))
        sheet, rooms = deduce(knowledge), [room for room in ROOMS if room in offered[at]]
        best = best_suggestions(knowledge, rooms, sheet)[0]
        made = rate_suggestion(knowledge, suggested.cards, sheet)
        yield _Asked(turn, made, best, before, answers[turn])


def _title(which: str, asked: _Asked) -> str:
    result = f"from {asked.before} answers to {asked.after}"
    if asked.before == asked.after:
        result = f"still {asked.before} answers"
    return f"Your {which} suggestion, on turn {asked.turn}: {result}"


def _beside(asked: _Asked) -> list[str]:
    def promise(hint: Hint) -> str:
        return f"{card_list(hint.cards)}, likely to clear {1 - 2**-hint.bits:.0%} of the doubt"

    if asked.missed <= _AS_GOOD:
        return [f"You asked {promise(asked.made)}.", "You had nothing better to ask."]
    return [f"You asked {promise(asked.made)}.", f"Best was {promise(asked.best)}."]


def _giveaway(
    events: list[e.Event], answers: Sequence[Sequence[int]], seat: int
) -> Iterator[Finding]:
    """Yields the finding of which clue told the winner the answer."""
    ended = events[-1]
    assert isinstance(ended, e.Ended)
    if (winner := ended.winner) is None:
        return
    names = [*seat_names(View(events))]
    names[seat] = "you"
    name, turn = names[winner], could_know(answers[winner])
    if turn is None:
        text = f"Nothing did: it was a guess, with {answers[winner][-1]} answers still open."
        yield Finding("winner", f"What gave it away to {name}", [text], len(answers[winner]) - 1)
        return
    moment = _moment_of_knowing(events, winner, turn)
    [before] = counts_at(events, winner, [moment - 1])
    clue = _last_clue(view_at(events, winner, moment), names)
    lines = [clue, f"That took {name} from {before.answers} answers to one."]
    yield Finding("winner", f"What gave it away to {name}, on turn {turn}", lines, turn)


def _last_clue(view: View, names: Sequence[str]) -> str:
    def opening(seat: int) -> str:
        return "You" if names[seat] == "you" else names[seat]

    asked = view.suggestions[-1] if view.suggestions and not view.clue else None
    cards = card_list(asked.cards) if asked else ""
    match view.events[-1]:
        case e.Passed() if asked and everyone_passed(view, asked):
            return f"{opening(asked.seat)} asked {cards}, and nobody could answer."
        case e.Passed(seat) if asked:
            return f"{opening(asked.seat)} asked {cards}, and {names[seat]} passed."
        case e.Shown(seat, to, card) if asked:
            shown = shown_card(view, card)
            return f"{opening(to)} asked {cards}, and {names[seat]} showed {shown}."
        case e.Shown(seat, _, card) if card:
            return f"{opening(seat)} had to show {shown_card(view, card)}, for a Clue card."
        case e.Peeked(_, room, card) if card:
            return f"The card in {the(room)} was {the(card)}."
        case e.Revealed(None, card):
            return f"A Clue card told everyone that nobody holds {the(card)}."
        case e.Revealed(int(seat), card):
            return f"{opening(seat)} had to reveal {shown_card(view, card)}, for a Clue card."
        case e.Accused(seat) as accused:
            return f"{opening(seat)} accused {crime(accused.cards)}, and was wrong."
    return "The deal itself."
