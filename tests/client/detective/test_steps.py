"""A deduction in short steps: each is true, and together they reach the envelope."""

import pytest

from clue_client.bots import Bot
from clue_client.detective import (
    Fact,
    Knowledge,
    best_suggestions,
    count_envelopes,
    deduce,
    deduction_steps,
    rate_suggestion,
)
from clue_protocol.cards import CARDS
from clue_protocol.options import Options
from clue_protocol.view import View
from clue_protocol.wire.events import seen_by
from tests.client.bots.games import finished
from tests.client.detective.tables import SIX, WORKED_ROUND, logged
from tests.offline import new_match

THREE = "players: You, Bob, Cat\nhand: Scarlett, Mustard, Peacock, Candlestick, Dagger, Hall\n"


def test_what_was_seen_comes_just_before_the_step_that_uses_it():
    knowledge = logged(
        f"{THREE}You: Plum, Dagger, Hall -> Bob shows Plum\nBob: Green, Dagger, Hall -> Cat shows\n"
    )
    steps = deduction_steps(knowledge)
    assert [step.text for step in steps] == [
        "You hold the Dagger and the Hall.",
        "The card shown for suggestion 2 was not the Dagger or the Hall, so Cat holds Green.",
        "You hold Scarlett, Mustard and Peacock.",
        "Bob showed Plum for suggestion 1.",
        "Every other suspect is ruled out, so White is in the envelope.",
    ]
    assert (steps[1].cells, steps[1].numbers) == ((("green", 2),), (2,))
    assert {*steps[1].grounds} == {("green", 2), ("dagger", 2), ("hall", 2)}


def test_there_are_no_steps_while_no_card_is_certain():
    assert deduction_steps(logged(WORKED_ROUND)) == []


def test_a_card_that_no_rule_reaches_is_tried_in_the_envelope():
    # Bob and Cat hold Green and the Rope, one way round or the other.
    known = logged(f"{THREE}You: Plum, Dagger, Hall -> Bob shows Plum\n")
    answers = [Fact("answered", seat, ("green", "rope", "hall"), 1 + seat) for seat in (1, 2)]
    texts = [step.text for step in deduction_steps(known.only([*known.facts, *answers]))]
    assert texts[0].startswith("With Green in the envelope, no deal fits the size of each hand and")
    assert texts[-1] == "Every other suspect is ruled out, so White is in the envelope."


@pytest.mark.parametrize("seats", range(2, 7))
def test_every_step_of_real_games_is_short_and_lights_only_certain_cells(seats):
    options = Options(clue_cards=seats % 2 == 0)
    match = finished(new_match(seats, options, seed=seats), [Bot() for _ in range(seats)])
    for seat in range(seats):
        knowledge = Knowledge.of(View(seen_by(seat, match.events[:-2])))
        sheet, steps = deduce(knowledge), deduction_steps(knowledge)
        lit = {cell for step in steps for cell in step.cells}
        assert all(sheet.holds(*cell) is not None for cell in lit)
        assert all((card, "envelope") in lit for card in CARDS if sheet.holds(card, "envelope"))
        assert all(len(step.text) <= 170 for step in steps)
        assert len({step.text for step in steps}) == len(steps)


def test_envelopes_are_counted_once_however_many_deals_have_them():
    assert count_envelopes(logged(SIX)) == 5 * 5 * 8
    assert count_envelopes(logged(WORKED_ROUND)) == 5 * 3 * 6  # Right must hold the Ballroom


def test_a_suggestion_is_rated_as_the_hints_rate_it():
    knowledge = logged(WORKED_ROUND)
    [best] = best_suggestions(knowledge, ["study"])
    assert rate_suggestion(knowledge, best.cards, deduce(knowledge)) == best
    assert rate_suggestion(knowledge, ("mustard", "rope", "hall"), deduce(knowledge)).bits == 0
