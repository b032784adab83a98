"""The page's words: their language, people's names among them, and what they leave out."""

import re

import pytest
from playwright.async_api import expect

from clue_client import Lock, Rig, RigGame, Start
from tests.client.ui.web.chromium import CHROMIUM, PHONE, PageUser
from tests.client.ui.web.socket_page import SocketPage
from tests.client.ui.web.test_chromium import browser  # noqa: F401
from tests.live import until


async def test_each_browser_reads_the_first_of_its_languages_that_is_on_offer(live, site):
    ann = await live.open()
    abuela = await site.seat(ann, "Abuela", languages=["eu", "es-MX", "de"])
    nonna = await site.seat(ann, "Nonna", languages=["it"])
    await abuela.sees("La mesa de Ann")
    await nonna.sees("Ann’s table")
    response = await site.http.get(site.url, headers={"Accept-Language": "fr-CH,fr;q=0.9"})
    assert '<html lang="fr">' in await response.text()


async def test_a_refused_request_is_answered_in_the_browsers_language(site):
    await site.start()
    response = await site.http.get(
        site.url, headers={"Host": "example.com", "Accept-Language": "de"}
    )
    assert response.status == 403 and "nur im Netz des Gastgebers" in await response.text()


@pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")
async def test_the_menu_changes_the_language_in_mid_game(live, site, browser):  # noqa: F811
    [ann] = await live.lobby(1, bots=1, rig=Rig(seed=3, first=0))
    oma = await PageUser.at(browser, await site.link(ann), PHONE, locale="de-AT")
    await oma.page.get_by_label("Dein Name").fill("Oma")
    await oma.press("Platz nehmen")
    await oma.sees("Tisch von Ann")
    await ann.send(Start())
    await expect(oma.page.locator("#story")).to_contain_text("Karten")
    await expect(oma.page.locator("html")).to_have_attribute("lang", "de")

    await oma.press("Menü")
    await oma.press("Sprache: weiter")
    for _ in range(2):  # the choice outlasts a reload
        await expect(oma.page.locator("#story")).to_contain_text("cartas")
        await expect(oma.page.locator("html")).to_have_attribute("lang", "es")
        cover = await oma.page.evaluate("document.body.style.getPropertyValue('--cover')")
        assert "Oculto" in cover
        await oma.page.reload()
    assert oma.errors == []


async def test_a_browsers_translator_is_kept_off_every_name(live, site):
    rose = await live.open("Rose")
    await live.join(rose, "Hunter")
    page = await site.seat(rose, "<i>Joy")
    await rose.send(RigGame(Rig(seed=3, first=0)))
    await rose.send(Start())
    await page.sees("Rose", "story")
    await page.tap("menu")
    await page.tap("command:who")
    await page.sees("<i>Joy", "dialog")
    markup = "".join(html for update in page.updates for html in update.get("regions", {}).values())
    # A picture's description cannot hold markup.
    unmarked = re.sub(r'<[^>]*translate="no">[^<]*|<desc.*</desc>|<[^>]*>', " ", markup)
    assert "<i>" not in markup and re.findall(".{0,30}(?:Rose|Hunter|Joy).{0,30}", unmarked) == []


async def test_the_page_names_no_command_and_no_flag(live, site):
    page = await site.seat(await live.open(), "Mia")
    for word, shown in [("invite", "Scan the code"), ("transfer", "seat code"), ("rules", "accus")]:
        await page.tap("menu")
        await page.tap(f"command:{word}")
        await page.sees(shown, "dialog")
        assert not re.search(r"clue (join|host)|clue://|--\w|terminal", page.text())


async def test_an_owner_is_offered_no_start_alone_and_no_bot_at_a_full_table(site):
    page = await site.visit()
    await page.tap("answer", name="Mia")
    link = await page.until(lambda: page.updates[-1].get("go"))
    page = await SocketPage.open(site.http, site.url + link, page.secret)
    await page.sees("A game needs at least two players", "ask")
    assert not page.key("start")
    for count in range(1, 6):
        await page.tap("add-bot")
        await page.until(lambda count=count: page.key(f"remove:Bot {count}"))
    assert page.key("start") and "Add a bot" not in page.text()


async def test_a_latecomer_is_not_promised_a_seat(live, site):
    [ann] = await live.lobby(1, bots=1)
    await ann.send(Start())
    await until(ann, lambda view: view.started)
    page = await site.visit(ann)
    await page.sees("Ask for a seat")
    assert "Take a seat" not in page.text()


async def test_a_locked_table_offers_a_stranger_only_to_try_again(live, site):
    ann = await live.open()
    await ann.send(Lock())
    await until(ann, lambda view: view.lobby and view.lobby.locked)
    page = await site.visit(ann)
    await page.sees("Try again")
    assert "Take a seat" not in page.text() and "Just watch" not in page.text()
    await ann.send(Lock(False))
    await until(ann, lambda view: not view.lobby.locked)
    await page.tap("answer", name="Mia", choice="again")
    await page.sees("Take a seat")
