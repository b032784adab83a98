"""What someone who records the page's traffic can learn of a game: nothing."""

import asyncio
import random
import re
import secrets
from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from clue_client import Bot, Rig, RigGame, Say, Start
from clue_client.text.catalogues import languages
from clue_client.text.translator import translator_for
from clue_client.ui.web.frames import DRAWING_BYTES, PING_ANSWER_BYTES, TAP_ANSWER_BYTES
from clue_client.ui.web.noise import TAG_BYTES
from clue_client.ui.web.page_socket import TAP_BYTES, PageSocket, Tap
from clue_client.ui.web.profiles import BrowserProfiles
from clue_client.ui.web.rendering import STATIC_TYPES, Drawing, Page, part
from clue_client.ui.web.visitor import Visitor
from clue_protocol.cards import CARDS, label
from clue_protocol.invite import read_invite
from clue_protocol.wire.intents import Show
from tests.client.ui.web.chromium import CHROMIUM, PHONE, PageUser
from tests.client.ui.web.recorder import recording
from tests.client.ui.web.socket_page import SocketPage, UpdateReader
from tests.client.ui.web.test_chromium import browser  # noqa: F401
from tests.live import KNOWN, person, until

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")
HANDSHAKE_BYTES = {32, 48}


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
    sizes = {len(frame) - TAG_BYTES for frame in updates if len(frame) not in HANDSHAKE_BYTES}
    assert {size % 64 for size in sizes - {TAP_ANSWER_BYTES}} == {0}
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
        await cat.until(lambda cat=cat: 'class="reveal"' in cat.regions["picker"])
        assert translator_for(language)(label(card)) in cat.text("picker")
        lengths.append(cat.frame_sizes[-1])
    assert len(set(lengths)) == 1


class Wire:
    """A page's socket, with what an eavesdropper and the page each get from it."""

    def __init__(self):
        self.lengths, self.regions, self._reader = [], {}, UpdateReader()
        self.socket = PageSocket(SimpleNamespace(send=self._send, closed=False))

    async def _send(self, frame):
        self.lengths.append(len(frame))
        for update in self._reader.read(frame):
            self.regions |= update.get("regions", {})

    async def ping(self):
        self.socket.acknowledge(Tap(""))
        await self.socket.flush()


async def test_the_frames_are_the_same_whatever_the_cards_add_to_a_page():
    """One seat's regions never change, one's barely, and one's are far too long to fit."""
    recordings = []
    for secret_bytes in (0, 5, 3000):
        public, private, wire, chat, story = random.Random(1), random.Random(2), Wire(), "", ""
        for events in range(60):
            names = ("stage", "picker", "hand", "ask", "sheet", "players")
            regions = {name: private.randbytes(secret_bytes // 6).hex() for name in names}
            story += f"{private.randbytes(secret_bytes // 50).hex()}\n"
            chat += f"{public.randbytes(public.randrange(400)).hex()}\n" * public.randrange(2)
            regions |= {"story": story, "chat": chat}
            wire.socket.show(Page("game", "Clue", regions, True, "en", events))
            await wire.socket.flush()
        assert (wire.regions == regions) == (secret_bytes < 3000)
        for _ in range(300):
            await wire.ping()
        assert wire.regions == regions
        recordings.append(wire.lengths)
    assert recordings[0] == recordings[1] == recordings[2]
    assert recordings[0][-1] == PING_ANSWER_BYTES


async def test_each_drawing_sends_one_frame_whatever_it_changed_or_announced():
    visitor, wire, lengths = Visitor(), Wire(), []
    visitor.attach(wire.socket)
    sending = asyncio.create_task(wire.socket.keep_sending())
    for text, said in [("Plum", []), ("Plum", []), ("Rope", ["The Rope."]), ("Rope", ["Plum."])]:
        visitor.announce(said)
        await asyncio.sleep(0)
        ask = part("notice", text=text, button=None)
        visitor.show(lambda _, ask=ask: Drawing("game", "Clue", {"ask": ask}, events=1))
        for _ in range(4):  # for it to be drawn, and then sent
            await asyncio.sleep(0)
        lengths.append([*wire.lengths])
        wire.lengths.clear()
    sending.cancel()
    assert len(lengths[1]) == 1 and lengths[1] == lengths[2] == lengths[3]


async def test_a_move_or_a_line_of_chat_costs_the_same_however_many_came_before():
    wire, story, chat = Wire(), "", ""
    for number in range(300):
        story += f"<p>{number} {'Bob showed you the Rope. ' * 8}</p>\n"
        chat += f"<p>{secrets.token_hex(60)}</p>\n"
        regions = {"story": f"<div>\n{story}</div>", "chat": f"<div>\n{chat}</div>"}
        wire.socket.show(Page("game", "Clue", regions, True, "en", number))
        await wire.socket.flush()
        assert wire.regions == regions
    assert set(wire.lengths[50:]) == {DRAWING_BYTES + TAP_BYTES}


async def test_a_game_with_the_longest_names_seldom_keeps_a_page_waiting(live, site):
    owner = await live.open("W" * 24)
    others = [await live.join(owner, letter * 24) for letter in "一二三四"]
    page = await site.seat(owner, "五" * 24, languages=["de"])
    await owner.send(RigGame(Rig(seed=3)))
    await owner.send(Start())
    await asyncio.gather(page.play(), *(table.play(Bot()) for table in (owner, *others)))
    late = [need > size for need, size in zip(page.unpadded_sizes, page.frame_sizes, strict=True)]
    assert sum(late) <= len(late) / 20


@needs_chromium
async def test_the_page_reads_every_kind_of_deflate_and_waits_for_the_rest(site, browser):  # noqa: F811
    await site.start()
    user, chance, frames = await PageUser.at(browser, site.url, PHONE), random.Random(1), []

    async def send(frame):
        frames.append([*frame])

    socket, words = PageSocket(SimpleNamespace(send=send)), [*map(label, CARDS), "語", "\n"]
    texts = [" ".join(chance.choices(words, k=count)) for count in (1, 9, 9000, 2, 9000, 30)]
    texts += ["a" * 2000, "".join(chr(chance.randrange(1, 0xD000)) for _ in range(400)), texts[2]]
    for text in texts:
        socket.show(Page("game", "Clue", {"ask": text}, True, "en", 1))
        await socket.flush()
    for _ in range(70):
        socket.acknowledge(Tap(""))
        await socket.flush()
    read = """(frames) => {
        const read = updateReader();
        return frames.map((frame) => read(new Uint8Array(frame)).map((it) => it.regions.ask));
    }"""
    by_frame = await user.page.evaluate(read, frames)
    assert [] in by_frame and [text for one in by_frame for text in one if text] == texts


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
