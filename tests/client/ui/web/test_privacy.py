"""What someone who records the page's traffic can learn of a game: nothing."""

import asyncio
import re
import secrets

import pytest
from playwright.async_api import expect

from clue_client import Bot, Rig, RigGame, Say, Start
from clue_client.text.catalogues import languages
from clue_client.text.translator import translator_for
from clue_client.ui.web.encrypted_socket import BLOCK_BYTES
from clue_client.ui.web.noise import TAG_BYTES
from clue_client.ui.web.page_socket import TAP_BYTES, PageSocket
from clue_client.ui.web.profiles import BrowserProfiles
from clue_client.ui.web.rendering import STATIC_TYPES, Page
from clue_protocol.cards import CARDS, label
from clue_protocol.invite import read_invite
from clue_protocol.wire.intents import Show
from tests.client.ui.web.chromium import CHROMIUM, PHONE, PageUser
from tests.client.ui.web.recorder import recording
from tests.client.ui.web.socket_page import SocketPage
from tests.client.ui.web.test_chromium import browser  # noqa: F401
from tests.live import KNOWN, person, until

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")
HANDSHAKE_BYTES, SMALL_BYTES = {32, 48}, 4096


async def secrets_of(user):
    stored = await user.page.evaluate("() => Object.values(localStorage)")
    return [value for value in stored if len(value) >= 32]


@needs_chromium
async def test_a_recording_of_a_whole_game_holds_nothing_of_it(live, site, browser):  # noqa: F811
    [ann] = await live.lobby(1, bots=1, rules="speed")
    link, code = await site.link(ann), read_invite(ann.invite).code
    async with recording(site.page.port) as (url, connections):
        phone = await PageUser.at(browser, link.replace(site.url, url), PHONE)
        await phone.sit("Wilhelmina")
        await ann.send(RigGame(Rig(seed=3)))
        await ann.send(Start())
        await phone.page.wait_for_selector("#hand li")
        await phone.page.reload()
        await phone.press("Menu")
        await phone.page.locator("[data-do='command:transfer']").press("Enter")
        seat_link = await phone.page.inner_text("dialog code")
        await phone.page.keyboard.press("Escape")
        await phone.press(re.compile("^Chat"))
        await phone.page.get_by_label("Your message").fill("I suspect the butler")
        await phone.page.keyboard.press("Enter")
        await ann.send(Say("There is no butler"))
        await phone.sees("I suspect the butler", "#chat")

        tablet = await PageUser.at(
            browser, seat_link.replace(site.url, url), PHONE, reduced_motion="reduce"
        )
        await tablet.press("Move it here")
        await asyncio.gather(ann.play(Bot()), tablet.play())
        await tablet.page.locator("#verdict summary").press("Enter")
        await tablet.sees("answers check out")
        hidden = [*await secrets_of(phone), *await secrets_of(tablet)]
        assert len(hidden) == 2 and phone.errors == tablet.errors == []

    used = [one for one in connections if one.request]
    heard = b"".join(one.everything() for one in used if not one.path.startswith("/static/"))
    hidden += [code, seat_link[-9:], "Wilhelmina", "butler", "answers check out"]
    hidden += [word for card in CARDS for word in (card, label(card)) if len(word) > 5]
    assert [word for word in hidden if word.encode() in heard] == []
    assert {one.path for one in used} <= {"/", "/socket", *(f"/static/{n}" for n in STATIC_TYPES)}
    assert not re.search(rb"(?i)\n(set-)?cookie:|\nreferer:", heard)

    taps = [frame for one in used for frame in one.frames(from_page=True)]
    updates = [frame for one in used for frame in one.frames(from_page=False)]
    assert {*map(len, taps)} - HANDSHAKE_BYTES == {TAP_BYTES + TAG_BYTES}
    sizes = {*map(len, updates)} - HANDSHAKE_BYTES
    assert sizes == {SMALL_BYTES + TAG_BYTES, BLOCK_BYTES + TAG_BYTES}
    assert len({*taps, *updates}) == len(taps) + len(updates), "no key is used twice"


async def test_every_table_has_the_same_document(live, site):
    code, bodies = (await site.link(await live.open()))[-12:], set()
    for path in ("", code, f"{code}/ABCD-EFGH", "ABCDEFGHJKLM"):
        response = await site.http.get(f"{site.url}/{path}")
        bodies.add((response.status, await response.text()))
    assert len(bodies) == 1


@pytest.mark.parametrize("language", languages())
async def test_a_frames_length_does_not_tell_which_card_was_shown(live, site, language):
    lengths = []
    for card in ("plum", "lead_pipe", "dining_room"):
        [ann] = await live.lobby(1, rules="speed")
        bob, cat = await live.join(ann, "Bob"), await site.seat(ann, "Cat", languages=[language])
        await ann.send(RigGame(Rig(1, KNOWN.envelope, KNOWN.hands, first=2)))
        await ann.send(Start())
        await cat.play(until=lambda key: key.startswith("suggest"))
        for named in ("plum", "lead_pipe", "dining_room"):
            await cat.tap(f"suggest:{named}")
        await cat.send(cat.next_step)
        await until(bob, lambda view: view.waiting == 1)
        await bob.send(Show(card))
        await cat.until(lambda cat=cat: 'class="reveal"' in cat.regions["ask"])
        assert translator_for(language)(label(card)) in cat.text("ask")
        lengths.append(cat.frame_sizes[-1])
    assert lengths == [BLOCK_BYTES + TAG_BYTES] * 3


