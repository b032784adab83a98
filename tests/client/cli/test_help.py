"""The order and the language of a command's help."""

import ctypes
import re
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from clue_client.cli.commands import clue
from clue_client.environment import default_profile, system_language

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


@pytest.mark.parametrize(
    ("typed", "answer"),
    [("play --help --language de", "Spiele sofort"), ("play --nme --language de", "Fehler: ")],
)
def test_the_language_applies_to_what_was_typed_before_it(typed, answer):
    assert answer in CliRunner().invoke(clue, typed.split()).output


@pytest.fixture
def no_locale(monkeypatch):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ("LANG=es_MX.UTF-8", "es"),
        ("LC_MESSAGES=fr_CA LANG=de_DE", "fr"),
        ("LC_ALL=de_AT@euro LC_MESSAGES=fr_CA", "de"),
        ("LANGUAGE=pt:es LANG=pt_BR", "es"),
        ("LANGUAGE= LANG=fr_FR", "fr"),
        ("LC_ALL=C LANG=de_DE", "en"),
        ("LANG=POSIX", "en"),
        ("LANG=pt_BR", "en"),
    ],
)
def test_the_first_variable_that_is_set_gives_the_language(
    no_locale, monkeypatch, variables, language
):
    for variable in variables.split():
        monkeypatch.setenv(*variable.split("="))
    assert system_language() == language


@pytest.mark.parametrize(
    ("identifier", "language"),
    [(0x0C07, "de"), (0x080A, "es"), (0x580A, "es"), (0x0C0C, "fr"), (0x0416, "en"), (0, "en")],
    ids=["Austria", "Mexico", "Latin America", "Canada", "Brazil", "none"],
)
def test_windows_gives_its_display_language(no_locale, monkeypatch, identifier, language):
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: identifier)
    with monkeypatch.context() as windows:
        windows.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
        windows.setattr(sys, "platform", "win32")
        found = system_language()
    assert found == language


@pytest.mark.parametrize("command", ["serve", "pipe", "simulate", "tournament"])
def test_an_operators_help_stays_english(command):
    english = CliRunner().invoke(clue, [command, "--help"]).output
    default_profile().settings.remember(language="pseudo")
    assert CliRunner().invoke(clue, [command, "--help"]).output == english
