"""The version that a game needs, and the rules that keep a new field harmless."""

import json
from typing import get_args

import pytest
from msgspec import NODEFAULT, structs

from clue_protocol import match as match_module
from clue_protocol.errors import Refusal
from clue_protocol.fairness.audit import audit, audit_record
from clue_protocol.fairness.record import write_record
from clue_protocol.match import Match
from clue_protocol.rules.versions import NEWEST_VERSION
from clue_protocol.wire.events import Entry, Event
from clue_protocol.wire.fields import Hashed, Member, Side, Terms
from tests.offline import KEY, new_match, played_out


@pytest.mark.parametrize("kind", [*get_args(Event | Entry), Terms, Side, Member])
def test_a_later_field_has_a_default_that_is_always_left_out(kind):
    assert issubclass(kind, Hashed)
    for field in structs.fields(kind):
        if field.default is not NODEFAULT:
            assert field.default in (None, False, True, ()) and type(field.default) is not float
            assert kind not in (Terms, Side, Member), "only an option can raise the version"


def test_a_game_that_claims_another_version_than_its_own_fails(monkeypatch):
    true = new_match()
    terms = structs.replace(true.terms, rules_version=0)
    with pytest.raises(Refusal, match="rules version 1, and claim 0"):
        Match(terms, true.shares, KEY.sign)
    with monkeypatch.context() as careless:
        careless.setattr(match_module, "check_version", lambda terms: None)
        events = played_out(Match(terms, true.shares, KEY.sign), moves=5).events
    assert "NOT FAIR: No such game can be dealt" in audit(events)[0].summary


@pytest.mark.parametrize(
    ("at", "change", "named"),
    [
        (1, {"rules_version": NEWEST_VERSION + 1, "hand_sizes": "any shape"}, "newer rules"),
        (2, {"mood": "calm"}, 'a field "mood"'),
        (5, {"type": "weather"}, 'an event "weather"'),
    ],
)
def test_a_record_that_is_not_understood_is_neither_fair_nor_unfair(at, change, named):
    lines = [*map(json.loads, write_record(played_out(new_match(), moves=5).events).splitlines())]
    if "type" in change:
        lines.insert(at, {})
    lines[at] |= change
    verdict, _ = audit_record("\n".join(map(json.dumps, lines)).encode())
    assert verdict.verdict == "not_verified" and named in verdict.summary
