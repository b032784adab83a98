"""What earlier releases stored still opens, whole. Never edit the files in stored/: add more."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from clue_client import Audit, Chat, Start, Started, Waiting
from clue_client.connection.table import seat_of
from clue_client.detective import deduce
from clue_client.environment import default_profile
from clue_client.storage.folder import DiskFolder
from clue_client.storage.help_used import PlayedWith
from clue_client.storage.memos import Memo
from clue_client.storage.seat_file import SeatFile, file_name_for
from clue_client.storage.settings import Settings
from clue_client.table.sheet.notepad import Notepad
from clue_client.ui.web.profiles import BrowserProfiles, notes_of, seat_to_return_to
from clue_protocol.errors import ClueError
from clue_protocol.fairness.audit import audit_record
from clue_protocol.fairness.record import write_record
from clue_protocol.invite import Invite, read_invite
from clue_protocol.options import Options
from clue_protocol.received import unknown_field
from clue_protocol.wire.messages import DealFailed
from clue_server import keys
from clue_server.limits import Limits
from clue_server.net.port_mapping.left_open import PermanentMapping
from clue_server.referee.state import Guest, State
from tests.client.logbook.reading import read_log
from tests.command import run
from tests.live import caught_up, person, play_out
from tests.offline import HOUSE_RULES, KEY

STORED = Path(__file__).with_name("stored")


@pytest.mark.parametrize("path", sorted(STORED.glob("*/record-*")), ids=lambda path: path.name)
def test_a_recorded_game_replays_exactly(path):
    verdict, events = audit_record(path.read_bytes())
    assert verdict.ok, verdict.summary
    assert write_record(events).split() == path.read_bytes().split()


async def restored(live, monkeypatch, database):
    """The invite to the one table of a stored database."""
    live.settings.data.mkdir()
    monkeypatch.setattr("clue_server.keys.referee_key", lambda data: KEY)
    (live.settings.data / "referee.pem").touch()
    db = sqlite3.connect(live.settings.data / "tables.sqlite3")
    db.executescript((STORED / database).read_text())
    (code,) = db.execute("SELECT code FROM tables").fetchone()
    db.close()
    keys.own_certificate(live.settings.data)
    return (await live.start(limits={"idle_days": 10**6})).local.to(code)


async def reopened(live, monkeypatch, database, seat_prefix, names=("Ann", "Bob")):
    """These people, back at that table with their stored seats."""
    return await rejoined(live, await restored(live, monkeypatch, database), seat_prefix, names)


async def rejoined(live, invite, seat_prefix, names=("Ann", "Bob")):
    seats = default_profile().disk_folder("seats")
    for name in names:
        shutil.copy(
            STORED / f"{seat_prefix}-{name.lower()}.jsonl", seats / file_name_for(invite, name)
        )
    return [await live.join(invite, name) for name in names]


async def test_a_stored_backup_goes_on_with_its_own_keys(live):
    shutil.copytree(STORED / "v4/backup", live.settings.data)
    old = read_invite(SeatFile(DiskFolder(STORED / "v4"), "seat-backup-ann.jsonl").joined.invite)
    invite = (await live.start(limits={"kept_days": 10**6})).local.to(old.code)
    assert invite.fingerprint == old.fingerprint
    tables = await rejoined(live, invite, "v4/seat-backup")
    assert all(audit.ok for audit in await play_out(tables))


async def test_a_stored_game_with_every_house_rule_goes_on(live, monkeypatch):
    ann, bob = await reopened(live, monkeypatch, "v2/tables-house-rules.sql", "v2/seat-house-rules")
    assert [audit.verdict for audit in await play_out([ann, bob])] == ["fair", "fair"]
    assert ann.view.options == Options(bot_seconds=0, **HOUSE_RULES)


async def test_a_stored_game_goes_on_after_a_seat_moved_to_another_device(live, monkeypatch):
    ann, bob = await reopened(live, monkeypatch, "v2/tables-moved-seat.sql", "v2/seat-moved")
    audits = await play_out([ann, bob])
    assert all(audit.ok and "Bob's place moved" in audit.summary for audit in audits)
    assert Notepad(bob.view, seat_of(bob), Settings()).marks == {("rope", 0): "?"}


async def test_a_stored_slow_game_goes_on_with_the_time_that_was_left(live, monkeypatch):
    tables = await reopened(live, monkeypatch, "v4/tables-slow.sql", "v4/seat-slow")
    assert (await tables[0].next(Waiting)).seconds_left == 4 * 3600
    assert all(audit.ok for audit in await play_out(tables))


@pytest.mark.parametrize(
    "database", ["v1/tables.sql", "v2/tables-evening.sql", "v3/tables-lent.sql"]
)
async def test_an_older_database_keeps_deadlines_for_slow_games_only(live, monkeypatch, database):
    await restored(live, monkeypatch, database)
    store = live.server.context.store
    assert await store.first_due() is None
    ann, _ = await live.game(2, move_hours=4)
    assert await store.first_due() == (read_invite(ann.invite).code, 3 * 3600)


async def test_a_game_in_a_version_1_database_goes_on_from_version_1_seats(live, monkeypatch):
    ann, bob = await reopened(live, monkeypatch, "v1/tables.sql", "v1/seat")
    assert (await bob.next(Chat)).text == "back soon"
    assert Notepad(bob.view, seat_of(bob), Settings()).marks == {("rope", 0): "?"}
    assert all(audit.ok for audit in await play_out([ann, bob]))


def test_a_version_1_seat_is_looked_for_under_the_same_file_name():
    assert (
        file_name_for(Invite("host", 1, "CODE", "A" * 26), "Ann")
        == "203c5a4ede9ca0e8ac0a1c9f9082303a.jsonl"
    )


def test_version_1_settings(clue_home):
    (clue_home / "settings").mkdir(parents=True)
    shutil.copy(STORED / "v1/settings.json", clue_home / "settings")
    assert default_profile().settings == Settings(1, "Ann", "full", {"goal"})
    default_profile().settings.remember(language="de")
    assert default_profile().settings == Settings(2, "Ann", "full", {"goal"}, language="de")


def test_the_help_used_in_a_game(clue_home):
    (clue_home / "help").mkdir(parents=True)
    shutil.copy(STORED / "v3/help-used.json", clue_home / "help/deal.json")
    assert default_profile().help_used.of("deal") == PlayedWith(2, "facts")


def test_a_newer_file_of_the_help_used_is_refused_and_left_alone(clue_home):
    (clue_home / "help").mkdir(parents=True)
    newer = (STORED / "v3/help-used.json").read_bytes().replace(b'"version":1', b'"version":2')
    (clue_home / "help/deal.json").write_bytes(newer)
    with pytest.raises(ClueError, match="newer clue"):
        default_profile().help_used.of("deal")
    default_profile().help_used.add("deal", 2, "full")
    assert (clue_home / "help/deal.json").read_bytes() == newer


def test_every_setting_has_a_sample_that_opens_whole():
    opened = msgspec.to_builtins(Settings.load(DiskFolder(STORED / "v4")), order="deterministic")
    stored = json.loads((STORED / "v4/settings.json").read_bytes())
    assert opened == stored | {"puzzle_days": sorted(stored["puzzle_days"])}


def test_a_port_that_was_left_open():
    mapping = PermanentMapping.load(STORED / "v4")
    assert (mapping.gateway, mapping.outer_port, mapping.port) == ("192.168.1.1", 7655, 7654)


def test_a_typed_log_with_a_table_and_a_winner():
    assert deduce(read_log((STORED / "v4/notes.txt").read_bytes())).deals == 480


def test_settings_with_a_lesson_and_a_streak(clue_home):
    (clue_home / "settings").mkdir(parents=True)
    shutil.copy(STORED / "v3/settings-practice.json", clue_home / "settings/settings.json")
    settings = default_profile().settings
    assert settings.knows_the_game
    assert sorted(map(str, settings.puzzle_days)) == ["2026-12-29", "2026-12-30"]


def test_settings_with_every_choice(clue_home):
    (clue_home / "settings").mkdir(parents=True)
    shutil.copy(STORED / "v2/settings.json", clue_home / "settings")
    chosen = Settings(1, help_level="full", character="plum", effects=False, brief=True)
    assert default_profile().settings == chosen


EVENING = ("v2/tables-evening.sql", "v2/seat-evening")


async def test_a_second_game_goes_on_with_its_teams_marks_requests_and_moved_seats(
    live, monkeypatch
):
    tables = await reopened(live, monkeypatch, *EVENING, ("Ann", "Bob", "Cat", "Dan"))
    for table in tables:
        await caught_up(table)
    ann, rope, hall = tables[0], ("rope", "envelope", "?"), ("hall", "envelope", "?")
    # Ann's mark is not in her seat's file, so it has come from the database.
    assert [seat_of(table).marks(2).cells for table in tables] == [(rope,), (rope,), (hall,), ()]
    assert [request.kind for request in ann.view.lobby.requests] == ["pause"]
    assert person(ann.view, "Bob").let_in_by == "Ann"
    assert all(audit.ok for audit in await play_out(tables))


async def test_a_watcher_who_missed_the_end_of_the_game_before_is_told_it(live, monkeypatch):
    invite = await restored(live, monkeypatch, EVENING[0])
    token = SeatFile(DiskFolder(STORED / "v2"), "seat-evening-zoe.jsonl").token
    zoe = await live.raw(str(invite), name="Zoe", token=token, watch=True, attempt=1)
    course = [told["type"] for told in zoe.read if told["type"] in ("started", "ended")]
    assert course == ["started", "ended", "started"]


async def test_a_stored_lobby_tells_of_its_failed_deal_and_uses_no_number_twice(live, monkeypatch):
    ann, bob = await reopened(live, monkeypatch, "v2/tables-failed-deal.sql", "v2/seat-failed-deal")
    assert "Bob" in (await bob.next(DealFailed)).message
    await ann.send(Start())
    assert (await ann.next(Started)).attempt == 4


async def test_a_stored_table_tells_a_late_player_that_its_game_was_voided(live, monkeypatch):
    ann, bob = await reopened(live, monkeypatch, "v3/tables-voided.sql", "v3/seat-voided")
    assert "restored from a backup" in (await bob.next(Audit)).summary
    assert not [told for told in await caught_up(ann) if isinstance(told, Audit)]


@pytest.mark.parametrize(
    ("database", "kept"),
    [("v1/tables.sql", True), (EVENING[0], True), ("v2/tables-failed-deal.sql", False)],
)
async def test_a_table_from_an_older_database_is_kept_if_it_has_a_game(
    live, monkeypatch, database, kept
):
    invite = await restored(live, monkeypatch, database)
    monkeypatch.setattr("time.time", lambda: 4e9)
    expired = await live.server.context.store.expired(Limits(kept_days=10**6))
    assert expired == ([] if kept else [invite.code])


def test_a_browser_finds_its_stored_profile_by_its_secret(tmp_path):
    profile = BrowserProfiles(shutil.copytree(STORED / "v2/browsers", tmp_path / "b")).of("ab" * 32)
    (seat,) = profile.seats.recent()
    assert seat_to_return_to(profile, read_invite(seat.joined.invite)).name == "Mia"
    assert profile.settings.name == "Mia"


def test_a_phone_finds_its_stored_notes_by_its_secret(tmp_path):
    profile = BrowserProfiles(shutil.copytree(STORED / "v4/browsers", tmp_path / "b")).of("cd" * 24)
    (name,) = notes_of(profile)
    sheet = deduce(read_log(profile.notes.read(name)))
    assert (sheet.holder("white"), sheet.holder("dagger")) == (1, 2)


def test_every_seat_opens_whole_and_every_kind_of_note_has_a_sample():
    seen = set()
    for path in [*STORED.glob("*/seat-*"), *STORED.glob("*/browsers/*/seats/*")]:
        memos = SeatFile(DiskFolder(path.parent), path.name).memos
        lines = [json.loads(line) for line in path.read_bytes().splitlines()[1:]]
        assert len(memos) == len(lines), path
        if "v2" in path.relative_to(STORED).parts:
            assert json.loads(msgspec.json.encode(memos)) == lines, path
        seen |= set(map(type, memos))
    assert seen == set(get_args(Memo))


def test_every_state_opens_whole_and_every_field_since_version_1_has_a_sample():
    seen = set()
    for path in STORED.glob("v[2-9]/tables*.sql"):
        with closing(sqlite3.connect(":memory:")) as db:
            db.executescript(path.read_text())
            (row,) = db.execute("SELECT state FROM tables").fetchone()
        stored, state = msgspec.msgpack.decode(row), msgspec.msgpack.decode(row, type=State)
        assert unknown_field(stored, state) is None
        seen |= {*stored, *(field for guest in stored["guests"] for field in guest)}
    for kind, last_in_version_1 in ((State, "last_id"), (Guest, "wins")):
        fields = kind.__struct_fields__
        assert set(fields[fields.index(last_in_version_1) + 1 :]) <= seen


@pytest.mark.parametrize(
    ("sample", "place", "command"),
    [
        ("settings.json", "settings/settings.json", ["play", "--text"]),
        ("record-classic.jsonl", "game.jsonl", ["verify", "game.jsonl"]),
        ("notes.txt", "notes.txt", ["notes", "notes.txt"]),
    ],
)
def test_a_newer_file_is_refused_and_left_alone(sample, place, command, clue_home):
    text = (STORED / "v2" / sample).read_text("utf-8")
    newer = re.sub(r'(version"?: ?)\d', r"\g<1>3", text, count=1).encode()
    (clue_home / place).parent.mkdir(parents=True)
    (clue_home / place).write_bytes(newer)
    done = run(*command, cwd=clue_home)
    assert done.returncode and "upgrade clue" in done.stderr.lower()
    assert (clue_home / place).read_bytes() == newer
