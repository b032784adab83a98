"""A seat moves to another device, by its player's code or the owner's word, and leaks nothing."""

import asyncio
import dataclasses
import time
from dataclasses import replace

import msgpack
import pytest

from clue_client import (
    Abandon,
    Accuse,
    Allow,
    Audit,
    Bot,
    Deny,
    Envelope,
    HandedOver,
    HandOver,
    Leave,
    Lock,
    OfferSeat,
    Rematch,
    Start,
    Suggest,
    Waiting,
)
from clue_client.connection.table import join_table, seat_of
from clue_client.storage.profile import Profile
from clue_protocol.invite import read_invite
from clue_protocol.wire.fields import OwnMarks
from tests.command import run
from tests.live import ENVELOPE, HANDS, KNOWN, caught_up, move, person, play_out, refused, until

CODE, TOKEN = "ABCDEFGH", "t" * 32
WRONG = ("plum", "rope", "hall")


async def device(live, table, name="", code=None, profile=None, **keywords):
    """Joins from another device, and catches up."""
    invite = replace(read_invite(table.invite), seat_code=code)
    joined = await live._enter(join_table(profile or Profile.in_memory(), invite, name, **keywords))
    await caught_up(joined)
    return joined


async def asking(live, owner, name, **keywords):
    """A device that waits to be let in, and its request as the owner sees it."""
    told = asyncio.Queue()
    task = asyncio.create_task(device(live, owner, name, ask_owner=told.put_nowait, **keywords))
    sentence = await told.get()
    await until(owner, lambda view: any(str(r.number) in sentence for r in view.lobby.requests))
    return task, owner.view.lobby.requests[-1]


async def goes_away(live, table, owner):
    await live.drop(table)
    await until(owner, lambda view: (gone := person(view, table.name)) and gone.away)


async def accuses_wrongly(table):
    await move(table, Suggest(*ENVELOPE))
    await move(table, Accuse(*WRONG))
    await table.next(Envelope)


async def test_a_code_moves_the_seat_name_and_marks_once_and_the_old_token_dies(live):
    ann, bob, cat = await live.game(3, rig=KNOWN, rules="speed")
    marks = OwnMarks(1, (("rope", 2, "✓"), ("hall", "envelope", "?")))
    await move(ann, Suggest("white", "wrench", "study"))
    await ann.send(OfferSeat(CODE, marks))
    phone = await device(live, ann, code=CODE)
    assert (phone.name, phone.view.hand, seat_of(phone).marks(1)) == ("Ann", HANDS[0], marks)
    assert phone.view.lobby.owner_name == "Ann"

    with refused("seat_moved"):
        await ann.next(Audit)
    with refused("seat_moved"):
        await live.join(ann, "Ann")
    with refused("wrong_code"):
        await device(live, ann, code=CODE)

    audits = await play_out([phone, bob, cat])
    assert all(a.ok and "with Ann's place moved to another device:" in a.summary for a in audits)
    assert HandedOver(0, "Ann", "Ann") in bob.view.ended.moves
    assert run("verify", audits[1].record).returncode == 0


async def test_a_code_expires_and_a_new_one_ends_the_last(live, monkeypatch):
    ann, _ = await live.lobby(2)
    await ann.send(OfferSeat("22222222"))
    await ann.send(OfferSeat(CODE))
    with refused("wrong_code"):
        await device(live, ann, code="22222222")
    [table] = live.server.tables.loaded
    table.referee.settings = dataclasses.replace(
        table.referee.settings, clock=lambda: time.time() + 301
    )
    with refused("wrong_code"):
        await device(live, ann, code=CODE)


async def test_wrong_codes_count_against_the_limit_even_with_a_good_token(live):
    await live.start(limits={"wrong_codes_per_minute": 3})
    ann, bob = await live.lobby(2)
    await ann.send(OfferSeat(CODE))

    async def guess(code):
        raw = await live.raw(ann)
        await raw.send(type="hello", name="Bob", token=seat_of(bob).token, seat_code=code)
        return (await raw.next("error"))["code"]

    answers = await asyncio.gather(*(guess(f"{number}" * 8) for number in range(6)))
    assert sorted(answers) == ["limit"] * 3 + ["wrong_code"] * 3
    assert await guess(CODE) == "limit"


async def test_a_hello_whose_answer_was_lost_can_be_said_again(live):
    ann, bob, _ = await live.game(3)
    await bob.send(OfferSeat(CODE))
    for _ in range(2):
        raw = await live.raw(ann, name="", token=TOKEN, seat_code=CODE)
    assert raw.read[0]["name"] == "Bob"
    assert [message["type"] for message in raw.read].count("handed_over") == 1


