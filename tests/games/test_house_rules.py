"""House rules through real sockets and the installed command."""

import json

import pytest

from clue_client import Passed, Rolled, Shown
from clue_protocol.fairness.audit import audit_record
from tests.command import LOOPBACK, run
from tests.live import play_out
from tests.offline import HOUSE_RULES

EACH_AND_ALL = [*({name: value} for name, value in HOUSE_RULES.items()), HOUSE_RULES]


@pytest.mark.parametrize("rules", EACH_AND_ALL, ids="-".join)
async def test_a_whole_game_is_audited_and_its_record_holds(live, rules):
    tables = await live.game(3, bots=1, **rules)
    audits = await play_out(tables)
    assert {(audit.verdict, audit.code) for audit in audits} == {("fair", audits[0].code)}
    with open(audits[0].record, "rb") as record:
        assert audit_record(record.read())[0].code == audits[0].code

    view = tables[0].view
    assert view.started.rules_version == 2 and view.ended.winner is not None and not view.out
    assert len(view.face_up) == (2 if "spare_cards" in rules else 0)
    assert {len(e.dice) for e in view.events if isinstance(e, Rolled)} == {rules.get("dice", 2)}
    if "answers" in rules:
        answers = sum(isinstance(event, Passed | Shown) for event in view.events)
        assert answers == 3 * len(view.suggestions)
    else:
        assert all(len(suggestion.shows) <= 1 for suggestion in view.suggestions)


def test_line_mode_tells_the_house_rules_and_why_a_move_is_refused(start):
    flags = ("--classic", "--spare-cards", "face_up", "--bot-seconds", "0")
    ann = start("host", "--text", *LOOPBACK, "--name", "Ann", *flags)
    ann.type("set rules speed")
    assert "Choose one or the other." in ann.sees("speed rules")
    ann.type("set answers all", "rules")
    assert "Every other player answers" in ann.sees("House rule: Every")
    ann.type("pick scarlett", "bot", "bot", "bot", "start")
    assert "everyone answers, one die, Scarlett starts" in ann.sees("The game begins")
    assert ann.sees("Face up, for all to see:").count(",") == 2
    assert ann.sees("turn (").endswith("Your turn (Scarlett).")
    ann.type("roll", "stay", "suggest plum rope")
    assert " and " not in ann.sees("You rolled")
    ann.sees("You can: accuse SUSPECT WEAPON ROOM or end.")
    ann.sees("You can suggest only in a room.")


def test_the_arena_plays_them_and_refuses_a_clash():
    table = ("simulate", "--players", "easy,normal,hard,normal", "--games", 2, "--classic")
    done = run(*table, "--answers", "all", "--spare-cards", "face_up", "--seed", 1, "--json")
    assert sum(json.loads(done.stdout)["wins"]) == 2
    refused = run(*table, "--rules", "speed")
    assert refused.returncode and "Choose one or the other." in refused.stderr
