import asyncio

import pytest

from clue_client import (
    Abandon,
    AddBot,
    Announce,
    Configure,
    Leave,
    Lobby,
    Lock,
    OptionChanges,
    Pick,
    Refusal,
    Rematch,
    Remove,
    Rig,
    RigGame,
    Roll,
    Start,
    Started,
)
from tests.live import KNOWN, person, play_out, refused, until
from tests.offline import NAMES


async def test_seats_go_round_in_the_order_of_joining_and_picks_are_kept(live):
    ann, bob, cat = await live.lobby()
    await cat.send(Pick("scarlett"))
    with pytest.raises(Refusal, match="Cat has picked Miss Scarlett"):
        await bob.send(Pick("scarlett"))
    await ann.send(Start())
    started = await bob.next(Started)
    seats = [(side.name, side.character) for side in started.seats]
    assert seats == [("Ann", "mustard"), ("Bob", "peacock"), ("Cat", "scarlett")]
    assert (started.you, bob.view.lobby.you, bob.view.lobby.owner) == (1, 1, 0)


async def test_codes_are_long_and_never_alike(live):
    codes = {(await live.open()).invite.rpartition("/")[2] for _ in range(5)}
    assert len(codes) == 5 and {len(code) for code in codes} == {12}


async def test_a_wrong_code(live):
    with pytest.raises(Refusal, match="No table on this server has that code"):
        await live.join((await live.address()).to("NOSUCHTABLE"), "Bob")


async def test_however_they_race_each_gets_one_seat_or_hears_that_the_table_is_full(live):
    ann = await live.open()
    joins = (live.join(ann, f"Guest {number}") for number in range(9))
    results = await asyncio.gather(*joins, return_exceptions=True)
    assert [result.code for result in results if isinstance(result, Refusal)] == ["table_full"] * 4
    seats = [(await table.next(Lobby)).you for table in results if not isinstance(table, Refusal)]
    assert sorted(seats) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("name", ["Ann", "ANN", " ann ", "A\u200bnn", "Ａｎｎ"])
async def test_without_the_token_a_name_gets_nobodys_seat(live, name):
    ann = await live.open()
    await live.drop(ann)
    raw = await live.raw(ann)
    await raw.send(type="hello", name=name, token="x" * 32)
    assert (await raw.next("error"))["code"] == "name_taken"


@pytest.mark.parametrize("name", ["", " ", "\u200b", "x" * 25, "\x1b[2J", "a\u202eb"])
async def test_a_bad_name(live, name):
    raw = await live.raw(await live.open())
    await raw.send(type="hello", name=name)
    assert (await raw.next("error"))["code"] == "bad_name"


async def test_a_started_table_takes_only_watchers(live):
    ann, _ = await live.game(2)
    with pytest.raises(Refusal, match="as a watcher"):
        await live.join(ann, "Cat")
    assert (await (await live.join(ann, "Cat", watch=True)).next(Started)).you is None


async def test_a_client_that_offers_to_watch_is_told_that_the_game_is_over(live):
    ann, _ = await live.game(2)
    await ann.send(Abandon())
    raw = await live.raw(ann)
    await raw.send(type="hello", name="Cat", wants_seat=True)
    error = await raw.next("error")
    assert error["message"] == error["reason"] == "This table's game is over."


@pytest.mark.parametrize(
    "intent", [Start(), AddBot(), Lock(), Remove("Ann"), Configure(OptionChanges()), RigGame(None)]
)
async def test_only_the_owner(live, intent):
    _, bob = await live.lobby(2)
    with refused("not_owner"):
        await bob.send(intent)


async def test_options_clash_at_configure_and_numbers_at_start(live):
    ann, _ = await live.lobby(2, rules="speed")
    with pytest.raises(Refusal, match="no dice"):
        await ann.send(Configure(OptionChanges(clue_cards=True)))
    with pytest.raises(Refusal, match="three to six"):
        await ann.send(Start())
    with refused("not_now"):
        await ann.send(Roll())


