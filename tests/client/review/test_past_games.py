"""Past games and standings, from saved records."""

import json
import os
import shutil
from datetime import date

import pytest

from clue_client import Accuse, HandedOver, Suggest
from clue_client.environment import default_profile
from clue_client.practice.progress import Progress, greeting
from clue_client.review.past_games import describe_standing, standings
from clue_client.storage.past_games import past_games
from clue_protocol.fairness.audit import audit, not_verified
from clue_protocol.fairness.record import write_record
from clue_protocol.options import Options
from clue_protocol.wire.events import Abandoned, Played
from clue_protocol.wire.fields import Rig
from tests.command import ROOT, run
from tests.offline import NAMES, new_match


def won_by(seat, seed, *entries):
    """The events of a game that this seat wins on the first turn, or with None that nobody wins."""
    match = new_match(3, Options(rules="speed"), seed, Rig(first=seat or 0))
    for entry in entries:
        match.enter(entry)
    if seat is None:
        match.enter(Abandoned("Ann"))
    else:
        by = entries[-1].to if entries else NAMES[seat]
        for move in (Suggest, Accuse):
            match.enter(Played(seat, by, "person", move(*match.game.setup.envelope)))
    return match.events


@pytest.fixture
def save():
    folder = default_profile().disk_folder("records")

    def save(name, events, written=1):
        path = folder / f"{name}.jsonl"
        path.write_bytes(events if isinstance(events, bytes) else write_record(events))
        os.utime(path, (written, written))
        return path

    return save


def listed():
    return past_games(default_profile().records)


def test_games_are_ordered_by_the_names_date_and_then_the_files(save):
    save("2026-03-02-A", won_by(0, 1), written=10)
    save("2026-03-01-B", won_by(1, 2), written=90)
    save("2026-03-02-C", won_by(2, 3), written=20)
    save("renamed", won_by(None, 4), written=200_000)
    assert [game.winner for game in listed()] == ["Cat", "Ann", "Bob", None]


def test_standings_count_wins_and_streaks(save):
    for day, seat in enumerate([1, 1, 1, 0, None, 1, 1], 1):
        save(f"2026-03-0{day}-X", won_by(seat, day))
    assert [(it.name, describe_standing(it)) for it in standings(listed())] == [
        ("Bob", "5 wins in 7 games, the last 2 in a row, best streak 3"),
        ("Ann", "1 win in 7 games"),
        ("Cat", "0 wins in 7 games"),
    ]


def test_the_win_goes_to_whoever_had_the_seat_at_the_end(save):
    save("2026-03-01-X", won_by(1, 1, HandedOver(1, "Bob", "Eve")))
    [game] = listed()
    assert (game.players, game.winner) == (["Ann", "Eve", "Cat"], "Eve")


def test_a_damaged_or_failed_record_is_passed_over(save):
    whole = write_record(won_by(0, 1))
    damaged = [
        b"",
        b"\xff\x00junk",
        b"[" * 5000,
        whole[:-20],
        whole[: whole.rindex(b"\n", 0, -1)],
        whole.replace(b'"winner":0', b'"winner":5'),
        whole.replace(b'{"type":"turn"', b'{"type":turn"'),
        whole.replace(b'"version":1', b'"version":99'),
        whole.replace(b"Ann", b"\\u001b[2J"),
    ]
    for number, data in enumerate(damaged):
        save(f"2026-03-01-{number}", data)
    default_profile().records.save(whole, not_verified("a test"))
    (default_profile().disk_folder("records") / "folder.jsonl").mkdir()
    assert listed() == []
    save("2026-03-01-EDITED", whole.decode().replace("\n", "\r\n").encode("utf-16"))
    assert [game.winner for game in listed()] == ["Ann"]


def test_a_newer_record_is_mentioned_and_an_older_game_is_not_reviewed_in_its_place(save):
    warning = "1 game was saved by a newer Clue, and is left out. Upgrade Clue."
    save("2026-03-02-NEW", b'{"format":"clue-record","version":99}\n', written=20)
    save("2026-03-03-DAMAGED", b"junk", written=30)
    assert Progress(default_profile()).lines() == [warning]
    save("2026-03-01-OLD", won_by(0, 1), written=10)
    assert Progress(default_profile()).lines()[-1] == warning
    assert greeting(default_profile(), date.today()) == [warning]
    assert run("games", "--json").stderr.strip() == warning
    assert "version 99. Upgrade clue" in run("review").stderr


def test_the_start_menu_mentions_a_newer_seat_file():
    seat = default_profile().disk_folder("seats") / "newer.jsonl"
    seat.write_text('{"format":"clue-seat","version":99}\n')
    assert "saved by a newer Clue" in greeting(default_profile(), date.today())[0]


def test_a_game_that_is_audited_again_keeps_its_day_and_counts_once(save):
    events = won_by(0, 1)
    verdict, records = audit(events)[0], default_profile().records
    first = save(f"2020-03-01-{verdict.code}", events)
    assert records.save(write_record(events), verdict) == first
    assert first.stat().st_mtime == 1
    save(f"2020-03-02-{verdict.code}", events)  # as the release would
    assert [game.path for game in listed()] == [first]


def test_the_commands_read_the_releases_records():
    assert "No games yet" in run("games").stdout
    assert "finished no game yet" in run("replay").stderr
    folder = default_profile().disk_folder("records")
    for day, kind in enumerate(("standard", "speed"), 1):
        shutil.copy(ROOT / f"tests/stored/v1/record-{kind}.jsonl", folder / f"2026-03-0{day}.jsonl")

    told = json.loads(run("games", "--json").stdout)
    latest = told["games"][0]
    assert latest["record"] == str(folder / "2026-03-02.jsonl")
    retold = run("replay").stdout
    assert "'s hand: " in retold and "Your hand" not in retold
    assert retold == run("replay", latest["record"]).stdout
    assert f"{latest['winner']} won!" in retold and retold.count("'s turn (") == latest["turns"]
    assert sum(it["played"] for it in told["standings"]) == sum(
        len(game["players"]) for game in told["games"]
    )
    assert f"1. 2026-03-02  {latest['winner']} won in" in run("games").stdout


def test_a_bot_is_listed_by_its_character_and_a_script_still_sees_its_name():
    assert run("play", "--name", "Mia", "--players", 2, input="abandon\nyes\n").returncode == 0
    shown = run("games").stdout
    assert ": Mia, Mustard (normal). Not rated. You worked things out yourself." in shown
    assert "Bot" not in shown
    told = json.loads(run("games", "--json").stdout)
    assert told["games"][0]["players"] == ["Mia", "Bot 1"] and len(told["standings"]) == 2
