import pickle
import random
import tracemalloc
from collections import Counter
from dataclasses import replace
from math import factorial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clue_client.detective import (
    CountTooLarge,
    Deck,
    Fact,
    Knowledge,
    deduce,
    fits,
    pencil,
    sample_deal,
)
from clue_client.detective.placing import Placements
from tests.client.detective.tables import WORKED_ROUND, every_deal, logged, position


def deck_of(*sizes):
    kinds = zip(("suspect", "weapon", "room"), sizes, strict=True)
    return Deck({kind: {f"{kind}{n}": f"{kind} {n}" for n in range(size)} for kind, size in kinds})


@pytest.mark.parametrize("seats", range(2, 7))
@settings(max_examples=15)
@given(seed=st.integers(0, 2**32), clues=st.integers(0, 14), lies=st.integers(0, 1))
def test_placing_agrees_with_the_transform(seats, seed, clues, lies):
    knowledge = position(seats, seed, 14, clues, lies)
    placements, sheet = Placements(knowledge), deduce(knowledge)
    assert placements.deals == sheet.deals
    if sheet.deals:
        assert tuple(map(tuple, placements.counts())) == sheet.counts


def test_a_count_far_past_what_floats_can_hold_is_exact():
    sizes = (3,) * 7 + (2,) * 3
    sheet = deduce(Knowledge(tuple("ABCDEFGHIJ"), None, (sizes,), deck=deck_of(10, 8, 12)))
    assert sheet.deals == 960 * factorial(27) // (6**7 * 2**3)
    assert sheet.counts[0][0] * 10 == sheet.deals
    assert sheet.counts[0][9] * 15 == sheet.deals


def test_a_count_can_be_given_up():
    with pytest.raises(CountTooLarge):
        deduce(Knowledge(tuple("ABC"), None, ((9, 9, 9),), deck=deck_of(10, 8, 12)), seconds=-1)


def test_a_count_keeps_within_its_memory():
    seats = tuple("ABCDEFGHIJ")
    deck = deck_of(12, 12, 12)
    shows = [Fact("answered", seat, deck.cards[seat::12], seat + 1) for seat in range(10)]
    knowledge = Knowledge(seats, None, ((4,) * 3 + (3,) * 7,), tuple(shows), deck=deck)
    tracemalloc.start()
    try:
        with pytest.raises(CountTooLarge):
            deduce(knowledge, megabytes=2)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 0.5e6 < peak < 2.5e6


def test_knowledge_can_be_sent_to_another_process():
    knowledge = logged(WORKED_ROUND)
    assert pickle.loads(pickle.dumps(knowledge)) == knowledge


def test_a_face_up_card_is_nobodys_and_what_nobody_else_holds_is_in_the_envelope():
    facts = [Fact("revealed", "face_up", ("rope", "hall"))]
    facts += [Fact("passed", seat, ("plum", "rope", "hall"), 1) for seat in range(4)]
    knowledge = Knowledge(tuple("ABCD"), 0, ((4,) * 4,), tuple(facts), face_up=2)
    for sheet in (pencil(knowledge), deduce(knowledge)):
        assert [sheet.holder(card) for card in ("plum", "rope")] == ["envelope", "face_up"]
    assert deduce(knowledge).deals == 5 * 8 * factorial(16) // 24**4


@pytest.mark.parametrize(("seats", "hidden"), [(2, 7), (4, 6), (5, 5)])
def test_deals_are_drawn_uniformly(seats, hidden):
    knowledge = position(seats, 3, hidden, clues=2)
    deals = {frozenset(deal.items()) for deal in every_deal(knowledge)}
    assert 10 < len(deals) < 500
    chance, each = random.Random(seats), 30
    draws = (sample_deal(knowledge, chance) for _ in range(each * len(deals)))
    drawn = Counter(frozenset(deal.items()) for deal in draws)
    assert drawn.keys() == deals
    chi_squared = sum((times - each) ** 2 / each for times in drawn.values())
    assert chi_squared < len(deals) + 4 * (2 * len(deals)) ** 0.5


def test_no_deal_is_drawn_where_none_fits():
    knowledge = logged(WORKED_ROUND)
    knowledge = replace(knowledge, facts=(*knowledge.facts, Fact("has", 1, ("rope",))))
    assert not fits(knowledge)
    with pytest.raises(ValueError, match="No deal fits"):
        sample_deal(knowledge, random.Random(0))
