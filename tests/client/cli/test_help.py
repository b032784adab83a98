"""The order and the language of a command's help."""

import re

import pytest
from click.testing import CliRunner

from clue_client.cli import clue
from clue_client.environment import default_profile

FOR_PLAYERS = (
    "play",
    "host",
    "join",
    "learn",
    "puzzle",
    "games",
    "verify",
    "replay",
    "review",
    "notes",
)


def test_a_hosts_flags_come_first_and_a_servers_apart():
    text = CliRunner().invoke(clue, ["host", "--help"]).output
    sections = re.split("\nThe game:|\nThe server:", text)
    own, game, server = (set(re.findall(r"^  (--[\w-]+)", it, re.MULTILINE)) for it in sections)
    assert own >= {"--new", "--name", "--browser", "--internet", "--tunnel"}
    assert game >= {"--teams", "--classic", "--option"}
    assert server >= {"--on", "--bind", "--cert", "--trusted-proxy", "--limit"}


@pytest.mark.parametrize("command", ["", *FOR_PLAYERS])
def test_all_of_a_players_help_comes_through_the_catalogue(command):
    default_profile().settings.remember(language="pseudo")
    text = CliRunner().invoke(clue, [*command.split(), "--help"]).output
    assert text.startswith("Úšáĝé: clue")
    explained = re.findall(r"^  \S.*?  +(\S+)", text, re.MULTILINE)  # each second column's start
    assert explained and not [word for word in explained if re.search("[A-Za-z]", word)]


def test_help_is_in_the_systems_language_until_another_is_chosen(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "es")
    assert "Juega contra bots" in CliRunner().invoke(clue, ["--help"]).output
    assert "Spiele sofort" in CliRunner().invoke(clue, ["play", "--language", "de", "-h"]).output
    assert "Spiele sofort" in CliRunner().invoke(clue, ["--help"]).output


@pytest.mark.parametrize("command", ["serve", "pipe", "simulate", "tournament"])
def test_an_operators_help_stays_english(command):
    english = CliRunner().invoke(clue, [command, "--help"]).output
    default_profile().settings.remember(language="pseudo")
    assert CliRunner().invoke(clue, [command, "--help"]).output == english
