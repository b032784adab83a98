"""The page's words: their language, people's names among them, and what they leave out."""

import asyncio
import re
from html.parser import HTMLParser

import pytest
from playwright.async_api import expect

from clue_client import Bot, Configure, Lock, OptionChanges, Rig, RigGame, Start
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
    for only_text in ("head title", "#announcer"):  # a name in these cannot be marked
        await expect(oma.page.locator(only_text)).to_have_js_property("translate", False)
    assert oma.errors == []


def screens_of(page):
    return {html for update in page.updates for html in update.get("regions", {}).values()}


class TranslatableText(HTMLParser):
    """Gathers all that a browser's translator would change on the screens that a page was sent."""

    def __init__(self, page):
        super().__init__()
        self.texts, self._translates = set(), [True]
        for markup in screens_of(page):
            self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self._translates.append(self._translates[-1] and ("translate", "no") not in attributes)
        for name, value in attributes:
            if name in ("aria-label", "title", "alt", "placeholder"):
                self.handle_data(value)
        if tag in ("input", "br"):
            self.handle_endtag(tag)

    def handle_endtag(self, tag):
        self._translates.pop()

    def handle_data(self, text):
        if self._translates[-1]:
            self.texts.add(text)


async def open_dialogs(page, *keys):
    for key in keys:
        if key.startswith(("command:", "past-games")):
            await page.tap("menu")
            await page.until(lambda: page.key("setting:"))
        before = page.regions["dialog"]
        await page.tap(key)
        await page.until(lambda before=before: page.regions["dialog"] != before)
    await page.tap("close")
    await page.until(lambda: not page.regions["dialog"])


async def test_a_whole_game_marks_every_name_and_names_no_command(live, site):
    rose = await live.open("Rose")
    await rose.send(Configure(OptionChanges(bot_seconds=0)))
    others = [rose, await live.join(rose, "Hunter")]
    page = await site.seat(rose, "<i>Joy")
    await rose.send(RigGame(Rig(seed=3, first=0)))
    await rose.send(Start())
    await page.sees("Rose", "story")
    commands = [f"command:{word}" for word in ("who", "invite", "transfer", "rules", "quit")]
    await open_dialogs(page, *commands)
    await asyncio.gather(page.play(), *(table.play(Bot()) for table in others))
    await open_dialogs(page, "card:rope", "why:0", "why:envelope", "past-games")
    await page.tap("review")
    await page.tap("review:0")
    await page.sees("The review, for Rose", "ask")  # until then, the buttons are those of another
    for key in ("walkthrough", "step:back", "review:back", "replay"):
        await page.tap(key)
    await page.until(lambda: page.key("replay:next"))
    texts = TranslatableText(page).texts
    assert "Marks and reasons…" in texts
    assert [text for text in texts if re.search("Rose|Hunter|Joy", text)] == []
    markup = "".join(screens_of(page))
    assert re.findall(r"clue join|clue host|clue://|--\w|terminal|\bType |\bPress ", markup) == []
    assert "<i>" not in markup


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
