"""Jumping to your next decision, when you are alone with bots."""

import pytest
from msgspec.structs import replace

from clue_client import AddBot, RigGame, Show, Start
from clue_client.actions.offers import offers
from clue_client.table.recap import recap
from clue_protocol.wire.messages import Lobby
from tests.live import KNOWN

SLOW = {"rules": "speed", "bot_seconds": 3600}


def jump_offer(model):
    return next((offer for offer in offers(model) if offer.word == "next"), None)


async def waiting_for_a_bot(live, reader, people):
    """Ann's reader, as the last bot's turn begins. Hers is next."""
    table, *_ = await live.lobby(people, **SLOW)
    for _ in range(3 - people):
        await table.send(AddBot("easy"))
    await table.send(RigGame(replace(KNOWN, first=people)))
    ann = reader(table)
    await table.send(Start())
    await ann.until(lambda: ann.model.stage == "game" and ann.model.view.waiting == people)
    return ann


async def test_a_jump_ends_at_your_decision_and_leaves_the_pace_alone(live, reader):
    ann = await waiting_for_a_bot(live, reader, 1)
    model = ann.model
    while not model.may.suggest:
        await ann.until(lambda: jump_offer(model))
        jump_offer(model).take()
        await ann.until(lambda: model.prompt)
        assert not jump_offer(model)
        if model.may.show:
            model.send(Show(model.may.show[0]))
    assert [line.number for line in recap(model).lines] == [1, 2]
    lobbies = [it.message for it in ann.updates if isinstance(it.message, Lobby)]
    assert {it.options.bot_seconds for it in lobbies if it.phase == "playing"} == {3600}


async def test_nobody_hurries_the_bots_on_another_persons_behalf(live, reader):
    assert not jump_offer((await waiting_for_a_bot(live, reader, 2)).model)


@pytest.mark.parametrize(("flags", "slower"), [((), 1), (("--bot-seconds", "1"), 2)])
def test_a_game_against_bots_is_brisk_unless_you_say_otherwise(start, flags, slower):
    game = start("play", "--text", *flags)
    game.sees("Your hand")
    game.type("slower")
    assert f"bots now wait {slower} s" in game.sees("bots now wait")
