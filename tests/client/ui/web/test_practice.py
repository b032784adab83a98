"""The lesson and puzzles on the page."""

from clue_client import Accuse, Start, Suggest
from clue_client.practice.puzzle_maker import daily_puzzle
from tests.live import ENVELOPE, KNOWN, move


async def test_a_guest_learns_in_the_lobby_and_is_called_back_to_her_seat(site, live):
    ann, _ = await live.lobby(2)
    page = await site.seat(ann, "Mia")
    await page.tap("learn")
    await page.sees("Be a detective", "ask")
    assert "nobody else is here" in page.text("chat") and not page.key("say")
    await page.tap("alert")
    await page.tap("roll")
    await page.sees("Go into the Lounge", "ask")
    await ann.send(Start())
    await page.sees("Tip", "ask")  # only a player gets one, and only in a real game
    assert page.key("say")


async def test_the_review_offers_the_game_as_a_puzzle(site, live):
    ann, _ = await live.lobby(2, rig=KNOWN, rules="speed")
    page = await site.seat(ann, "Mia")
    await ann.send(Start())
    await move(ann, Suggest(*ENVELOPE))
    await move(ann, Accuse(*ENVELOPE))
    await page.until(lambda: page.key("skip-effects") or page.key("review"))
    await page.send("skip-effects")
    for key in ("review", "review:0", "puzzle"):
        await page.tap(key)
    await page.sees("turn 1 of this game", "stage")


async def test_a_guest_solves_the_days_puzzle_and_comes_back_to_the_lobby(site, live, puzzle_day):
    ann, _ = await live.lobby(2)
    page, puzzle = await site.seat(ann, "Mia"), daily_puzzle(puzzle_day)
    await page.tap("menu")
    await page.tap("command:puzzle")
    await page.tap("alert")
    assert page.text("stage").count("suggested") == len(puzzle.lines)
    await page.tap("accuse@")
    for card in puzzle.envelope:
        await page.tap(f"accuse:{card}@")
    await page.tap("check-accusation")
    await page.tap("confirm")
    await page.tap("skip-effects")
    await page.sees("Streak: 1 day", "ask")
    while page.screen != "lobby":
        key = page.next_step
        await page.send(key)
        await page.until(
            lambda key=key: page.next_step not in (key, None) or page.screen == "lobby"
        )