async def test_a_seat_that_goes_there_and_back_and_moves_after_the_end_is_never_unfair(live):
    ann, bob, cat = await live.game(3, rig=KNOWN, rules="speed")
    await move(ann, Suggest(*ENVELOPE))
    await ann.send(OfferSeat(CODE))
    phone = await device(live, ann, code=CODE)
    await move(phone, Accuse(*WRONG))
    await phone.send(OfferSeat(CODE))  # a seat that is out moves by its own code
    ann = await live.join(f"{ann.invite}/ABCD-EFGH", "anything")
    assert all(audit.ok for audit in await play_out([ann, bob, cat]))

    await bob.send(OfferSeat(CODE))
    bob = await device(live, bob, code=CODE)
    assert bob.view.audit.ok
    await ann.send(Rematch())
    await ann.send(Start())
    await ann.settled()
    await until(ann, lambda view: view.started.attempt == 2)
    await ann.send(Abandon())
    for table in (ann, bob, cat):
        await until(table, lambda view: view.started.attempt == 2 and view.audit)
        assert table.view.audit.ok and not table.view.audit.discarded


async def test_the_device_that_a_seat_left_can_come_to_a_later_game(live):
    ann, bob, cat = await live.game(3, rules="speed")
    await bob.send(OfferSeat(CODE))
    phone = await device(live, bob, code=CODE)
    await play_out([ann, phone, cat])
    await phone.send(Leave())
    await ann.send(Rematch())
    bob = await live.join(ann, "Bob")
    assert not [message for message in await caught_up(bob) if isinstance(message, Audit)]
    await ann.send(Start())
    await bob.next(Waiting)
    await ann.send(Abandon())
    audit = await bob.next(Audit)
    assert audit.ok and not audit.discarded


async def finished_on_a_phone(live):
    """Bob's laptop was dealt a game that ended on his phone, and the table is in its lobby."""
    ann = await live.open()
    profile = Profile.in_memory()
    laptop = await device(live, ann, "Bob", profile=profile)
    await ann.send(Start())
    await laptop.next(Waiting)
    await laptop.send(OfferSeat(CODE))
    phone = await device(live, ann, code=CODE)
    await live.drop(laptop)
    await ann.send(Abandon())
    await ann.send(Rematch())
    return ann, phone, profile


async def test_a_device_that_is_let_back_in_a_game_later_finds_both_games_fair(live):
    ann, phone, profile = await finished_on_a_phone(live)
    await ann.send(Start())
    await until(phone, lambda view: view.started.attempt == 2)
    await goes_away(live, phone, ann)
    coming, request = await asking(live, ann, "Bob", profile=profile)
    await ann.send(Allow(request.number))
    laptop = await coming
    await ann.send(Abandon())
    assert (await laptop.next(Audit)).verdict == "fair"
    assert len(profile.records.passed()) == len(profile.records.names()) == 2


async def test_a_device_that_gets_its_seat_back_does_not_judge_a_game_that_ended_elsewhere(live):
    ann, phone, profile = await finished_on_a_phone(live)
    await phone.send(OfferSeat(CODE))
    await live.drop(await device(live, ann, code=CODE, profile=profile))
    laptop = await device(live, ann, "Bob", profile=profile)
    assert laptop.view.audit is None
    await ann.send(Start())
    await laptop.next(Waiting)
    await ann.send(Abandon())
    assert (await laptop.next(Audit)).summary.startswith("Fair game, ended early:")


async def test_a_seat_that_gave_no_share_gives_one_from_a_device_that_does(live):
    ann = await live.open()
    phone = await device(live, ann, "Bob", share=False)
    await phone.send(OfferSeat(CODE))
    laptop = await device(live, ann, code=CODE)
    await ann.send(Start())
    await laptop.next(Waiting)
    await ann.send(Abandon())
    assert (await laptop.next(Audit)).verdict == "fair"
    assert len(laptop.view.started.commitments) == 3


async def test_a_seat_moves_even_if_that_takes_the_game_past_its_limit(live):
    await live.start(limits={"game_moves": 1})
    ann, bob, _ = await live.game(3, rig=KNOWN, rules="speed")
    await move(ann, Suggest(*ENVELOPE))
    await bob.send(OfferSeat(CODE))
    phone = await device(live, ann, code=CODE)
    assert phone.name == "Bob" and phone.view.audit.ok


async def test_the_owner_lets_someone_back_in_by_name_in_everyones_sight(live):
    ann, bob, cat = await live.game(3, rig=KNOWN, rules="speed")
    await bob.send(OfferSeat(CODE))
    with refused("name_taken"):  # he is still connected
        await device(live, ann, "Bob", ask_owner=print)
    await goes_away(live, bob, ann)
    with refused("name_taken"):  # a script that has not asked for this
        await device(live, ann, "Bob")

    waiting, request = await asking(live, ann, "Bob")
    await until(cat, lambda view: view.lobby.requests == (request,))
    with refused("name_taken"):  # one at a time
        await device(live, ann, "Bob", ask_owner=print)
    with refused("not_owner"):
        await cat.send(Allow(request.number))
    await ann.send(Allow(request.number))
    laptop = await waiting
    assert (laptop.name, laptop.view.hand) == ("Bob", HANDS[1])
    with refused("seat_moved"):
        await live.join(ann, "Bob")
    with refused("wrong_code"):  # whoever has the old device has that code too
        await device(live, ann, code=CODE)
    audits = await play_out([ann, laptop, cat])
    assert all(audit.ok for audit in audits)
    assert "Bob's place moved to another device by Ann" in audits[2].summary


