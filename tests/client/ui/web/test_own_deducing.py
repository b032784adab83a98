"""The page at the default level of help, and a browser's rating."""

import asyncio

from msgspec.structs import replace

from clue_client import AddBot, Bot, RigGame, Start
from tests.live import KNOWN


async def test_no_card_is_chosen_for_you_and_a_mark_takes_one_tap(live, site):
    ann, _ = await live.lobby(2, rules="speed")
    cat = await site.seat(ann, "Cat")
    await ann.send(RigGame(replace(KNOWN, first=2)))
    await ann.send(Start())
    await cat.sees("Plum possible", "picker")
    assert 'aria-pressed="true"' not in cat.regions["picker"] and not cat.key("suggest@")
    await cat.tap("cell:plum:0")
    await cat.sees("Plum Ann has it", "picker")


async def test_no_room_is_chosen_for_you(live, site):
    ann, _ = await live.lobby(2)
    cat = await site.seat(ann, "Cat")
    await ann.send(RigGame(replace(KNOWN, first=2, dice=((6, 6),))))
    await ann.send(Start())
    await cat.play(until=lambda key: key.startswith("roll"))
    await cat.tap("roll")
    await cat.sees("Choose a room first")
    assert not cat.key("go@") and '<path class="path" d=""' in cat.regions["stage"]
    await cat.tap("board:conservatory")
    await cat.sees("Go to the Conservatory")


async def test_a_guest_has_a_rating_after_her_first_game(live, site):
    [ann] = await live.lobby(1, rules="speed", bot_seconds=0)
    cat = await site.seat(ann, "Cat")
    await cat.tap("menu")
    await cat.tap("setting:effects:next")
    await cat.tap("close")
    await ann.send(AddBot("normal"))
    await ann.send(Start())
    audit, _ = await asyncio.gather(ann.play(Bot()), cat.play())
    await cat.sees(audit.code)
    await cat.sees("Your rating is", "stage")
    await cat.tap("menu")
    await cat.tap("past-games")
    await cat.sees("You worked things out yourself. Easy bots would suit you next.", "dialog")
    assert "(normal)" in cat.text("dialog") and "<polyline" in cat.regions["dialog"]
