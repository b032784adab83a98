import pytest

from clue_client.detective import deduce, pencil, why
from clue_client.detective.reasons import evidence
from clue_protocol.cards import CARDS
from tests.client.detective.tables import SIX, WORKED_ROUND, logged, position

FULL_HAND = f"""{SIX}D has Study
C: Mustard, Dagger, Kitchen -> D shows
C: Plum, Rope, Hall -> D shows
E: Green, Wrench, Library -> F shows"""


def test_the_worked_round():
    assert why(logged(WORKED_ROUND), "ballroom") == (
        "Right holds the Ballroom: Right showed a card for suggestion 2 (Green, Rope, Ballroom),"
        " you hold the Rope, and Right could not show Green for suggestion 3."
    )


def test_a_cross():
    assert why(logged(WORKED_ROUND), "dagger", "envelope") == (
        "The Dagger is not in the envelope: Across showed the Dagger for suggestion 1."
    )


def test_those_who_passed_together_are_named_together():
    assert why(logged(f"{SIX}A: Plum, Rope, Hall -> nobody"), "plum") == (
        "Plum is in the envelope: you do not hold Plum,"
        " and B, C, D, E and F could not show Plum for suggestion 1."
    )


def test_the_step_from_the_facts_to_the_cell_is_spelt_out():
    knowledge = logged(f"{SIX}B has Mustard, Peacock, Rope\nC has Plum, Green")
    assert why(knowledge, "white").endswith("So no other suspect is left for the envelope.")
    assert why(knowledge, "hall", 1).endswith("So B can hold no more.")


def test_an_open_cell_says_what_is_known():
    knowledge = logged(WORKED_ROUND)
    assert why(knowledge, "green") == "Green may be with Left (66%) or in the envelope (34%)."
    by_pencil = why(knowledge, "green", sheet=pencil(knowledge))
    assert by_pencil == "Green may be with Left or in the envelope."


def test_what_the_pencil_misses_is_told_only_when_exact():
    reason = why(logged(FULL_HAND), "lounge", 3)
    assert reason.startswith("D does not hold the Lounge: D showed a card for suggestion 1")
    assert "Library" not in reason
    full = logged(FULL_HAND)
    assert why(full, "lounge", 3, sheet=pencil(full)).startswith("The Lounge may be with B")


@pytest.mark.parametrize("seats", range(2, 7))
def test_the_evidence_proves_the_cell_and_has_nothing_to_spare(seats):
    knowledge = position(seats, seed=seats, hidden=11, clues=12)
    sheet, by_pencil = deduce(knowledge), pencil(knowledge)
    certain = [(c, h) for c in CARDS for h in sheet.holders if sheet.holds(c, h) is not None]
    for card, holder in certain:
        holds = sheet.holds(card, holder)
        reason = deduce if by_pencil.holds(card, holder) is None else pencil
        facts = evidence(knowledge, card, holder, holds)
        assert reason(knowledge.only(facts)).holds(card, holder) is holds
        for spared in facts if reason is pencil else ():
            assert pencil(knowledge.only(set(facts) - {spared})).holds(card, holder) is None
