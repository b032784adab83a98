"""What one seat can learn from a finished game, in sentences."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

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
from clue_client.review.last_clue import last_clue
from clue_client.text.names import knowledge_of, seat_names
from clue_client.text.story import (
    accused_by_stand_in,
    card_list,
    crime,
)
from clue_protocol.cards import KINDS, ROOMS, Kind, label
from clue_protocol.phrases import joined, msg, plural
from clue_protocol.text import listed
from clue_protocol.view import View
from clue_protocol.wire import events as e

_AS_GOOD = 0.1  # bits: the hints' estimate cannot tell suggestions this close apart


class Finding(NamedTuple):
    """One point of the review, and the turn that it is about."""

    name: Literal["could_know", "best", "wasted", "winner"]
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
        """Returns how many more bits the best suggestion was expected to teach."""
        return self.best.bits - self.made.bits

    @property
    def fell_short(self) -> bool:
        """Returns whether another suggestion on offer was likely to leave fewer answers."""
        fewer = self.best.should_leave(self.before) < self.made.should_leave(self.before)
        return fewer and self.missed > _AS_GOOD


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
    """Returns how many events had happened when, in this turn, a seat had one answer left."""
    ends = [0, *turn_ends(events)]
    moments = [*range(ends[turn] + 1, ends[turn + 1] + 1)]
    return next(count.events for count in counts_at(events, seat, moments) if count.answers == 1)


def _last_step(sheet: Sheet, answers: int) -> Step:
    if solution := sheet.solution:
        text = msg("That leaves one answer: {crime}.", crime=crime(solution))
        return Step(text, tuple((card, "envelope") for card in solution))
    kinds = {kind: cards for kind in KINDS if len(cards := sheet.candidates(kind)) > 1}
    doubts = (_could_be(kind, listed(map(label, cards), "or")) for kind, cards in kinds.items())
    text = msg(
        "The clues went no further, with {answers} answers left: {doubts}.",
        answers=answers,
        doubts=joined(doubts, "; "),
    )
    return Step(text, tuple((card, "envelope") for cards in kinds.values() for card in cards))


def _could_be(kind: Kind, cards: str) -> str:
    match kind:
        case "suspect":
            return msg("the suspect could be {cards}", cards=cards)
        case "weapon":
            return msg("the weapon could be {cards}", cards=cards)
        case "room":
            return msg("the room could be {cards}", cards=cards)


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
    """Yields the findings on a seat's best suggestion and on its most wasted one.

    The best ruled out the largest share of the answers. The most wasted was expected to teach
    least, compared with the best that was on offer.
    """
    asked = [*_rated(events, answers, seat)]
    if not asked:
        return
    best = max(asked, key=lambda one: (one.before / one.after, -one.missed))
    if best.after == best.before:  # none ruled anything out, so none can be called the best
        return
    yield Finding("best", _best_title(best, name), [_what_was_asked(best, name)], best.turn)
    wasted = (one for one in asked if one is not best and one.fell_short)
    if worst := max(wasted, key=lambda one: one.missed, default=None):
        lines = [_what_was_asked(worst, name), *_beside_the_best(worst)]
        yield Finding("wasted", _wasted_title(worst, name), lines, worst.turn)
    elif len(asked) > 1:
        if name:
            text = msg("Each of {name}'s other suggestions was as good as any on offer.", name=name)
        else:
            text = msg("Each of your other suggestions was as good as any that you had.")
        yield Finding("wasted", msg("No suggestion wasted"), [text], best.turn)


def _rated(events: list[e.Event], answers: Sequence[int], seat: int) -> Iterator[_Asked]:
    """Yields each suggestion that a seat made before it could know the answer."""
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


def _what_was_asked(asked: _Asked, name: str | None) -> str:
    cards = card_list(asked.made.cards)
    if name:
        return msg("{name} asked {cards}.", name=name, cards=cards)
    return msg("You asked {cards}.", cards=cards)


def _beside_the_best(asked: _Asked) -> list[str]:
    """Tells how many answers a suggestion was likely to leave, and how many a better one was."""
    made, best = asked.made.should_leave(asked.before), asked.best.should_leave(asked.before)
    return [
        msg("That was likely to leave about {answers} answers.", answers=made),
        plural(
            "{cards} was likely to leave {count} answer.",
            "{cards} was likely to leave about {count} answers.",
            best,
            cards=card_list(asked.best.cards),
        ),
    ]


def _giveaway(
    events: list[e.Event], answers: Sequence[Sequence[int]], you: int | None
) -> Iterator[Finding]:
    """Yields the finding of which clue told the winner the answer."""
    ended = events[-1]
    assert isinstance(ended, e.Ended)
    if (winner := ended.winner) is None:
        return
    name = None if winner == you else seat_names(View(events))[winner]
    turn, last = could_know(answers[winner]), len(answers[winner]) - 1
    if turn is None:
        text = msg(
            "Nothing did: it was a guess, with {answers} answers still open.",
            answers=answers[winner][-1],
        )
        title = (
            msg("What gave it away to {name}", name=name)
            if name
            else msg("What gave it away to you")
        )
        yield Finding("winner", title, [text], last)
        return
    moment = _moment_of_knowing(events, winner, turn)
    [(_, before)] = counts_at(events, winner, [moment - 1])
    if name:
        title = msg("What gave it away to {name}, on turn {turn}", name=name, turn=turn)
        took = msg("That took {name} from {before} answers to one.", name=name, before=before)
    else:
        title = msg("What gave it away to you, on turn {turn}", turn=turn)
        took = msg("That took you from {before} answers to one.", before=before)
    yield Finding("winner", title, [last_clue(view_at(events, winner, moment), you), took], turn)
