"""The page's pictures, and the room that it leaves to play in."""

import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from clue_client import Rig, RigGame, Show, Start
from clue_client.text.names import short_names, token_label
from clue_client.ui.web.actions import Actions, Button
from clue_client.ui.web.regions.board import draw_board
from clue_client.ui.web.regions.panel import Panel
from clue_client.ui.web.rendering import part, static_file
from clue_protocol import board
from clue_protocol.cards import CARDS, ROOMS, SUSPECTS, full_name, label, the
from tests.client.text.test_seat_names import table
from tests.client.ui.web.chromium import CHROMIUM, LAPTOP, PHONE
from tests.client.ui.web.test_chromium import browser, guest  # noqa: F401
from tests.live import ENVELOPE, HANDS, KNOWN, move

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")
UPRIGHT, SIDEWAYS = PHONE["viewport"], {"width": 568, "height": 320}

# Of what a selector finds: whatever is off the screen, is under something else, overflows,
# or has a word that is broken over two lines.
CLIPPED = """(selector) => [...document.querySelectorAll(selector)]
  .filter((e) => e.checkVisibility({ visibilityProperty: true }))
  .filter((e) => {
    const { left, right, top, bottom } = e.getBoundingClientRect();
    const isOnTop = (y) => e.contains(document.elementFromPoint((left + right) / 2, y));
    const inset = e.matches(".card") ? 8 : 2; // it is tilted
    if (!isOnTop(top + inset) || !isOnTop(bottom - inset)) return true;
    if (left < 0 || right > innerWidth + 1 || e.scrollWidth > e.clientWidth + 1) return true;
    const texts = document.createTreeWalker(e, NodeFilter.SHOW_TEXT), word = new Range();
    for (let text; (text = texts.nextNode()); ) {
      if (text.parentElement.closest(".spoken, code")) continue;
      for (const { 0: letters, index } of text.data.matchAll(/[A-zÄ-ü]+/g)) {
        word.setStart(text, index);
        word.setEnd(text, index + letters.length);
        if (new Set([...word.getClientRects()].map((line) => line.top)).size > 1) return true;
      }
    }
  }).map((e) => `${innerWidth}: ${e.textContent.trim()}`)"""
# Scrolls the element to its end and back, and lists what a person could not find or reach in it.
OUT_OF_REACH = """(selector) => {
  const faults = [], scroller = document.querySelector(selector);
  const cue = scroller.querySelector(".more-below");
  const pointsDown = cue && getComputedStyle(cue, "::before").position === "sticky";
  if (scroller.scrollHeight > scroller.clientHeight && !pointsDown) faults.push("no arrow");
  for (const e of scroller.querySelectorAll("button, summary")) {
    if (!e.checkVisibility()) continue;
    e.scrollIntoView({ block: "center" });
    const { left, right, top, bottom } = e.getBoundingClientRect();
    const isOnTop = (y) => e.contains(document.elementFromPoint((left + right) / 2, y));
    if (!isOnTop(top + 2) || !isOnTop(bottom - 2)) faults.push(e.textContent);
  }
  scroller.scrollTop = 0;
  return faults.map((fault) => `${innerWidth}: ${fault}`);
}"""
ALWAYS_WHOLE = "#ask button, #ask h2, #tabs button, #players li, .hand li, #board"
IN_THE_MENU = {  # some dialogs, and what each must show without scrolling
    "who": ".people li",
    "invite": "dialog :is(.qr, .qr + div p)",
    "transfer": "dialog :is(.qr, p)",
    "quit": "dialog :is(p, button)",
}
ALL_SIZES = SIDEWAYS, LAPTOP["viewport"], UPRIGHT
LONG_NAMES = "Grandma Wilhelmina", "Grandpa Wilhelm", "Dad", "Maximilian Alexander", "山田太郎さん"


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
    assert labels == ("Gm", "Gp", "Me", "Pl", "Gr", "Wh")


