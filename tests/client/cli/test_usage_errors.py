"""What was typed comes back in a usage error as plain text, in the reader's language."""

import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from clue_client.cli.commands import clue
from clue_client.environment import default_profile
from tests.command import run

EVIL = "a\x1b]0;owned\x07\x9b2J\u202e"


@pytest.mark.parametrize(
    "arguments",
    [("serve", "--cert", EVIL), ("verify", "a", EVIL), (f"--{EVIL}",), ("serve", f"--{EVIL}")],
    ids=["no such file", "one too many", "clue's flag", "a command's flag"],
)
def test_an_escape_in_an_argument_is_harmless(arguments):
    done = run(*arguments)
    assert done.returncode == 2 and "owned" in done.stderr
    assert not {*"\x1b\x07\x9b\u202e"} & {*done.stderr}


def test_flags_that_do_not_fit_together_are_refused_in_a_sentence():
    done = run("serve", "--bind", "127.0.0.1", "--port", 0, "--plain")
    assert done.returncode == 2
    assert done.stderr.startswith("--plain needs --public-address")


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("hots", "Den Befehl hots gibt es nicht. Meintest du host"),
        ("play --nme Ann", "Die Option --nme gibt es nicht. Meintest du --name?"),
        ("play --name", "--name braucht einen Wert."),
        ("play --text=yes", "--text nimmt keinen Wert."),
        ("play --players 99", "--players erwartet eine Zahl von 2 bis 12."),
        ("play --level top", "--level erwartet easy, normal oder hard."),
        ("puzzle --date monday", "--date erwartet ein Datum"),
        ("verify", "RECORD fehlt."),
        ("play now please", "Mit now please kann dieser Befehl nichts anfangen."),
        ("host --cert nowhere", "--cert erwartet eine Datei"),
        (f"host --data {Path(__file__).name}", "--data erwartet einen Ordner"),
        ("play --browser-port 1", "--browser-port braucht --browser."),
    ],
)
def test_a_players_mistake_is_told_in_their_language(typed, error, monkeypatch):
    monkeypatch.chdir(Path(__file__).parent)
    default_profile().settings.remember(language="de")
    done = CliRunner().invoke(clue, typed.split())
    assert done.exit_code == 2 and f"Fehler: {error}" in done.stderr


def test_a_character_that_is_no_suspect_is_refused_and_not_remembered():
    done = CliRunner().invoke(clue, ["play", "--character", "rope"])
    assert str(done.exception) == "Rope is not a suspect."
    assert default_profile().settings.character is None


def test_the_advice_about_a_bad_home_is_in_the_systems_language(tmp_path):
    (tmp_path / "file").touch()
    home = {"CLUE_HOME": str(tmp_path / "file" / "home"), "LANGUAGE": "de"}
    done = run("games", env={**os.environ, **home})
    assert "Setze CLUE_HOME" in done.stderr and "directory" not in done.stderr
