"""A cut connection loses nothing, and doubles nothing."""

import re

import pytest
from msgspec import to_builtins

from clue_client import Bot, Chat, ClueError, Prompt, Rig, Roll, Rolled, Start
from clue_client.connection.handshake import say_hello
from clue_client.connection.table import seat_of
from clue_client.environment import default_profile
from clue_protocol.wire import codec
from clue_protocol.wire.events import seen_by
from clue_protocol.wire.intents import type_of
from clue_protocol.wire.messages import Committed, Dealing
from clue_server.net.connection import Connection
from clue_server.tables.table import ServerTable
from tests.live import move, play_out


@pytest.fixture(autouse=True)
def no_jitter(monkeypatch):
    monkeypatch.setattr("clue_client.connection.link.RETRY_BETWEEN", (0, 0))


def true_story(live, table):
    match = live.server.tables._loaded[table.invite[-12:]].referee.game
    return seen_by(table.view.you, match.events)


@pytest.mark.parametrize("moment", ["before the prompt", "before the answer", "before the ack"])
async def test_a_client_cut_off_at_each_kind_of_prompt(live, monkeypatch, moment):
    cut, tell, handle = set(), Connection.tell, ServerTable.handle

    def first(kind, connection):
        if kind not in cut:
            cut.add(kind)
            connection.transport.abort()
            return True
        return False

    def telling(connection, packed):
        for message in codec.read_frame(codec.frame(packed)):
            if isinstance(message, Prompt):
                any(first(kind, connection) for kind in to_builtins(message.may))
            elif isinstance(message, Dealing | Committed):
                first(type_of(message), connection)
        tell(connection, packed)

    async def handling(table, guest, connection, intent):
        if not (first(type_of(intent), connection) and moment == "before the answer"):
            await handle(table, guest, connection, intent)

    class Curious(Bot):
        """Lets nobody win until every kind of move has come up."""

        def where_to_go(self):
            may = self.view.may
            if "stay" not in cut or (may.passage and "passage" not in cut):
                return may.passage[0] if "stay" in cut else self.view.place
            return super().where_to_go() if "passage" in cut else "lounge"

        def what_to_accuse(self):
            return super().what_to_accuse() if {"choose", "passage", "show"} <= cut else None

    tables = await live.lobby(3, clue_cards=True, rig=Rig(seed=2, dice=((1, 6),) * 1000))
    if moment == "before the prompt":
        monkeypatch.setattr(Connection, "tell", telling)
    else:
        monkeypatch.setattr(ServerTable, "handle", handling)
    await tables[0].send(Start())
    assert all(audit.ok for audit in await play_out(tables, Curious))
    assert cut >= {
        "roll",
        "move",
        "stay",
        "passage",
        "suggest",
        "show",
        "choose",
        "accuse",
        "end_turn",
    }
    assert cut & {"dealing", "commit"} and cut & {"committed", "open"}
    for table in tables:
        assert table.view.events == true_story(live, table)


async def test_an_intent_that_is_sent_twice_counts_once_even_across_a_restart(live):
    ann = await live.open()
    hello = {"name": "Bob", "token": "t" * 32}
    bob = await live.raw(ann, **hello)
    await bob.send(type="chat", text="once", n=1)
    await bob.next("ack")
    await live.restart()
    bob = await live.raw(ann, **hello)
    assert bob.read[0]["n"] == 1
    await bob.send(type="chat", text="once", n=1)
    await bob.send(type="chat", text="next", n=2)
    assert [(await ann.next(Chat)).text for _ in range(2)] == ["once", "next"]


async def test_what_is_sent_while_the_server_is_down_goes_when_it_is_back(live):
    ann, _ = await live.game(2, rig=Rig(first=0))
    first = await ann.next(Prompt)
    await live.stop()
    ann.post(Roll())
    await live.start()
    assert (await ann.next(Prompt)).id == first.id + 1


async def test_a_seat_file_cut_short_by_a_crash_still_gets_the_seat_and_the_audit(live):
    ann, bob = await live.game(2, rig=Rig(first=1))
    await move(bob, Roll())
    await live.drop(bob)
    with seat_of(bob).path.open("ab") as file:
        file.write(b'\n{"type":"sent","att')
    assert all(audit.ok for audit in await play_out([ann, await live.join(ann, "Bob")]))


async def test_a_newer_seat_file_or_settings_file_is_refused(live, clue_home):
    ann = await live.open()
    default_profile().settings.remember(name="Ann")
    for path in (seat_of(ann).path, clue_home / "settings" / "settings.json"):
        path.write_text(re.sub('"version": ?[0-9]', '"version":99', path.read_text(), count=1))
    with pytest.raises(ClueError, match="newer clue"):
        await live.join(ann, "Ann")
    with pytest.raises(ClueError, match="newer clue"):
        _ = default_profile().settings


async def test_a_move_made_by_the_older_window_at_the_last_moment_is_still_yours(live, monkeypatch):
    ann, bob = await live.game(2, rig=Rig(first=1))

    async def slow_say_hello(*arguments):
        await move(bob, Roll())
        return await say_hello(*arguments)

    monkeypatch.setattr("clue_client.connection.take_over.say_hello", slow_say_hello)
    assert all(audit.ok for audit in await play_out([ann, await live.join(ann, "Bob")]))


async def test_a_move_sent_before_the_deal_is_told_is_still_yours(live, monkeypatch):
    (ann,) = await live.lobby(1, bots=1, rig=Rig(first=0))
    handle = ServerTable.handle

    async def handling(table, guest, connection, intent):
        if type_of(intent) == "open":
            ann.post(Roll())
        await handle(table, guest, connection, intent)

    monkeypatch.setattr(ServerTable, "handle", handling)
    await ann.send(Start())
    await ann.next(Rolled)
    await ann.next(Prompt)
    assert (await ann.play(Bot())).ok


async def test_a_first_join_whose_reply_is_lost_can_be_tried_again(live, monkeypatch):
    ann = await live.open()
    with monkeypatch.context() as patch, pytest.raises(ClueError, match="Try again"):
        patch.setattr(Connection, "tell", lambda connection, _: connection.transport.abort())
        await live.join(ann, "Bob")
    assert (await live.join(ann, "Bob")).name == "Bob"