@pytest.mark.parametrize("room", ROOMS)
def test_a_crowd_in_a_room_shrinks_to_stay_apart_and_inside_it(room):
    view = table("Ann", "Bob")
    view.tokens = dict.fromkeys(SUSPECTS, room)
    drawn = draw_board(view, None, Actions(), "").html()
    places = re.findall(
        r'class="token .*translate\((\d+) (\d+)\)"><g transform="scale\((.*?)\)', drawn
    )
    spans = [(int(x) - 17 * float(scale), int(x) + 17 * float(scale)) for x, _, scale in places]
    assert len(spans) == 6
    assert all(left[1] - right[0] < 3 for left, right in pairwise(spans))
    assert {board.ROOM_AT[int(y) // 20, int(x) // 20] for x, y, _ in places} == {room}


async def test_a_shown_card_is_staged_with_who_passed_and_who_showed(live, site):
    ann, bob = await live.lobby(2, rules="speed")
    cat = await site.seat(ann, "Cat")
    await ann.send(RigGame(replace(KNOWN, first=2)))
    await ann.send(Start())
    await cat.play(until=lambda key: key.startswith("suggest"))
    card = next(card for card in HANDS[1] if card in SUSPECTS)
    for named in (card, *ENVELOPE[1:]):
        await cat.tap(f"suggest:{named}@")
    await cat.tap("suggest@")
    await move(bob, Show(card))
    await cat.sees(f"{full_name(card)} Ann passes Bob shows you {the(card)}", "picker")
    assert cat.text("picker").startswith("Bob shows you For your eyes only")
    await cat.tap("alert:")
    await cat.until(lambda: not cat.text("picker"))


def nine_answers(language):
    answers = [
        Button(label(room), f"answer:{at}@1.234", note="noch möglich", pressed=False, picture=room)
        for at, room in enumerate(ROOMS)
    ]
    choose = Button("Billardzimmer wählen", "answer@1.234", "next")
    more = "Hinweiskarte: Alle eilen in einen Raum deiner Wahl."
    panel = Panel("asking", "In welchen Raum gehen alle?", more, choices=answers, next=choose)
    return part("panel", panel=panel, problem="").html(language)


def six_long_cards(language):
    cards = "lead_pipe", "study", "billiard_room", "conservatory", "dining_room", "ballroom"
    hand = [(card, "Dad") for card in cards]
    return part("hand_cards", hand=hand, face_up=()).html(language)


def got_it(language):
    more, step = "Dann: Beende deinen Zug oder klage an.", Button("Verstanden", "alert:0@1", "next")
    panel = Panel("asking", "Das Billardzimmer ist nicht im Umschlag.", more, next=step)
    return part("panel", panel=panel, problem="").html(language)


def shown_after_four_passes(language):
    *passing, showing = LONG_NAMES
    steps = [(f"{name} passt", "", "plum") for name in passing]
    steps.append((f"{showing} zeigt dir das Billardzimmer", "good", "green"))
    words = {"headline": "Maximilian Alexander zeigt dir", "privacy": "Nur für deine Augen"}
    return part("shown_card", card="billiard_room", steps=steps, secret="", **words).html(language)


async def clipped(page, selector=ALWAYS_WHOLE, scroller=None):
    """What `selector` finds must be whole unscrolled. The rest of `scroller` must be in reach."""
    assert await page.locator(selector).count()
    found = []
    for size in ALL_SIZES:
        await page.set_viewport_size(size)
        found += await page.evaluate(CLIPPED, selector)
        if scroller:
            found += await page.evaluate(OUT_OF_REACH, scroller)
    return found


@needs_chromium
async def test_nothing_is_clipped_with_six_long_names_at_three_sizes(live, site, guest):  # noqa: F811
    owner = await live.open(LONG_NAMES[0])
    for name in LONG_NAMES[1:]:
        await live.join(owner, name)
    user = await guest(await site.link(owner), "Grandma Wendy", PHONE, locale="de")
    page = user.page

    async def press(key, then):
        await page.locator(key).press("Enter")
        await page.wait_for_selector(then)

    async def clipped_in_dialog(main_thing):
        return await clipped(page, f"dialog .title > *, {main_thing}", "dialog .scroller")

    assert await clipped(page, f"{ALWAYS_WHOLE}, #seats li", "#table") == []
    await owner.send(RigGame(Rig(seed=3, envelope=ENVELOPE, first=5, dice=((6, 6),))))
    await owner.send(Start())
    await page.wait_for_selector("#alert")  # the first tip, which is the longest
    assert await clipped(page, f"{ALWAYS_WHOLE}, #alert p") == []
    await user.play(until=lambda key: key.startswith("go"))
    assert await clipped(page) == []
    await page.set_viewport_size(SIDEWAYS)
    assert await page.eval_on_selector("#next span", "words => words.getClientRects().length") <= 2
    await page.set_viewport_size(UPRIGHT)
    assert (await page.locator("#board").bounding_box())["height"] > 320

    await press("#tab-sheet", ".sheet")
    whole_sheet = ".sheet tbody :is(tr, th), .sheet thead :is(bdi, button)"
    assert await clipped(page, f"{ALWAYS_WHOLE}, {whole_sheet}") == []
    headings = await page.locator(".sheet thead bdi").all_inner_texts()
    assert headings[:3] == ["Grand…na", "Grandpa…", "Dad"]  # "Grandma…" could be you
    await page.locator(".sheet th", has_text="Seil").tap()
    await user.sees("Seil", "#dialog-title")
    assert await clipped_in_dialog(".holder :is(b, button, .about small), dialog .repeats") == []
    await press("[data-do='why:0']", ".reason span")
    assert await clipped_in_dialog(".reason span") == []
    await press("[data-closes]", "dialog:not([open]) + *")
    for word, main_thing in IN_THE_MENU.items():
        await press("[data-do=menu]", "#dialog-menu")
        if word == "who":
            assert await clipped_in_dialog("dialog .row:first-child") == []
        await press(f"[data-do='command:{word}']", "dialog .scroller:not(#dialog-menu)")
        assert await clipped_in_dialog(main_thing) == []
        await press("[data-closes]", "dialog:not([open]) + *")
    await press("button[data-tab=stage]", "#board")

    await press("[data-do^='all-rooms:open']", "#choices > :nth-child(9)")
    assert await clipped(page) == []
    await press("[data-do^='all-rooms:close']", "#hand li")
    await user.play(until=lambda key: key.startswith("suggest"))
    assert await clipped(page, "#ask button, #ask h2, .picker button") == []
    await press("[data-do^='accuse@']", ".picker.of-3")
    assert await clipped(page, "#ask button, #ask h2, .picker button") == []

    await page.evaluate("ask => apply({ regions: { ask, picker: '' } })", nine_answers("de"))
    assert await clipped(page) == []
    regions = {"hand": six_long_cards("de"), "ask": got_it("de")}
    await page.evaluate("regions => apply({ regions })", regions)
    assert await clipped(page) == []
    assert (await page.locator("#board").bounding_box())["height"] > 320
    regions = {"picker": shown_after_four_passes("de")}
    await page.evaluate("regions => apply({ regions })", regions)
    assert await clipped(page, ".reveal :is(h1, p, .card, li)") == []

    await page.reload()  # which undoes those drawings
    for card in ENVELOPE:
        await press(
            f"[data-do^='accuse:{card}@']", f"[data-do^='accuse:{card}@'][aria-pressed=true]"
        )
    await press("[data-do^=check-accusation]", "#dialog-confirm")
    assert await clipped_in_dialog("dialog :is(p, button)") == []
    await press("[data-do=confirm]", "#verdict")
    outcome = "#ending > :is(h1, .centred), #ending .card, #verdict > p"
    assert await clipped(page, f"{ALWAYS_WHOLE}, {outcome}", "#table") == []
    await press("[data-do=review]", "[data-do=walkthrough]")
    await press("[data-do=walkthrough]", "[data-do='step:back']")  # the longest: much is in doubt
    assert await clipped(page, "#ask :is(button, h2, .more)", "#ask .alert") == []

    await page.goto(await site.link())
    await page.wait_for_selector("#known-tables")
    assert await clipped(page, ".welcome :is(h1, p), #known-tables a") == [] == user.errors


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
