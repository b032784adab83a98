"""The page before a seat: the front page, a pasted link, and what the form says of the table."""

from urllib.parse import quote

from clue_client import Leave, Lock, Start
from clue_protocol.invite import read_invite
from tests.client.ui.web.socket_page import SocketPage
from tests.live import person, until


async def test_a_pasted_link_leads_to_a_form_that_says_how_the_table_stands(live, site):
    ann, _ = await live.lobby(2)
    pasted = quote(f"Come and play ({await site.link(ann)}).", safe="")
    page = await SocketPage.open(site.http, f"{site.url}/#{pasted}")
    await page.sees("Welcome to Ann's table. The game has not started yet.")
    await ann.send(Start())
    await until(ann, lambda view: view.started)
    await (await site.visit(ann)).sees("The game has started.")
    await ann.send(Lock())
    await (await site.visit(ann)).sees("The table is locked")


async def test_the_front_page_lists_only_this_browsers_tables(live, site):
    [ann], [other] = await live.lobby(1), await live.lobby(1)
    mia = await site.seat(ann, "Mia")
    await (await site.visit(other, mia.secret)).sit("Mia")
    front, stranger = await site.visit(secret=mia.secret), await site.visit()
    await front.sees("Rejoin Ann's table")
    await stranger.sees("Host a game")
    for table in (ann, other):
        code = read_invite(table.invite).code
        assert f'href="/#{code}"' in front.regions["ask"] and code not in stranger.regions["ask"]


async def test_sending_someone_away_offers_the_lock_and_closes_if_they_go(live, site):
    opener = await site.visit()
    await opener.tap("answer", name="Mia")
    link = site.url + await opener.until(lambda: opener.updates[-1].get("go"))
    mia = await SocketPage.open(site.http, link, opener.secret)
    bob = await live.join(str(live.server.local.to(link[-12:])), "Bob")
    cat, dan = await live.join(bob, "Cat"), await live.join(bob, "Dan")

    await mia.tap("remove:Dan")
    await mia.sees("can still come back under another name")
    await dan.send(Leave())
    await mia.until(lambda: not mia.key("confirm"))

    await mia.tap("remove:Cat")
    await mia.tap("further")
    await until(bob, lambda view: view.lobby and view.lobby.locked and not person(view, cat.name))


async def test_an_owner_whom_nobody_can_let_in_is_offered_a_new_table(live, site):
    [ann] = await live.lobby(1, bots=2)
    watcher = await live.join(ann, "Zoe", watch=True)
    await live.drop(ann)
    await until(watcher, lambda view: view.lobby and person(view, "Ann").away)
    page = await site.visit(ann)
    await page.tap("answer", name="Ann")
    await page.sees("Is that you")
    await page.tap("answer", choice="yes")
    await page.sees("seat code")
    await page.tap("answer", answer="")
    await page.sees("Open a new table")
    await page.tap("answer", choice="open")
    assert await page.until(lambda: page.updates[-1].get("go")) == "/"
