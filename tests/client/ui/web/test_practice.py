"""The lesson and puzzles on the page."""

from datetime import date

from clue_client import Start
from clue_client.practice.puzzle_maker import daily_puzzle


async def test_a_guest_learns_in_the_lobby_and_is_called_back_to_her_seat(site, live):
    ann, _ = await live.lobby(2)
    page = await site.seat(ann, "Mia")
    await page.tap("learn")
    await page.sees("Be a detective", "ask")
    await page.tap("alert")
    await page.tap("roll")
    await page.sees("Go into the Lounge", "ask")
    await ann.send(Start())
    await page.sees("Bob", "players")
    await page.until(lambda: page.text("players").count("You") == 1 and "Tip" in page.text("ask"))


async def test_a_guest_solves_the_days_puzzle_and_comes_back_to_the_lobby(site, live):
    ann, _ = await live.lobby(2)
    page, puzzle = await site.seat(ann, "Mia"), daily_puzzle(date.today())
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
