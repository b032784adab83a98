"""Jumping to your next decision, when you are alone with bots."""

import pytest
from msgspec.structs import replace

from clue_client import AddBot, RigGame, Show, Start
from clue_client.actions.offers import offers
from clue_client.table.recap import recap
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


async def test_a_jump_ends_at_your_decision_with_the_pace_back_and_all_in_the_recap(live, reader):
    ann = await waiting_for_a_bot(live, reader, 1)
    model, view = ann.model, ann.model.view
    while not model.may.suggest:
        await ann.until(lambda: jump_offer(model))
        jump_offer(model).take()
        await ann.until(lambda: model.prompt and view.lobby.options.bot_seconds)
        assert view.lobby.options.bot_seconds == 3600 and not jump_offer(model)
        if model.may.show:
            model.send(Show(model.may.show[0]))
    assert [line.seat for line in recap(model).lines] == [1, 2]
    assert not any("bots pause 0" in paragraph.text for paragraph in model.story.paragraphs)


async def test_nobody_hurries_the_bots_on_another_persons_behalf(live, reader):
    assert not jump_offer((await waiting_for_a_bot(live, reader, 2)).model)


@pytest.mark.parametrize(("flags", "slower"), [((), 1), (("--bot-seconds", "1"), 2)])
def test_a_game_against_bots_is_brisk_unless_you_say_otherwise(start, flags, slower):
    game = start("play", "--text", *flags)
    game.sees("Your hand")
    game.type("slower")
    assert f"bots pause {slower} s" in game.sees("bots pause")
