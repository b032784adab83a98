"""Who will read the chat line is written beside it, and only the person changes that."""

from clue_client import Abandon, AddBot, Configure, HandOver, OptionChanges, Rematch, Say, Start
from clue_protocol.wire.messages import Chat


async def heard(table):
    line = await table.next(Chat)
    return line.text, line.channel


async def test_a_change_in_the_lobby_leaves_the_choice_alone(live, screens):
    ann, _, cat = await live.lobby(3, teams=True)
    window = screens.at(ann)
    await window.shows("Cat")
    await window.type("c\tone\r")
    assert await heard(cat) == ("one", "team")
    await live.join(ann, "Dan")
    await window.shows("Dan")
    await window.type("ctwo")
    await window.shows("To your team: two")


async def test_a_line_for_a_team_that_has_dissolved_is_kept_back(live, screens):
    ann, bob, cat = await live.lobby(3, teams=True)
    window = screens.at(cat)
    await ann.send(Start())
    await window.shows("Your hand")
    for intent in (Abandon(), Rematch(), Configure(OptionChanges(teams=False)), Say("no teams")):
        await ann.send(intent)
    await window.shows("Ann: no teams")
    await window.type("cit is Plum\r")
    await window.shows("That was not sent. You are in no team now.", "To your team: it is Plum")
    await window.type("\t?")
    await window.shows("Say: it is Plum?")
    await window.press("enter")
    assert [(await heard(bob))[0] for _ in range(2)] == ["no teams", "it is Plum?"]


async def test_a_latecomer_in_a_bots_place_and_her_team_mate_both_write_to_the_team(live, screens):
    ann, _ = await live.lobby(2, teams=True, bot_seconds=3600)
    await ann.send(AddBot("easy", team=0))
    await ann.send(Start())
    eve = await live.join(ann, "Eve", watch=True)
    mate, latecomer = screens.at(ann), screens.at(eve)
    await latecomer.shows("You are watching")
    await latecomer.type("cBob has it")
    await latecomer.shows("To watchers: Bob has it")
    await ann.send(HandOver("Bot 1", "Eve"))
    await latecomer.shows("Your hand")
    await latecomer.press("enter")
    await latecomer.shows("You are no longer watching a game.", "To watchers: Bob has it")
    await latecomer.press("escape")
    await latecomer.until(lambda: "To watchers" not in latecomer)
    for window in (mate, latecomer):
        await window.type("cours")
        await window.shows("To your team: ours")


async def test_a_line_begun_before_the_deal_keeps_its_audience(live, screens):
    ann, bob, _ = await live.lobby(3, teams=True)
    window = screens.at(ann)
    await window.shows("Cat")
    await window.type("cgood luck")
    await ann.send(Start())
    await window.shows("Your hand", "To all: good luck")
    await window.press("enter")
    assert await heard(bob) == ("good luck", "table")
