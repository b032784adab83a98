"""When a slow table alerts its players, through a real server and a stand-in service."""

import asyncio
import logging

import pytest
from aiohttp import web

from clue_client import (
    Abandon,
    AnswerForMe,
    Audit,
    Configure,
    EndTurn,
    HandOver,
    Leave,
    Notified,
    Notify,
    OptionChanges,
    Rig,
    Roll,
    Show,
    Start,
    Stay,
    Suggest,
)
from clue_client.hosting.settings import server_settings
from clue_client.storage.network import NetworkSettings
from clue_protocol.errors import Unreadable
from clue_protocol.wire.messages import Waiting
from clue_server.store.backup import back_up
from clue_server.turn_alerts.sender import AlertSender
from tests.alert_service import AlertService
from tests.live import KNOWN, caught_up, move, refused

BOBS_MOVE = "Clue, at Ann's table: It is your move, Bob."
OVER = "Clue, at Ann's table: The game is over, Bob. Come and see how it ended."
BOBS_CARDS = Suggest("plum", "dagger", "hall")


@pytest.fixture
async def service(live):
    async with AlertService() as service:
        await live.start({"alert_retry_seconds": 1e-5}, notify_hosts=(service.host,))
        yield service


async def give(table, service, language=None):
    await table.send(Notify(service.url(f"{table.name}-SECRET"), language))
    assert await table.next(Notified) == Notified("sent")


async def slow_game(live, service):
    """Ann is to move, and Bob has given an address."""
    tables = await live.game(rig=KNOWN, rules="speed", move_hours=24)
    await give(tables[1], service)
    assert "this is a test. Bob will" in await service.next("Bob-SECRET")
    return tables


async def go(live, table):
    """Closes a client, and waits until the server has noticed."""
    (running,) = live.server.tables.loaded
    depart, departed = running.depart, asyncio.Event()

    async def depart_and_tell(*who):
        await depart(*who)
        departed.set()

    running.depart = depart_and_tell
    await live.drop(table)
    await departed.wait()


async def sent_to_bob(live, service):
    """All that Bob has had since his test message."""
    await live.server.context.alerts.settled()
    return service.texts("Bob-SECRET")[1:]


async def test_one_alert_as_the_wait_begins_one_before_time_is_out_and_one_at_the_end(
    live, service, clue_home, caplog
):
    caplog.set_level(logging.DEBUG, "clue")
    ann, bob, _ = await slow_game(live, service)
    watcher = await live.raw(ann, name="Dan", watch=True, rules_version=3)
    await go(live, bob)
    await move(ann, BOBS_CARDS)
    assert await sent_to_bob(live, service) == [BOBS_MOVE]

    bob = await live.join(ann, "Bob")
    assert Notified("on") in await caught_up(bob)
    await go(live, bob)
    await watcher.next("suggested")
    await live.restart()
    await live.join(ann, "Eve", watch=True)
    assert await sent_to_bob(live, service) == [BOBS_MOVE]
    await live.pass_time(hours=19)
    await live.pass_time(hours=1)
    warning = "Clue, at Ann's table: You have 5 hours left to move, Bob."
    assert await sent_to_bob(live, service) == [BOBS_MOVE, warning]

    await ann.send(Abandon())
    assert await sent_to_bob(live, service) == [BOBS_MOVE, warning, OVER]
    await ann.next(Audit)
    files = b"".join(file.read_bytes() for file in clue_home.rglob("*") if file.is_file())
    assert b"Bob" in files and b"SECRET" not in files
    (table,) = live.server.tables.loaded
    assert "SECRET" not in f"{caplog.text} {watcher.read} {table.referee.state}"
    assert "notified" not in {message["type"] for message in watcher.read}


async def test_a_whole_team_is_alerted_but_not_while_one_of_it_is_there(live, service):
    ann, bob, cat, dan = await live.game(4, rig=Rig(first=0), teams=True, move_hours=24)
    for table in (bob, cat, dan):
        await give(table, service)
    await go(live, bob), await go(live, cat)
    await move(ann, Roll())
    await move(ann, Stay())
    assert await sent_to_bob(live, service) == []
    await go(live, dan)
    assert await sent_to_bob(live, service) == [BOBS_MOVE]
    assert service.texts("Dan-SECRET")[1:] == [BOBS_MOVE.replace("Bob", "Dan")]
    await live.pass_time(hours=19)
    assert "5 hours left" in (await sent_to_bob(live, service))[1]
    assert [len(service.texts(f"{name}-SECRET")) for name in ("Cat", "Dan")] == [1, 3]


async def test_someone_who_is_there_is_alerted_only_if_he_goes_without_moving(live, service):
    ann, bob, _ = await slow_game(live, service)
    await move(ann, BOBS_CARDS)
    await move(bob, Show("hall"))
    await move(ann, EndTurn())
    assert await sent_to_bob(live, service) == []
    await go(live, bob)
    assert await sent_to_bob(live, service) == [BOBS_MOVE]


