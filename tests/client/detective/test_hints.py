from dataclasses import replace
from math import log2

import pytest

from clue_client.detective import best_show, best_suggestions, deduce
from clue_protocol.cards import ROOMS
from tests.client.detective.tables import WORKED_ROUND, logged

NEARLY_SOLVED = """\
players: A, B, C
hand: Scarlett, Mustard, Candlestick, Dagger, Ballroom, Hall
envelope has Rope, Study
B has Peacock
C has White
"""


def test_the_last_doubt_is_worth_one_bit():
    (hint,) = best_suggestions(logged(NEARLY_SOLVED), ["hall"])
    assert hint == (("plum", "candlestick", "hall"), pytest.approx(1))


def test_a_room_that_the_next_player_is_known_to_hold_teaches_nothing():
    knowledge = logged(f"{NEARLY_SOLVED}B has Lounge")
    best, worst = best_suggestions(knowledge, ["lounge", "hall"])
    odds = deduce(knowledge).odds("plum", "envelope")
    assert best.bits == pytest.approx(-odds * log2(odds) - (1 - odds) * log2(1 - odds))
    assert (worst.cards[2], worst.bits) == ("lounge", pytest.approx(0))


def test_there_is_a_hint_for_each_room_best_first():
    hints = best_suggestions(logged(WORKED_ROUND), ROOMS)
    assert sorted(hint.cards[2] for hint in hints) == list(ROOMS)
    bits = [round(hint.bits, 6) for hint in hints]
    assert bits == sorted(bits, reverse=True)


def test_a_watcher_has_nothing_to_ask():
    assert best_suggestions(logged("players: A, B, C"), ROOMS) == []


def test_show_what_they_have_seen_then_what_others_have_and_a_room_last():
    fresh = logged(WORKED_ROUND)
    seen = replace(fresh, has_seen=frozenset({("hall", 1), ("rope", 2), ("rope", 3)}))
    cards = ["hall", "mustard", "rope"]
    assert best_show(fresh, cards, to=1) == "mustard"
    assert best_show(seen, cards, to=1) == "hall"
    assert best_show(seen, ["mustard", "hall"], to=2) == "hall"
