"""The verdict of a player whom a slow table dealt in while he was absent."""

from pathlib import Path

import pytest

from clue_protocol.fairness.audit import audit
from clue_protocol.fairness.record import read_record
from clue_protocol.fairness.witness import BECAME_SLOW, SHARE_LEFT_OUT, Witness
from clue_protocol.wire.events import Played, seen_by

RECORD = Path(__file__).parents[2] / "stored/v3/record-slow.jsonl"
BOB = 1


def bobs_verdict(**known):
    events = read_record(RECORD.read_bytes())
    sent = [it.intent for it in events[-1].moves if isinstance(it, Played) and it.seat == BOB]
    return audit(seen_by(BOB, events), Witness("Bob", sent=sent, **known))[0]


@pytest.mark.parametrize("knew", [True, False])
def test_the_verdict_says_what_he_missed(knew):
    verdict = bobs_verdict(not_asked=True, knew_it_was_slow=knew)
    assert verdict.ok and verdict.headline.endswith("you were not there for the deal.")
    assert "could not check that nobody chose it" in verdict.notes[-1]
    assert (BECAME_SLOW in verdict.notes) != knew


def test_a_share_that_he_was_asked_for_is_not_excused():
    assert bobs_verdict(knew_it_was_slow=True).problems == (SHARE_LEFT_OUT,)