async def test_in_a_game_only_the_times_can_change(live):
    ann, _ = await live.game(2)
    await ann.send(Configure(OptionChanges(bot_seconds=2.0)))
    assert (await ann.next(Lobby)).options.bot_seconds == 2
    with refused("not_now"):
        await ann.send(Configure(OptionChanges(clue_cards=True)))


@pytest.mark.parametrize("watch", [False, True])
async def test_whoever_is_removed_is_told_and_stays_out(live, watch):
    ann = await live.open()
    bob = await live.join(ann, "Bob", watch=watch)
    await ann.send(Remove("bob"))
    with refused("removed"):
        await until(bob, lambda view: False)
    with refused("removed"):
        await live.join(ann, "Bob", watch=watch)


async def test_a_locked_table_keeps_out_newcomers_only(live):
    ann, bob = await live.lobby(2)
    await ann.send(Lock())
    await live.drop(bob)
    await live.join(ann, "Bob")
    with refused("table_locked"):
        await live.join(ann, "Cat", watch=True)
    await ann.send(Lock(False))
    await live.join(ann, "Cat")


async def test_when_the_owner_quits_the_next_player_owns_the_table(live):
    ann, _, cat = await live.lobby(3, bots=1)
    await ann.send(Leave())
    await until(cat, lambda view: view.lobby and view.lobby.owner_name == "Bob")
    assert [chair.name for chair in cat.view.lobby.seats] == ["Bob", "Cat", "Bot 1"]


async def test_and_when_the_owner_stays_away(live):
    await live.start(limits={"owner_away_seconds": 0.05})
    ann, bob, cat = await live.game()
    await live.drop(bob)
    await until(cat, lambda view: person(view, "Bob").away)
    await live.drop(ann)
    await until(cat, lambda view: view.lobby.owner_name == "Cat")


async def test_a_rematch_has_the_same_people_and_a_running_score(live):
    tables = await live.game(3, rules="speed")
    wins = dict.fromkeys(NAMES[:3], 0)
    for attempt in (1, 2, 3):
        audits = await play_out(tables)
        assert [(audit.verdict, audit.discarded) for audit in audits] == [("fair", 0)] * 3
        view = tables[0].view
        wins[view.names[view.ended.winner]] += 1
        assert view.started.attempt == attempt
        assert {name: person(view, name).wins for name in wins} == wins
        await tables[0].send(Rematch())
        await tables[0].send(Start())


async def test_a_rigged_game_repeats_exactly_and_says_that_it_is_rigged(live):
    stories = []
    for _ in range(2):
        ann = await live.open(watch=True)
        for intent in (Configure(OptionChanges(bot_seconds=0)), *[AddBot()] * 3):
            await ann.send(intent)
        await ann.send(RigGame(Rig(seed="again", hands=KNOWN.hands, dice=((6, 6),))))
        await ann.send(Start())
        await until(ann, lambda view: view.audit)
        view = ann.view
        assert view.lobby.rigged and view.started.rigged and view.audit.verdict == "rigged"
        assert (view.ended.hands, view.events[2].dice) == (KNOWN.hands, (6, 6))
        stories.append(view.events[1:-1])
    assert stories[0] == stories[1]


async def test_any_other_server_refuses_to_rig_and_a_loopback_one_to_announce(live):
    await live.start(allow_rigged=False)
    ann = await live.open()
    for intent in (RigGame(KNOWN), Announce()):
        with refused("not_allowed"):
            await ann.send(intent)


async def test_a_password_guards_the_opening_of_tables_only(live):
    await live.start(password="sesame")
    for guess in (None, "barley"):
        with refused("wrong_password"):
            await live.open(password=guess)
    await live.join(await live.open(password="sesame"), "Bob")


async def test_a_script_that_may_not_own_the_table_never_does(live):
    ann = await live.open()
    await live.join(ann, "Robot", may_own=False)
    await ann.send(Leave())
    bob = await live.join(ann, "Bob")
    assert (await bob.next(Lobby)).owner_name == "Bob"
