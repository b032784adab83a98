import asyncio

import pytest

from clue_client import (
    Abandon,
    AddBot,
    Chat,
    Hand,
    Pick,
    Prompt,
    Refusal,
    Rig,
    Roll,
    Rolled,
    Say,
    Start,
    Started,
    Waiting,
)
from tests.live import caught_up, read_up_to, refused


def chats(messages):
    return [message.text for message in messages if isinstance(message, Chat)]


async def test_members_choose_a_side_and_nobody_else_moves(live):
    ann, bob, _, dan = await live.lobby(4, teams=True)
    await bob.send(Pick("plum", team=0))
    await ann.send(Pick("green", team=0))
    with refused("character_taken"):
        await dan.send(Pick("green"))
    await ann.send(Start())
    sides = [(side.name, side.character) for side in (await dan.next(Started)).seats]
    assert sides == [("Ann & Bob & Cat", "green"), ("Dan", "scarlett")]
    assert await ann.next(Hand) == await bob.next(Hand) != await dan.next(Hand)


async def test_twelve_people_and_no_empty_side(live):
    ann, bob = await live.lobby(2, teams=True)
    await bob.send(Pick(team=0))
    await ann.send(Pick(team=0))
    with pytest.raises(Refusal, match="Each team needs a player"):
        await ann.send(Start())
    for _ in range(10):
        await ann.send(AddBot())
    with refused("table_full"):
        await live.join(ann, "Cat")


async def test_when_two_act_at_once_the_second_is_told_who_was_quicker(live):
    ann, _, cat, _ = await live.game(4, teams=True, rig=Rig(first=0))
    await ann.next(Prompt), await cat.next(Prompt)
    results = await asyncio.gather(ann.send(Roll()), cat.send(Roll()), return_exceptions=True)
    assert [str(result) for result in results] in (
        ["None", "Ann was quicker."],
        ["Cat was quicker.", "None"],
    )
    assert sum(isinstance(message, Rolled) for message in await read_up_to(ann, Prompt)) == 1


async def test_even_if_the_slower_named_no_prompt(live):
    ann, _, cat, _ = await live.game(4, teams=True, rig=Rig(first=0))
    await ann.send(Roll())
    with pytest.raises(Refusal, match="Ann was quicker"):
        await cat.send(Roll())


async def test_team_chat_reaches_the_team_alone_then_and_later(live):
    ann, bob, cat, dan = await live.game(4, teams=True)
    eve = await live.join(ann, "Eve", watch=True)
    await ann.send(Say("it is Plum", team=True))
    await ann.send(Say("good luck"))
    assert (await cat.next(Chat)).channel == "team"
    for table in (bob, dan, eve):
        assert (await table.next(Chat)).text == "good luck"
    await live.restart()
    assert chats(await caught_up(await live.join(ann, "Cat"))) == ["it is Plum", "good luck"]
    assert chats(await caught_up(await live.join(ann, "Bob"))) == ["good luck"]
    assert chats(await caught_up(await live.join(ann, "Fay", watch=True))) == ["good luck"]


async def test_team_chat_without_a_team_goes_to_nobody(live):
    ann, _ = await live.game(2)
    with refused("not_allowed"):
        await ann.send(Say("psst", team=True))


async def test_players_get_the_watchers_chat_only_after_the_end(live):
    ann, bob = await live.game(2)
    eve, fay = [await live.join(ann, name, watch=True) for name in ("Eve", "Fay")]
    await eve.send(Say("Bob has the rope"))
    assert (await fay.next(Chat)).channel == "watchers"
    assert chats(await caught_up(await live.join(bob, "Bob"))) == []
    await ann.send(Abandon())
    await ann.next(Chat)
    assert ann.view.ended


async def test_a_watcher_can_only_chat(live):
    ann, _ = await live.game(2)
    eve = await live.join(ann, "Eve", watch=True)
    await eve.next(Waiting)
    assert eve.view.hand == ()
    with refused("watching"):
        await eve.send(Roll())


async def test_chat_arrives_as_harmless_text(live):
    ann, bob = await live.lobby(2)
    await ann.send(Say("\x1b[2J\a\x9b\u202e<b>hi</b>\n👨‍👩‍👧"))
    assert (await bob.next(Chat)).text == "�[2J���<b>hi</b> 👨‍👩‍👧"