async def test_whoever_asks_is_told_nothing_and_a_no_changes_nothing(live):
    ann, bob, _ = await live.game(3)
    await goes_away(live, bob, ann)
    raw = await live.raw(ann)
    await raw.send(type="hello", name="Bob", token=TOKEN, take_over=True)
    await raw.send(type="chat", text="let me in")
    await until(ann, lambda view: view.lobby.requests)
    await ann.send(Deny(ann.view.lobby.requests[0].number))
    told = [message async for frame in _frames(raw) for message in frame]
    assert [(m["type"], m["code"]) for m in told] == [("error", "owner_asked")]

    waiting, request = await asking(live, ann, "Bob")
    await live.join(ann, "Bob")  # he was only slow, and that ends the request
    with refused("name_taken"):
        await waiting
    with refused("stale"):
        await ann.send(Allow(request.number))


async def _frames(raw):
    await raw.socket.wait_closed()
    with pytest.raises(Exception, match="4000"):
        while True:
            yield msgpack.unpackb(await raw.socket.recv())


async def test_a_request_outlasts_its_connection_and_the_server(live, monkeypatch):
    monkeypatch.setattr("clue_client.connection.take_over._PAUSE_SECONDS", 0.01)
    ann, bob, _ = await live.lobby(3)
    await goes_away(live, bob, ann)
    phone = Profile.in_memory()
    waiting, request = await asking(live, ann, "Bob", profile=phone)
    waiting.cancel()
    waiting, again = await asking(live, ann, "Bob", profile=phone)
    assert again == request

    await live.restart()
    await ann.send(Allow(request.number))
    assert (await waiting).name == "Bob"


async def test_nobody_can_ask_for_a_seat_that_is_out_a_bots_or_at_a_locked_table(live):
    ann, bob = await live.game(2, bots=1, rig=KNOWN, rules="speed")
    await accuses_wrongly(ann)
    await goes_away(live, ann, bob)
    for name in ("Ann", "Bot 1"):
        with refused("name_taken"):
            await device(live, bob, name, ask_owner=print)
    ann = await live.join(bob, "Ann")
    await ann.send(Lock())
    await live.drop(bob)
    with refused("table_locked"):
        await device(live, ann, "Bob", ask_owner=print)


async def test_a_bots_seat_is_given_away_only_until_someone_sees_the_envelope(live):
    [ann] = await live.game(1, bots=2, rig=KNOWN, rules="speed")
    dan, eve = [await device(live, ann, name, watch=True) for name in ("Dan", "Eve")]
    await ann.send(HandOver("Bot 1", "Dan"))
    await until(dan, lambda view: view.hand == HANDS[1])
    await accuses_wrongly(ann)
    with refused("not_allowed"):
        await ann.send(HandOver("Bot 2", "Eve"))
    assert all(audit.ok for audit in await play_out([ann, dan]))
    await eve.next(Audit)
    assert not eve.view.hand


async def test_a_code_does_not_outlive_a_hand_over(live):
    ann, bob, _ = await live.game(3)
    await bob.send(OfferSeat(CODE))
    await goes_away(live, bob, ann)
    dan = await device(live, ann, "Dan", watch=True)
    with refused("watching"):
        await dan.send(OfferSeat(CODE))
    await ann.send(HandOver("Bob", "Dan"))
    with refused("wrong_code"):
        await device(live, ann, code=CODE)


async def test_a_game_with_every_kind_of_move_is_fair_to_all(live):
    ann, bob, cat = await live.lobby(3, bots=1)
    await ann.send(Start())
    await ann.next(Waiting)
    dan = await device(live, ann, "Dan", watch=True)
    await ann.send(HandOver("Bot 1", "Dan"))
    await goes_away(live, bob, ann)
    waiting, request = await asking(live, ann, "Bob")
    await ann.send(Allow(request.number))
    await ann.send(OfferSeat(CODE))
    ann = await device(live, ann, code=CODE)

    audits = await play_out([ann, await waiting, cat, dan], Bot)
    assert sum(isinstance(entry, HandedOver) for entry in ann.view.ended.moves) == 3
    assert {(audit.verdict, audit.code) for audit in audits} == {("fair", audits[0].code)}
    assert run("verify", audits[2].record).returncode == 0