async def test_the_fullest_screen_fits_in_one_block(live, site):
    owner = await live.open("W" * 24)
    others = [await live.join(owner, letter * 24) for letter in "一二三四"]
    page = await site.seat(owner, "五" * 24, languages=["de"])
    await owner.send(RigGame(Rig(seed=3)))
    await owner.send(Start())
    await asyncio.gather(page.play(), *(table.play(Bot()) for table in (owner, *others)))
    assert max(page.frame_sizes) == BLOCK_BYTES + TAG_BYTES


@pytest.mark.parametrize("language", languages())
async def test_no_language_comes_near_the_end_of_a_padded_size(live, site, language):
    """An update that only just fitted would spill over for some cards, and not for others."""
    owner = await live.open("W" * 24)
    page = await site.seat(owner, "五" * 24, languages=[language])
    for letter in "一二三四":
        await live.join(owner, letter * 24)
    await owner.send(RigGame(Rig(seed=3, first=1)))
    await owner.send(Start())
    await page.play(until=lambda key: key.startswith("go"))
    for then, now in [("open", "close"), ("close", "open")]:  # so that only the panel changes
        await page.tap(f"all-rooms:{now}")
        await page.until(lambda then=then: page.key(f"all-rooms:{then}"))
    assert page.unpadded_sizes[-1] < 0.9 * SMALL_BYTES
    assert max(page.unpadded_sizes) < 0.95 * BLOCK_BYTES


async def test_a_long_story_does_not_lengthen_an_update():
    class Socket(list):
        async def send(self, data):
            self.append(len(data))

    page, story = PageSocket(sizes := Socket()), ""
    for number in range(200):
        story += f"<p>{number} {'Bob showed you the Rope. ' * 20}</p>\n"
        page.show(Page("game", "Clue", {"story": f"<div>\n{story}</div>"}))
        await page.flush()
    assert len(story) > 2 * BLOCK_BYTES and set(sizes) == {BLOCK_BYTES}


@needs_chromium
async def test_a_screen_of_several_blocks_arrives_whole(live, site, browser):  # noqa: F811
    ann = await live.open()
    for number in range(30):
        await ann.send(Say(f"{number} {'語' * 490}."))
    mia = await PageUser.at(browser, await site.link(ann), PHONE)
    await mia.sit("Mia")
    await mia.page.reload()
    await expect(mia.page.locator("#chat")).to_contain_text(re.compile("(語{490}[^語]+){30}"))


@pytest.mark.parametrize("first", ['{"secret": "%s"}' % ("ab" * 24), b"short", bytes(32)])
async def test_a_socket_that_skips_the_handshake_is_told_nothing(site, first):
    await site.start()
    socket = await site.http.ws_connect(f"{site.url}/socket", headers={"Origin": site.url})
    await (socket.send_str if isinstance(first, str) else socket.send_bytes)(first)
    assert [message async for message in socket] == []


async def test_a_repeated_frame_closes_the_socket(live, site):
    ann = await live.open()
    mia = await site.seat(ann, "Mia")
    frame = mia.sending.encrypt(b'{"key": "say", "values": {"text": "Only once."}}')
    await mia.socket.send_bytes(frame)
    await mia.sees("Only once.")
    await mia.socket.send_bytes(frame)
    async for _ in mia.socket:
        pass
    again = await site.visit(ann, mia.secret)
    await again.tap("say", text="The end.")
    await again.sees("The end.")
    assert again.text("chat").count("Only once.") == 1


@needs_chromium
async def test_a_seat_of_version_0_2_is_kept_and_its_secret_retired(live, site, browser):  # noqa: F811
    [ann] = await live.lobby(1)
    before, old_secret = await site.seat(ann, "Mia"), secrets.token_hex(32)
    await ann.send(Start())
    await before.until(lambda: before.screen == "game")
    await until(ann, lambda view: view.started)
    await before.socket.close()
    await until(ann, lambda view: person(view, "Mia").away)
    profiles = BrowserProfiles(live.settings.data / "browsers")
    profiles.of(before.secret).path.rename(profiles.of(old_secret).path)

    code = read_invite(ann.invite).code
    stored = {"origin": site.url, "localStorage": [{"name": "clue-secret", "value": old_secret}]}
    mia = await PageUser.at(
        browser, f"{site.url}/{code}", PHONE, storage_state={"origins": [stored]}
    )
    await mia.page.wait_for_selector("#hand li")
    assert mia.page.url == f"{site.url}/#{code}"

    link = await site.link(ann)
    stranger = await SocketPage.open(site.http, link, hello={"old_secret": old_secret})
    await stranger.sees("Your name")
    stranger = await SocketPage.open(site.http, link, old_secret)
    assert [message async for message in stranger.socket] == []
    await mia.page.reload()
    await mia.page.wait_for_selector("#hand li")


@needs_chromium
async def test_a_wrong_code_can_be_put_right_with_no_request(live, site, browser):  # noqa: F811
    link = await site.link(await live.open())
    user = await PageUser.at(browser, f"{site.url}/#WRONG", PHONE)
    await user.sees("No table here has that code")
    user.page.on("request", lambda request: user.errors.append(link[-12:] in request.url.upper()))
    await user.page.get_by_label("The table's code").fill(" ".join(link[-12:].lower()))
    await user.press("Join")
    await user.sit("Mia")
    await user.page.goto(await site.link(await live.open("Bob")))  # only the # differs
    await user.sit("Mia")
    await user.sees("Bob’s table")
    assert not any(user.errors)
