"""Renaming, standing up, the loan of a table and a lasting request, in each front end."""

from clue_client import HandOver, Renamed, Start, Waiting
from clue_client.actions.dispatch import Dispatcher
from clue_client.actions.leaving import leaving
from clue_client.table.situation import situation
from clue_client.ui.lines.narration import narrate
from tests.client.actions.test_catalogue import click_on
from tests.client.ui.screen.conftest import quick_reader, screens  # noqa: F401
from tests.client.ui.web.conftest import site  # noqa: F401
from tests.live import until


async def told_until(reader, sentence):
    """Returns the lines that line mode prints, up to this one."""
    lines = []
    while sentence not in lines:
        lines += narrate(reader.model, await reader.next(object))
    return lines


async def test_line_mode_tells_of_a_new_name_a_loan_and_a_gift(live, reader):
    await live.start(limits={"owner_away_seconds": 0})
    first, table = await live.lobby(2)
    bob = reader(table)
    (await Dispatcher(bob.model).run("rename Bobby")).carry_out(bob.model)
    await told_until(bob, "Bob is now called Bobby.")
    await live.drop(first)
    lines = await told_until(bob, "Bobby looks after the table until Ann is back.")
    assert lines[:-1] == ["Ann is away."]
    assert "until Ann is back" in situation(bob.model).text

    ann = reader(await live.join(table, "Ann"))
    await told_until(bob, "Ann has the table back.")
    await ann.until(lambda: ann.model.is_owner)
    assert "will no longer be yours" in leaving(ann.model).question
    (await Dispatcher(ann.model).run("give bobby")).carry_out(ann.model)
    await told_until(bob, "Bobby now owns the table.")


async def test_a_hand_over_is_read_between_names_with_to_in_them(live, reader):
    [table] = await live.lobby(1)
    ann, away = reader(table), await live.join(table, "Go to Bed")
    await table.send(Start())
    await ann.next(Waiting)
    await live.drop(away)
    await live.join(table, "Up to You", watch=True)
    await ann.until(lambda: ann.model.view.lobby.watchers)
    reply = await Dispatcher(ann.model).run("handover Go to Bed to Up to You")
    assert reply.intent == HandOver("Go to Bed", "Up to You")


async def test_the_full_screen_renames_stands_up_and_sits_down(live, screens):  # noqa: F811
    ann, bob = await live.lobby(2)
    window = screens.at(bob)
    await window.shows("At the table")
    await window.press("m")
    await click_on(window, "Change your name")
    await window.shows("Your new name:")
    await window.press(*"Rob", "enter")
    assert await ann.next(Renamed) == Renamed("Bob", "Rob")
    await window.press("m")
    await click_on(window, "Just watch")
    await until(ann, lambda view: view.lobby.watchers == ("Rob",))
    await click_on(window, "Sit down to play")
    await until(ann, lambda view: len(view.lobby.seats) == 2)


async def test_the_page_renames_and_stands_up(live, site):  # noqa: F811
    [ann] = await live.lobby(1)
    cat = await site.seat(ann, "Cta")
    await cat.tap("menu")
    await cat.tap("command:rename")
    await cat.tap("answer:rename", answer="Cat")
    await cat.tap("menu")
    await cat.tap("command:watch")
    await until(ann, lambda view: view.lobby and view.lobby.watchers == ("Cat",))
