"""A server that has lost a key says so, and its players are never told that it cheated."""

import sqlite3
from contextlib import closing

import pytest

from clue_client import Abandon, Audit, Link, Notice, Start, Unreachable, Waiting
from clue_server import keys
from clue_server.data_folder import DamagedData
from clue_server.store.lost_keys import make_new_keys
from tests.command import LOOPBACK, run
from tests.live import read_up_to

KEYS = ["referee.pem", "tls.pem"]


@pytest.fixture(autouse=True)
def no_jitter(monkeypatch):
    monkeypatch.setattr("clue_client.connection.link.RETRY_BETWEEN", (0.01, 0.01))


async def lose(live, name):
    tables = await live.game(2)
    await live.stop()
    (live.settings.data / name).unlink()
    return tables


@pytest.mark.parametrize("name", KEYS)
async def test_a_missing_key_is_named_and_none_is_made_until_it_is_asked_for(live, start, name):
    await lose(live, name)
    data = live.settings.data
    refused = run("serve", *LOOPBACK, "--data", data)
    assert refused.returncode == 1 and f"{data / name} is missing" in refused.stderr
    assert "--new-keys" in refused.stderr and not (data / name).exists()
    for flags in (["--new-keys"], []):
        server = start("serve", *LOOPBACK, "--data", data, "--json", *flags)
        server.next("ready")
        server.kill()


@pytest.mark.parametrize("name", KEYS)
async def test_a_server_with_no_tables_just_makes_the_key(live, name):
    await live.start()
    await live.stop()
    (live.settings.data / name).unlink()
    await live.start()
    assert (live.settings.data / name).exists()


async def test_the_wrong_key_is_refused_and_the_right_one_goes_on(live):
    ann, bob = await live.game(2)
    await live.stop()
    path = live.settings.data / "referee.pem"
    right = path.read_bytes()
    path.unlink()
    keys.referee_key(live.settings.data)
    with pytest.raises(DamagedData, match="is not the key that signed"):
        await live.start()
    path.write_bytes(right)
    await live.start()
    await ann.send(Abandon())
    assert (await bob.next(Audit)).verdict == "fair"


async def test_a_new_referee_key_leaves_the_game_not_verified_and_the_next_one_fair(live):
    ann, bob = await lose(live, "referee.pem")
    make_new_keys(live.settings.data)
    await live.start()
    for table in (ann, bob):
        *_, notice, verdict = await read_up_to(table, Audit)
        assert isinstance(notice, Notice) and "key has changed" in notice.message
        assert verdict.summary == "Not verified: the referee's key has changed."
    await ann.send(Start())
    await ann.next(Waiting)
    await ann.send(Abandon())
    assert (await bob.next(Audit)).verdict == "fair"


async def test_new_keys_take_the_moves_only_of_the_games_that_they_give_up(live):
    await lose(live, "referee.pem")
    with closing(sqlite3.connect(live.settings.data / "tables.sqlite3")) as db:
        with db:
            for (code,) in [*db.execute("SELECT code FROM tables"), ("OTHER",)]:
                db.execute("INSERT INTO moves VALUES (?, 0, NULL, NULL, 0, x'00')", (code,))
        make_new_keys(live.settings.data)
        assert db.execute("SELECT code FROM moves").fetchall() == [("OTHER",)]


async def test_a_slow_game_that_is_given_up_leaves_no_deadline_to_wake_its_table(live):
    await live.game(2, move_hours=24)
    await live.stop()
    (live.settings.data / "referee.pem").unlink()
    with closing(sqlite3.connect(live.settings.data / "tables.sqlite3")) as db:
        assert db.execute("SELECT count(due) FROM tables").fetchall() == [(1,)]
        make_new_keys(live.settings.data)
        assert db.execute("SELECT count(due) FROM tables").fetchall() == [(0,)]


async def test_a_new_tls_key_is_named_and_the_client_stops_waiting(live):
    ann, _ = await lose(live, "tls.pem")
    make_new_keys(live.settings.data)
    await live.start()
    await ann.next(Link)
    assert "key has changed" in (await ann.next(Link)).message
    assert (await ann.next(Audit)).summary == "Not verified: the server's key has changed."
    with pytest.raises(Unreachable, match="key has changed"):
        await anext(ann)
