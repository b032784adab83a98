"""The review on the page: the chart, a seat's findings, and its deduction step by step."""

from functools import partial

from clue_client.actions.practice import begin_own_puzzle
from clue_client.review import GameReview, Walkthrough
from clue_client.ui.web.actions import Actions, Button
from clue_client.ui.web.regions.panel import Panel
from clue_client.ui.web.rendering import Part, part
from clue_client.ui.web.table_state import TableState
from clue_protocol.phrases import joined, msg

_WIDTH, _HEIGHT = 300, 130  # of the chart's lines, in the SVG's units


def draw_review(state: TableState, review: GameReview, seat: int, actions: Actions) -> Part:
    characters, study = review.view.characters, review.studies.get(seat)
    seats = [
        actions.button(
            name,
            f"review:{other}",
            partial(state.begin_review, other),
            characters[other],
            pressed=other == seat,
        ).picturing(characters[other])
        for other, name in enumerate(review.names)
    ]
    counted = range(len(review.names)) if review.is_counted else ()
    in_order = sorted(counted, key=lambda other: other == seat)  # theirs is drawn on top
    return part(
        "review",
        seats=seats,
        lines=[(characters[other], _points(review, other), other == seat) for other in in_order],
        description=joined(review.chart_in_words()) if review.is_counted else "",
        most=max((answers[0] for answers in review.answers), default=0),
        turns=len(review.turn_ends) - 1,
        findings=[(one.title, joined(one.lines)) for one in study.findings] if study else [],
    )


def _points(review: GameReview, seat: int) -> str:
    last = max(1, len(review.turn_ends) - 1)
    return " ".join(
        f"{_WIDTH * turn / last:.1f},{_HEIGHT * (1 - review.height(seat, turn)):.1f}"
        for turn in range(len(review.answers[seat]))
    )


def review_panel(review: GameReview, seat: int, state: TableState, actions: Actions) -> Panel:
    back = actions.button(
        msg("Back"), "review:back", partial(setattr, state, "reviewed_seat", None)
    )
    panel = Panel("asking", msg("The review, for {name}", name=review.names[seat]), others=[back])
    if seat in review.studies:
        walk = partial(state.begin_walkthrough, review, seat)
        panel.next = actions.button(msg("See it step by step"), "walkthrough", walk, "next")
        if review.could_know(seat) is not None:
            solve = partial(begin_own_puzzle, state.model, review, seat)
            panel.others = [actions.button(msg("Solve it as a puzzle"), "puzzle", solve), back]
    return panel


def walkthrough_panel(walkthrough: Walkthrough, state: TableState, actions: Actions) -> Panel:
    close = partial(setattr, state, "walkthrough", None)
    count = msg("Step {step} of {steps}.", step=walkthrough.at + 1, steps=len(walkthrough.steps))
    panel = Panel("asking", count, walkthrough.caption, paragraph=walkthrough.step.text)
    earlier = actions.key("step:previous", partial(walkthrough.move, -1)) if walkthrough.at else ""
    panel.others = [
        Button(msg("Previous"), earlier, "repeats"),  # with no key, it is disabled
        actions.button(msg("Back"), "step:back", close),
    ]
    if not walkthrough.is_at_the_end:
        onward = partial(walkthrough.move, 1)
        panel.next = actions.button(msg("Next step"), "step:next", onward, "next repeats")
    return panel