async def test_an_answer_that_a_stand_in_gives_brings_no_alert(live, service):
    ann, bob, _ = await slow_game(live, service)
    await bob.send(AnswerForMe(True))
    await go(live, bob)
    await ann.send(Configure(OptionChanges(bot_seconds=10)))
    await move(ann, BOBS_CARDS)
    assert await sent_to_bob(live, service) == []
    await ann.send(Configure(OptionChanges(bot_seconds=0)))
    await move(ann, EndTurn())
    assert await sent_to_bob(live, service) == [BOBS_MOVE]


async def test_an_alert_is_not_tried_again_once_he_has_moved_and_delays_no_move(live, service):
    ann, bob, _ = await slow_game(live, service)
    await go(live, bob)
    service.replies.append(web.Response(status=429, headers={"Retry-After": "1000"}))
    await move(ann, BOBS_CARDS)
    await service.next("Bob-SECRET")
    await move(await live.join(ann, "Bob"), Show("hall"))
    assert await sent_to_bob(live, service) == [BOBS_MOVE]


@pytest.mark.parametrize("is_cut_off", [False, True])
async def test_a_server_that_stops_sends_the_alert_first_and_not_again(
    live, service, is_cut_off, monkeypatch
):
    monkeypatch.setattr("clue_server.turn_alerts.sender._CLOSING_SECONDS", 1000)
    ann, bob, _ = await slow_game(live, service)
    if not is_cut_off:
        await go(live, bob)
    service.replies.extend([web.Response(status=503) for _ in range(4)])
    await move(ann, BOBS_CARDS)
    await live.restart()
    await live.join(ann, "Eve", watch=True)
    assert await sent_to_bob(live, service) == [BOBS_MOVE] * 5  # the last was taken


async def test_a_game_that_is_void_after_a_restore_alerts_as_one_that_ends(live, service, tmp_path):
    ann, bob, cat = await slow_game(live, service)
    await go(live, bob), await go(live, cat)
    back_up(live.settings.data, tmp_path / "copy")
    await move(ann, Suggest("green", "rope", "kitchen"))
    await go(live, ann)
    await live.restore(tmp_path / "copy")
    await live.join(ann, "Ann")
    assert await sent_to_bob(live, service) == [OVER]


async def test_alerts_are_in_his_language_and_a_name_stays_text(live, service):
    ann = await live.open("<!here>@Ann")
    await ann.send(Configure(OptionChanges(move_hours=1)))
    bob = await live.join(ann, "Bob")
    await give(bob, service, "de-AT")
    await ann.send(Start())
    await ann.next(Waiting)
    await ann.send(Abandon())
    await live.server.context.alerts.settled()
    test, *_, over = service.texts("Bob-SECRET")
    assert "Test" in test and over.startswith("Clue, am Tisch von here Ann: Das Spiel ist")


@pytest.mark.parametrize("how", ["off", "leave", "hand_over"])
async def test_the_address_is_forgotten(live, service, how):
    ann, bob, _ = await slow_game(live, service)
    if how == "hand_over":
        await go(live, bob)
        await live.join(ann, "Dan", watch=True)
        await move(ann, BOBS_CARDS)
        await live.pass_time(hours=25)
        await ann.send(HandOver("Bob", "Dan"))
    else:
        await bob.send(Notify(None) if how == "off" else Leave())
    (table,) = live.server.tables.loaded
    stored = await live.server.context.store.load(table.code)
    assert stored.state.named("Bob").alerts is None


async def test_he_is_told_of_a_failure_then_and_at_his_next_visit(live, service):
    ann, bob = await live.lobby(2, move_hours=24)
    service.replies.append(web.Response(status=404))
    await bob.send(Notify(service.url("deleted")))
    assert await bob.next(Notified) == Notified("failed")
    await go(live, bob)
    assert Notified("failed") in await caught_up(await live.join(ann, "Bob"))


async def test_by_default_only_the_three_services_can_be_given_and_only_by_a_player(live):
    ann = await live.open()
    async with AlertService() as service:
        with refused("not_allowed"):
            await ann.send(Notify(service.url("ann")))
        with refused("watching"):
            await (await live.join(ann, "Dan", watch=True)).send(Notify(service.url("dan")))
    assert not service.requests


async def test_a_game_in_which_nobody_gave_an_address_calls_nothing(live, monkeypatch):
    calls = []
    monkeypatch.setattr(AlertSender, "send", lambda *call: calls.append(call))
    ann, *others = await live.game(rig=KNOWN, rules="speed", move_hours=24)
    for other in others:
        await go(live, other)
    await live.pass_time(hours=19)
    await ann.send(Abandon())
    assert calls == []


def test_notify_hosts_are_read_with_or_without_a_port(tmp_path):
    def read(*hosts):
        return server_settings(NetworkSettings(notify_hosts=hosts), tmp_path, None).notify_hosts

    assert read() == ()
    assert read("Ntfy.example", "[::1]:443") == (("ntfy.example", None), ("::1", 443))
    with pytest.raises(Unreadable, match="HOST:PORT"):
        read("http://ntfy.example")
