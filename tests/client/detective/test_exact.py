import subprocess
import sys
from math import comb, factorial, prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clue_client.detective import Fact, Knowledge, deduce, pencil, weigh
from clue_client.detective.search import fits
from clue_protocol.cards import CARDS, KINDS
from tests.client.detective.tables import SIX, WORKED_ROUND, every_deal, logged, position

SEEDS = st.integers(0, 2**32)


def test_the_worked_round():
    sheet = deduce(logged(WORKED_ROUND))
    assert sheet.deals == 428_820
    assert sheet.holder("ballroom") == 3
    assert sheet.odds("green", "envelope") == 146_440 / 428_820
    assert sheet.odds("lead_pipe", "envelope") == 236_040 / 428_820


@pytest.mark.parametrize("seats", range(2, 7))
@settings(max_examples=30)
@given(seed=SEEDS, clues=st.integers(0, 10), lies=st.integers(0, 1))
def test_the_count_agrees_with_trying_every_deal(seats, seed, clues, lies):
    knowledge = position(seats, seed, 9 if seats < 4 else 7, clues, lies)
    deals, sheet, by_pencil = list(every_deal(knowledge)), deduce(knowledge), pencil(knowledge)
    assert sheet.deals == len(deals)
    assert fits(knowledge) == bool(deals)
    for card in CARDS if deals else ():
        for holder in sheet.holders:
            share = sum(deal[card] == holder for deal in deals) / len(deals)
            assert sheet.odds(card, holder) == share
            assert sheet.holds(card, holder) == {0: False, 1: True}.get(share)
            assert by_pencil.holds(card, holder) in (None, sheet.holds(card, holder))


@pytest.mark.parametrize("seats", range(2, 7))
@settings(max_examples=20)
@given(seed=SEEDS)
def test_the_search_and_the_count_agree_where_much_is_unknown(seats, seed):
    knowledge = position(seats, seed, hidden=15, clues=20, lies=1)
    assert fits(knowledge) == bool(deduce(knowledge).deals)


def test_the_largest_count_of_all_is_exact():
    sheet = deduce(Knowledge(tuple("ABCDEF"), None, ((3,) * 6,), (Fact("lacks", 0, ("rope",)),)))
    hands = factorial(18) // 6**6
    assert sheet.deals == 54 * hands + 270 * hands * comb(17, 3) // comb(18, 3)
    assert all(sum(row) == sheet.deals for row in sheet.counts)


def test_a_hand_is_full_before_any_of_its_last_cards_is_known():
    knowledge = logged(
        f"""{SIX}D has Study
        C: Mustard, Dagger, Kitchen -> D shows
        C: Plum, Rope, Hall -> D shows"""
    )
    sheet = deduce(knowledge)
    possible = {card for card in CARDS if sheet.holds(card, 3) is not False}
    assert possible == {"study", "mustard", "dagger", "kitchen", "plum", "rope", "hall"}
    assert pencil(knowledge).holds("lounge", 3) is None


def test_a_last_card_that_could_be_either_of_two_is_not_guessed():
    sheet = deduce(
        logged(
            f"""{SIX}B has Study, Green
            A: Mustard, Dagger, Kitchen -> B shows
            A: Mustard, Dagger, Lounge -> B shows"""
        )
    )
    assert [card for card in CARDS if sheet.holds(card, 1) is None] == ["mustard", "dagger"]
    assert [card for card in CARDS if sheet.holds(card, 1)] == ["green", "study"]


@pytest.mark.parametrize("seats", range(2, 7))
@settings(max_examples=10)
@given(seed=SEEDS)
def test_weights_multiply_over_a_deal(seats, seed):
    knowledge = position(seats, seed, clues=3)
    weights = np.random.default_rng(seed).uniform(0.05, 5, (21, len(knowledge.holders)))
    cells, envelopes = np.zeros_like(weights), np.zeros((6, 6, 9))
    for deal in every_deal(knowledge):
        used = range(21), [knowledge.holders.index(deal[card]) for card in CARDS]
        inside = [[deal[card] for card in kind].index("envelope") for kind in KINDS.values()]
        cells[used] += prod(weights[used])
        envelopes[*inside] += prod(weights[used])
    shares = weigh(knowledge, weights)
    assert shares.total == pytest.approx(envelopes.sum())
    assert shares.cells == pytest.approx(cells / envelopes.sum(), abs=1e-9)
    assert shares.envelopes == pytest.approx(envelopes / envelopes.sum(), abs=1e-9)


def test_a_weight_of_zero_is_a_cross():
    knowledge = logged(WORKED_ROUND)
    assert weigh(knowledge, {("green", 1): 0}).total == pytest.approx(146_440)
    nothing = weigh(knowledge, {("green", 1): 0, ("green", "envelope"): 0, ("plum", 2): 0.3})
    assert nothing.total == 0
    assert not nothing.cells.any()


def test_the_pencil_needs_no_numpy():
    code = """if True:
        import sys
        from clue_client.detective import Knowledge, pencil
        pencil(Knowledge(("A", "B", "C"), 0, ((6, 6, 6),)))
        sys.exit("numpy" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
