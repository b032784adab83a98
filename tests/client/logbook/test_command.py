import json
import subprocess
import sys
from itertools import count
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from clue_client.cli.notes import notes
from clue_client.logbook import report
from clue_protocol.errors import ClueError, Unreadable
from tests.client.detective.tables import WORKED_ROUND


def test_json(tmp_path):
    (tmp_path / "log.txt").write_text(WORKED_ROUND)
    found = json.loads(CliRunner().invoke(notes, [str(tmp_path / "log.txt"), "--json"]).output)
    assert found["deals"] == 428_820
    assert found["odds"]["ballroom"] == {
        "You": 0,
        "Left": 0,
        "Across": 0,
        "Right": 1,
        "envelope": 0,
    }


def test_a_piped_log_gives_the_sheet_the_odds_and_hints():
    output = CliRunner().invoke(notes, input=WORKED_ROUND).output
    assert "428,820 deals fit" in output
    assert "Lead Pipe 55%" in output
    assert "The best suggestion in each room" in output


def test_a_contradiction_ends_with_status_2_and_the_line():
    command = [sys.executable, "-c", "from clue_client.cli import main; main()", "notes"]
    log = f"{WORKED_ROUND}Left has Plum".encode()
    done = subprocess.run(command, input=log, capture_output=True, check=False)
    assert (done.returncode, done.stdout) == (2, b"")
    assert done.stderr.startswith(b"Line 6: This clashes with line 3.")


def test_every_line_that_is_passed_over_is_named():
    log = f"Friday night\n# a remark\nAt Gran's\n{WORKED_ROUND}"
    named = [
        'Line 1 is passed over as a title: "Friday night"',
        'Line 3 is passed over as a title: "At Gran\'s"',
    ]
    assert CliRunner().invoke(notes, input=log).stdout.splitlines()[-2:] == named
    done = CliRunner().invoke(notes, ["--json"], input=log)
    assert (json.loads(done.stdout)["deals"], done.stderr.splitlines()) == (428_820, named)


def test_a_refused_file_points_to_the_prompt(tmp_path):
    (tmp_path / "log.txt").write_text(f"{WORKED_ROUND}Left has M Green")
    with pytest.raises(Unreadable, match=r"Line 6: .*\nAdd --resume"):
        CliRunner().invoke(notes, [str(tmp_path / "log.txt")], catch_exceptions=False)


@pytest.mark.parametrize("limit", [{"seconds": -1}, {"megabytes": 0}])
def test_a_count_past_a_limit_gives_the_pencil_sheet_or_no_json(limit, monkeypatch):
    monkeypatch.setattr(report, "FOR_A_FILE", report.FOR_A_FILE._replace(**limit))
    log = "box: master detective\nplayers: A, B, C\nB has Rope"

    def run(*flags):
        return CliRunner().invoke(notes, flags, input=log)

    sheet = run().stdout
    assert "Rope" in sheet and "%" not in sheet
    assert "pencil sheet" in sheet and "--no-limit" in sheet
    refused = run("--json")
    assert (type(refused.exception), refused.stdout) == (ClueError, "")
    assert "--no-limit" in str(refused.exception)
    assert json.loads(run("--json", "--no-limit").stdout)["deals"] > 0


def test_a_clash_that_the_search_has_no_time_for_is_still_found_by_the_count(monkeypatch):
    monkeypatch.setattr(
        "clue_client.detective.search.time", SimpleNamespace(thread_time=count(step=99).__next__)
    )
    with pytest.raises(Unreadable, match="No deal fits"):
        CliRunner().invoke(notes, input=f"{WORKED_ROUND}Left has Plum", catch_exceptions=False)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(Unreadable, match=r"Cannot read .*gone\.txt"):
        CliRunner().invoke(notes, [str(tmp_path / "gone.txt")], catch_exceptions=False)


def test_the_box_flag_is_for_a_log_that_names_none():
    def cards(log):
        output = (
            CliRunner().invoke(notes, ["--box", "Master Detective", "--json"], input=log).output
        )
        return json.loads(output)["odds"].keys()

    assert {"miss_peach", "plum", "trophy_room"} < cards("players: A, B, C")
    assert len(cards("box: 2008\nplayers: A, B, C")) == 24


def test_the_notes_level_shows_no_odds_and_no_hints():
    output = CliRunner().invoke(notes, ["--help-level", "notes"], input=WORKED_ROUND).output
    assert "Ballroom" in output
    assert not any(word in output for word in ("%", "deals", "suggestion"))
    flags = ["--help-level", "notes", "--json"]
    found = json.loads(CliRunner().invoke(notes, flags, input=WORKED_ROUND).output)
    assert found["deals"] is found["odds"]["green"]["Left"] is None
    assert found["odds"]["ballroom"]["Right"] == 1
