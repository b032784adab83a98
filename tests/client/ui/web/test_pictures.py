"""The page's pictures, and the room that it leaves to play in."""

import re
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from clue_client import Rig, RigGame, Start
from clue_client.text.names import short_names, token_label
from clue_client.ui.web.actions import Button
from clue_client.ui.web.regions.panel import Panel
from clue_client.ui.web.rendering import part, static_file
from clue_protocol.cards import CARDS, ROOMS, SUSPECTS, label
from tests.client.text.test_seat_names import table
from tests.client.ui.web.chromium import CHROMIUM, LAPTOP, PHONE
from tests.client.ui.web.test_chromium import browser, guest  # noqa: F401
from tests.live import KNOWN

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")
UPRIGHT, SIDEWAYS = PHONE["viewport"], {"width": 568, "height": 320}

# Of what a selector finds: whatever is off the screen or under something else, or overflows.
CLIPPED = """(selector) => [...document.querySelectorAll(selector)]
  .filter((e) => e.checkVisibility({ visibilityProperty: true }))
  .filter((e) => {
    const { left, right, top, bottom } = e.getBoundingClientRect();
    const isOnTop = (y) => e.contains(document.elementFromPoint((left + right) / 2, y));
    return !isOnTop(top + 2) || !isOnTop(bottom - 2) || left < 0 || right > innerWidth + 1
      || e.scrollWidth > e.clientWidth + 1;
  }).map((e) => `${innerWidth}: ${e.textContent.trim()}`)"""
ALWAYS_WHOLE = "#ask button, #ask h2, #tabs button, #players li, .hand li, #board"


def test_one_file_has_a_picture_of_every_card():
    symbols = {one.get("id"): one for one in ElementTree.fromstring(static_file("art.svg"))}
    drawings = {b"".join(map(ElementTree.tostring, symbols[f"art-{card}"])) for card in CARDS}
    assert len(drawings) == 21


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Dad", "Grace", "Wilhelmina"], ["Dad", "Grace", "Wilh…"]),
        (["Grandma", "Grandpa"], ["Gr…ma", "Gr…pa"]),
        (["Aunt Jo Smith", "Aunt Bo Smith"], ["Aun…1", "Aun…2"]),
        (["山田太郎", "山田花子"], ["山…郎", "山…子"]),
    ],
)
def test_short_names_stay_whole_and_shortened_ones_differ(names, shown):
    assert short_names(names, 5) == shown


def test_a_tokens_label_is_the_same_for_every_seat():
    views = [table("Grandma", "Grandpa", "Mel", you=you) for you in (0, 1, 2, None)]
    [labels] = {tuple(token_label(view, one) for one in SUSPECTS) for view in views}
    assert len({*labels}) == 6


def nine_answers(language):
    answers = [
        Button(label(room), f"answer:{at}@1.234", note="noch möglich", pressed=False, picture=room)
        for at, room in enumerate(ROOMS)
    ]
    choose = Button("Billardzimmer wählen", "answer@1.234", "next")
    more = "Hinweiskarte: Alle eilen in einen Raum deiner Wahl."
    panel = Panel("asking", "In welchen Raum gehen alle?", more, choices=answers, next=choose)
    return part("panel", panel=panel, problem="").html(language)


@needs_chromium
async def test_nothing_is_clipped_with_six_long_names_at_three_sizes(live, site, guest):  # noqa: F811
    owner = await live.open("Grandma Wilhelmina")
    for name in ("Grandpa Wilhelm", "Dad", "Maximilian Alexander", "山田太郎さん"):
        await live.join(owner, name)
    user = await guest(await site.link(owner), "Cat", PHONE, locale="de")
    page = user.page
    await owner.send(RigGame(Rig(seed=3, first=5)))
    await owner.send(Start())
    await user.play(until=lambda key: key.startswith("go"))

    async def clipped(selector=ALWAYS_WHOLE, sizes=(SIDEWAYS, LAPTOP["viewport"], UPRIGHT)):
        found = []
        for size in sizes:
            await page.set_viewport_size(size)
            found += await page.evaluate(CLIPPED, selector)
        return found

    assert await clipped() == []
    assert (await page.locator("#board").bounding_box())["height"] > 320
    await page.locator("#tab-sheet").press("Enter")
    assert await clipped(".sheet tr, .sheet th", (LAPTOP["viewport"], UPRIGHT)) == []
    await page.locator("[data-tab=stage]").press("Enter")
    await page.locator("[data-do^='all-rooms:open']").press("Enter")
    await expect(page.locator("#choices button")).to_have_count(9)
    assert await clipped() == []
    await page.locator("[data-do^='all-rooms:close']").press("Enter")
    await expect(page.locator("#choices")).to_have_count(0)
    await page.evaluate("ask => apply({ regions: { ask } })", nine_answers("de"))
    assert await clipped() == [] == user.errors


@needs_chromium
async def test_the_dice_are_heard_and_no_picture_is_fetched_in_play(live, site, guest):  # noqa: F811
    ann, _ = await live.lobby(2)
    cat = await guest(await site.link(ann), "Cat", PHONE, reduced_motion="no-preference")
    page, requests = cat.page, []
    await page.wait_for_selector("#art-rope", state="attached")
    page.on("request", lambda request: requests.append(request.url))
    await page.evaluate(
        """() => {
          window.knocks = 0;
          AudioBufferSourceNode.prototype.start = () => { knocks += 1; };
        }"""
    )
    await ann.send(RigGame(replace(KNOWN, first=2, dice=((6, 6),) * 9)))
    await ann.send(Start())
    await cat.play(until=lambda key: key.startswith("go"))
    await page.wait_for_function("() => knocks === 4")
    pictures = await page.evaluate("[...document.querySelectorAll('use')].map(u => u.href.baseVal)")
    drawn = re.findall('id="([^"]+)"', static_file("art.svg").decode())
    assert {"#art-revolver", "#art-mansion"} <= {*pictures} <= {f"#{name}" for name in drawn}
    assert [url for url in requests if "icon.svg" not in url] == [] == cat.errors
