"""Whatever has become of one game's files, the person can still play, and is told."""

import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from clue_client import HandOver, OptionChanges, Refusal
from clue_client.hosting.embedded_server import EmbeddedServers
from clue_client.launch.launcher import Launcher
from clue_client.launch.settings import LaunchSettings
from clue_client.storage.network import NetworkSettings
from clue_client.storage.profile import Profile
from clue_protocol.wire.events import Hand
from clue_protocol.wire.messages import Waiting
from tests.command import run
from tests.live import caught_up, person, refused, until


class Agrees:
    async def confirm(self, question, default):
        return True


def launcher(home, **settings):
    network = NetworkSettings(bind="127.0.0.1", port=0)
    launch = LaunchSettings(Profile(home), "Ann", network=network, **settings)
    return Launcher(launch, EmbeddedServers())


def code_of(table):
    return table.invite.rpartition("/")[2]


async def play(home):
    """Plays up to the first `waiting`, resuming if that is offered. Returns the table's code."""
    async with launcher(home) as ann:
        table = (await ann.play(Agrees(), 3, "easy", OptionChanges())).table
        await table.next(Waiting)
        return code_of(table)


async def host(home, **settings):
    async with launcher(home, **settings) as ann:
        return code_of((await ann.host(Agrees(), OptionChanges())).table)


@pytest.mark.parametrize("in_its_place", ["a file", "nothing"])
async def test_a_game_whose_folder_cannot_be_reached_is_skipped(clue_home, tmp_path, in_its_place):
    drive = tmp_path / "drive"
    first = await host(clue_home, data=drive / "clue")
    drive.rename(tmp_path / "unplugged")
    if in_its_place == "a file":
        drive.touch()
    assert launcher(clue_home).unfinished() == []
    assert await host(clue_home) != first
    assert not drive.is_dir()

    drive.unlink(missing_ok=True)
    (tmp_path / "unplugged").rename(drive)
    assert await host(clue_home, data=drive / "clue") == first


async def test_a_file_in_the_place_of_a_data_folder_is_passed_over(clue_home):
    (clue_home / "hosted").mkdir(parents=True)
    (clue_home / "hosted" / "play-1").touch()
    assert await play(clue_home) == await play(clue_home)


@pytest.mark.parametrize("way", [play, host])
async def test_a_game_resumes_in_a_home_that_has_moved(clue_home, tmp_path, way):
    code = await way(clue_home)
    clue_home.rename(tmp_path / "moved")
    assert await way(tmp_path / "moved") == code
    assert not clue_home.exists()


async def test_a_copy_of_a_home_leaves_the_original_alone(clue_home, tmp_path):
    code = await play(clue_home)
    shutil.copytree(clue_home, tmp_path / "copy")
    log = clue_home / "hosted" / "play-1" / "server.log"
    logged = log.read_text()
    assert await play(tmp_path / "copy") == code
    assert "listening" in logged and log.read_text() == logged


@pytest.mark.parametrize(
    ("name", "kept"),
    [("tables.sqlite3", 50), ("tables.sqlite3", -1500), ("tls.pem", 50), ("referee.pem", 50)],
)
async def test_a_file_that_is_cut_short_is_set_aside_and_a_new_game_starts(clue_home, name, kept):
    await play(clue_home)
    file = clue_home / "hosted" / "play-1" / name
    short = file.read_bytes()[:kept]
    file.write_bytes(short)
    played = run("play", "--text", input="no\n")
    assert played.returncode == 0
    assert str(file) in played.stdout and "set aside" in played.stdout
    assert (file.parent / "damaged-1" / name).read_bytes() == short


async def test_a_damaged_game_is_named_once_and_then_stands_in_nobodys_way(clue_home):
    code = await play(clue_home)
    with closing(sqlite3.connect(clue_home / "hosted/play-1/tables.sqlite3")) as db, db:
        db.execute("UPDATE tables SET state = x'c1'")
    with pytest.raises(Refusal, match="This table is damaged"):
        await play(clue_home)
    assert await play(clue_home) != code


@pytest.mark.parametrize("way", [play, host])
async def test_a_persons_own_game_does_not_expire(clue_home, monkeypatch, way):
    code, now = await way(clue_home), time.time
    monkeypatch.setattr(time, "time", lambda: now() + 400 * 86_400)
    assert await way(clue_home) == code


async def test_someone_who_was_handed_a_seat_is_a_player_like_any_other(live, clue_home):
    await live.start(limits={"watchers": 1})
    ann, bob, _ = await live.game()
    await live.drop(bob)
    await until(ann, lambda view: person(view, "Bob").away)
    dan = await live.join(ann, "Dan", watch=True)
    await ann.send(HandOver("Bob", "Dan"))
    await dan.next(Hand)
    await live.join(ann, "Eve", watch=True)  # Dan's place among the watchers is free
    with refused("limit"):
        await live.join(ann, "Fay", watch=True)

    await live.drop(dan)
    await live.drop(await live.join(ann, "Dan", watch=True))
    async with launcher(clue_home) as again:
        (game,) = (game for game in again.unfinished() if "Bob" not in game.description)
        table = (await game.resume(again, Agrees())).table
        await caught_up(table)
        assert (table.name, table.view.you) == ("Dan", 1)
