"""A failed audit names the lie."""

import pytest
from msgspec.structs import replace

from clue_protocol.fairness.faults import difference
from clue_protocol.fairness.plain_words import plainly
from clue_protocol.wire.events import (
    Accused,
    ClueDrawn,
    Envelope,
    Passed,
    Peeked,
    Revealed,
    Rolled,
    Shown,
    Turn,
)
from tests.offline import new_match, played_out

MATCH = new_match(2)
STARTED, HAND = MATCH.events[:2]
ENDED = played_out(new_match(2), moves=0).events[-1]
RIGHT = Accused(1, "plum", "rope", "hall", True)
WRONG = replace(RIGHT, right=False)
ENVELOPE = Envelope(1, ("plum", "rope", "hall"), "0" * 64)


@pytest.mark.parametrize(
    ("said", "true", "words"),
    [
        (replace(STARTED, envelope_hash="0" * 64), STARTED, "the envelope is not the one"),
        (replace(STARTED, hand_hashes=()), STARTED, "the cards are not where"),
        (replace(STARTED, weapons={}), STARTED, "The set-up is not"),
        (replace(HAND, cards=()), HAND, "Ann's hand is not"),
        (Rolled(1, (6, 6)), Rolled(1, (1, 2)), "On turn 1, Bob got 6 and 6; the seed gives 1 and"),
        (Rolled(1, (1, 2)), Rolled(0, (1, 2)), "give a different one"),
        (ClueDrawn(1, "all_move", ""), ClueDrawn(1, "all_reveal", ""), "deck was stacked"),
        (Passed(1), None, "Bob passed while holding"),
        (Shown(1, 0), Passed(1), "Bob had no such card"),
        (Shown(1, 0, "rope"), Shown(1, 0, "hall"), "Bob was said to show the Rope"),
        (Shown(1, 0, "rope"), Shown(0, 1, "rope"), "give a different one"),
        (Shown(1, 0), Shown(1, 0, "rope"), "give a different one"),
        (Revealed(None, "rope"), Revealed(1, "rope"), "answer about the Rope was false"),
        (Peeked(1, "hall", "rope"), Peeked(1, "hall", "plum"), "that lay in the Hall"),
        (WRONG, RIGHT, "A right accusation was called wrong"),
        (RIGHT, WRONG, "A wrong accusation was called right"),
        (replace(ENVELOPE, salt="1" * 64), ENVELOPE, "Bob was shown another"),
        (replace(ENDED, winner=None), ENDED, "is not the game that was played"),
        (None, Turn(0), 'has nothing, where the seed and the recorded moves give "turn"'),
        (Turn(0), None, 'has "turn", where the seed and the recorded moves give no such thing'),
        (Turn(0), Passed(0), 'give "passed"'),
    ],
)
def test_each_difference_has_its_words(said, true, words):
    assert words in difference(said, true, MATCH)
    assert "seed" not in plainly(difference(said, true, MATCH))
