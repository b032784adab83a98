"""`clue review`, and the same in line mode."""

import json

from clue_client import Accuse, Audit, Suggest
from clue_protocol.fairness.record import write_record
from tests.client.actions.test_dispatch import dispatcher_for
from tests.client.ui.screen.screens.test_replay import short_game
from tests.command import run
from tests.live import ENVELOPE, KNOWN


def test_a_record_is_reviewed_as_json_and_as_text(tmp_path):
    record = tmp_path / "game.jsonl"
    record.write_bytes(write_record(short_game()))
    seats = json.loads(run("review", str(record), "--json").stdout)["seats"]
    assert [(s["name"], s["could_know"]) for s in seats] == [
        ("Ann", None),
        ("Bob", None),
        ("Cat", 3),
    ]
    assert seats[2]["envelopes"][3:] == [1, 1, 1]
    assert json.loads(run("review", str(record), "--json", "--seat", "cat").stdout) == {
        "seats": seats[2:]
    }
    text = run("review", str(record), "--seat", "Cat").stdout
    assert "Cat could have known on turn 3 of 5." in text and "That leaves one answer" in text


def test_with_no_game_yet_it_says_so():
    result = run("review")
    assert result.returncode == 2 and "no game yet" in result.stderr


async def test_the_typed_commands_wait_for_the_end_of_the_game(live):
    ann, _, _ = await live.game(3, rig=KNOWN, rules="speed")
    typed = dispatcher_for(ann)
    for command in ("review", "deduction Bob", "proof"):
        assert "once it is over" in (await typed.run(command)).lines[0]
    for intent in (Suggest(*ENVELOPE), Accuse(*ENVELOPE)):
        await ann.send(intent)
        await ann.settled()
    audit = await ann.next(Audit)
    assert "You could have known on turn 1 of 1." in (await typed.run("review")).lines
    assert "as Bob could have made it" in (await typed.run("deduction bob")).lines[0]
    assert any(audit.code in line for line in (await typed.run("proof")).lines)
