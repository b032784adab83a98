"""What one seat can learn from a finished game, in sentences."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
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
from clue_client.text.story import (
    accused_by_stand_in,
    card_list,
    crime,
    everyone_passed,
    shown_card,
)
from clue_protocol.cards import KINDS, ROOMS, label, the
from clue_protocol.phrases import msg, plural
from clue_protocol.text import listed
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


def study(
    events: list[e.Event], answers: Sequence[Sequence[int]], seat: int, you: int | None
) -> SeatStudy:
    """Returns a seat's findings. `answers` has each seat's count by turn.

    `you` is the reader's own seat, if they have one. Any other seat is spoken of by its name.
    """
    known = could_know(answers[seat])
    moment = len(events) - 1 if known is None else _moment_of_knowing(events, seat, known)
    knowledge = knowledge_of(view_at(events, seat, moment))
    name = None if seat == you else knowledge.names[seat]
    findings = [
        _knowing(events, answers[seat], seat, name),
        *_suggestions(events, answers[seat], seat, name),
        *_giveaway(events, answers, you),
    ]
    last = _last_step(deduce(knowledge), answers[seat][-1])
    steps = deduction_steps(replace(knowledge, you=None) if name else knowledge)
    return SeatStudy(findings, moment, [*steps, last])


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


def _knowing(events: list[e.Event], answers: Sequence[int], seat: int, name: str | None) -> Finding:
    """Says when a seat could have known. Here and below, `name` is None for the reader's own."""
    turn, last = could_know(answers), len(answers) - 1
    if turn is None:
        counts = {"first": answers[0], "last": answers[-1]}
        if name:
            title = msg("{name} could not have known yet", name=name)
            text = msg("The clues took {name} from {first} answers to {last}.", name=name, **counts)
        else:
            title = msg("You could not have known yet")
            text = msg("Your clues took you from {first} answers to {last}.", **counts)
        return Finding("could_know", title, [text], last)
    ends, ended = turn_ends(events), events[-1]
    assert isinstance(ended, e.Ended)
    when, right = next(
        (
            (bisect_left(ends, at + 1), event.right)
            for at, event in enumerate(events)
            if isinstance(event, e.Accused) and event.seat == seat
        ),
        (None, False),
    )
    later = sum(event == e.Turn(seat) for event in events[ends[turn] :])
    if accused_by_stand_in(ended, seat):
        text = msg("A stand-in made the accusation, on turn {when}.", when=when)
    elif name:
        text = _what_they_did(name, turn, when, right, later)
    else:
        text = _what_you_did(turn, when, right, later)
    if name:
        title = msg(
            "{name} could have known on turn {turn} of {last}", name=name, turn=turn, last=last
        )
    else:
        title = msg("You could have known on turn {turn} of {last}", turn=turn, last=last)
    return Finding("could_know", title, [text], turn)


def _what_you_did(known: int, when: int | None, right: bool, later: int) -> str:
    """Tells of the accusation made on turn `when`, or of the `later` turns that had none."""
    if when is None and not later:
        return msg("The game ended before your next turn.")
    if when is None:
        return plural(
            "You had {count} more turn after that, and did not accuse.",
            "You had {count} more turns after that, and did not accuse.",
            later,
        )
    if not right and when < known:
        return msg("But you were out by then: you accused wrongly on turn {when}.", when=when)
    if not right:
        return msg("The clues were all there when you accused wrongly, on turn {when}.", when=when)
    if when == known:
        return msg("You accused at once.")
    return plural(
        "You accused on turn {when}, {count} turn of your own later.",
        "You accused on turn {when}, {count} turns of your own later.",
        later,
        when=when,
    )


def _what_they_did(name: str, known: int, when: int | None, right: bool, later: int) -> str:
    """Tells the same as `_what_you_did`, of another player."""
    if when is None and not later:
        return msg("The game ended before {name} had another turn.", name=name)
    if when is None:
        return plural(
            "{name} had {count} more turn after that, and did not accuse.",
            "{name} had {count} more turns after that, and did not accuse.",
            later,
            name=name,
        )
    if not right and when < known:
        return msg("But {name} had already accused wrongly, on turn {when}.", name=name, when=when)
    if not right:
        return msg(
            "The clues were all there when {name} accused wrongly, on turn {when}.",
            name=name,
            when=when,
        )
    if when == known:
        return msg("{name} accused at once.", name=name)
    return plural(
        "{name} accused on turn {when}, {count} turn of their own later.",
        "{name} accused on turn {when}, {count} turns of their own later.",
        later,
        name=name,
        when=when,
    )


def _suggestions(
    events: list[e.Event], answers: Sequence[int], seat: int, name: str | None
) -> Iterator[Finding]:
    """Yields the best suggestion, which did most, and the most wasted, which promised least."""
    asked = [*_rated(events, answers, seat)]
    if not asked:
        return
    best = max(asked, key=lambda one: (one.before / one.after, -one.missed))
    yield Finding("best", _best_title(best, name), _beside(best, name), best.turn)
    worst = max((one for one in asked if one is not best), key=lambda one: one.missed, default=None)
    if worst and worst.missed > _AS_GOOD:
        yield Finding("wasted", _wasted_title(worst, name), _beside(worst, name), worst.turn)
    elif worst:
        if name:
            text = msg("Each of {name}'s other suggestions was as good as any on offer.", name=name)
        else:
            text = msg("Each of your other suggestions was as good as any that you had.")
        yield Finding("wasted", msg("No suggestion wasted"), [text], best.turn)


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


def _best_title(asked: _Asked, name: str | None) -> str:
    values = {"turn": asked.turn, "result": _result(asked)}
    if name:
        return msg("{name}'s best suggestion, on turn {turn}: {result}", name=name, **values)
    return msg("Your best suggestion, on turn {turn}: {result}", **values)


def _wasted_title(asked: _Asked, name: str | None) -> str:
    values = {"turn": asked.turn, "result": _result(asked)}
    if name:
        return msg("{name}'s most wasted suggestion, on turn {turn}: {result}", name=name, **values)
    return msg("Your most wasted suggestion, on turn {turn}: {result}", **values)


def _result(asked: _Asked) -> str:
    if asked.before == asked.after:
        return msg("still {before} answers", before=asked.before)
    return msg("from {before} answers to {after}", before=asked.before, after=asked.after)


def _beside(asked: _Asked, name: str | None) -> list[str]:
    """Tells what a suggestion promised, and what the best one on offer did."""

    def promise(hint: Hint) -> dict[str, object]:
        return {"cards": card_list(hint.cards), "share": 1 - 2**-hint.bits}

    if name:
        made = msg(
            "{name} asked {cards}, likely to clear {share:.0%} of the doubt.",
            name=name,
            **promise(asked.made),
        )
        best = msg("{name} had nothing better to ask.", name=name)
    else:
        made = msg(
            "You asked {cards}, likely to clear {share:.0%} of the doubt.", **promise(asked.made)
        )
        best = msg("You had nothing better to ask.")
    if asked.missed > _AS_GOOD:
        best = msg(
            "Best was {cards}, likely to clear {share:.0%} of the doubt.", **promise(asked.best)
        )
    return [made, best]


def _giveaway(
    events: list[e.Event], answers: Sequence[Sequence[int]], you: int | None
) -> Iterator[Finding]:
    """Yields the finding of which clue told the winner the answer."""
    ended = events[-1]
    assert isinstance(ended, e.Ended)
    if (winner := ended.winner) is None:
        return
    names = [*seat_names(View(events))]
    if you is not None:
        names[you] = "you"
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
