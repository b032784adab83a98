"""Notes of a game on a real board, kept on the page."""

import asyncio
import html
import json
import re
from contextlib import AsyncExitStack
from itertools import count
from types import SimpleNamespace

import aiohttp
import pytest
from playwright.async_api import async_playwright

from clue_client.detective import deduce, first_clash, fits, searching_for_at_most
from clue_client.environment import default_profile
from clue_client.hosting.page import page_for_notes
from clue_client.logbook.grammar.reader import read_lines
from clue_client.ui.web.notes.drafts import OpeningDraft
from clue_client.ui.web.notes.entries import Entry, check_names, labels_of
from clue_protocol.boxes import BOXES
from clue_protocol.errors import Unreadable
from tests.client.logbook.reading import read_log
from tests.client.ui.web.chromium import CHROMIUM, PHONE, PageUser, launch
from tests.client.ui.web.socket_page import SocketPage
from tests.command import ROOT, run

LOGS = ROOT / "tests/client/logbook/logs"
HAND = ("scarlett", "rope", "hall", "kitchen", "study", "revolver")
# Finds the button whose words end so. A click elsewhere keeps its tap from seeming a second one.
PLACE_OF = """([within, text]) => {
    const words = [...document.querySelectorAll(`${within} button > span`)]
        .find((it) => it.textContent.replace("Scarlett", "Scarlet").endsWith(text));
    if (!words) return null;
    words.scrollIntoView({ block: "center" });
    document.body.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
    const { x, y, width, height } = words.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""


class NotesSite:
    """`clue notes --browser`, in the test's own event loop."""

    def __init__(self, http, stack):
        self.http, self.stack, self.port = http, stack, 0

    async def restart(self):
        await self.stack.aclose()
        serving = page_for_notes(default_profile(), "127.0.0.1", self.port, print)
        self.page = await self.stack.enter_async_context(serving)
        self.port, self.link = self.page.port, f"{self.page.urls[0]}/#notes"

    async def visit(self, secret=None):
        return await SocketPage.open(self.http, self.link, secret)

    def logs(self):
        return [it.read_text("utf-8") for it in sorted(default_profile().path.rglob("notes/*.txt"))]


@pytest.fixture
async def notes():
    async with AsyncExitStack() as stack, aiohttp.ClientSession() as http:
        site = NotesSite(http, stack)
        await site.restart()
        yield site


async def tap(page, *keys):
    for key in keys:
        await page.tap(key)


async def name_players(page, *names):
    await page.tap("players", **{f"player{seat}": name for seat, name in enumerate(names)})


async def begin(page, hand=HAND):
    await page.tap("step:players")
    await name_players(page, "Ann", "Bob", "Cat")
    await tap(page, *(f"hand:{card}" for card in hand), "next:hand")
    await page.sees("Whose turn is it?")
    return page


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
async def test_a_public_game_entered_by_taps_gets_its_exact_count(notes):
    """The game is samples/1.js of https://github.com/jambolo/ClueSolver."""
    game = read_lines((LOGS / "master-detective-four.txt").read_text("utf-8").splitlines())
    expected = json.loads((LOGS / "expected.json").read_text("utf-8"))["master-detective-four"]
    names, label = game.knowledge.names, game.knowledge.deck.label
    async with async_playwright() as playwright:
        ann = await PageUser.at(await launch(playwright), notes.link, PHONE)
        page = ann.page

        async def touch(text, within="#picker"):
            place = await page.wait_for_function(PLACE_OF, arg=[within, text], polling=5)
            await page.touchscreen.tap(*await place.json_value())

        await page.get_by_role("button", name="Master Detective").tap()
        await touch("Go on", "#ask")
        for seat, name in enumerate(names):
            await page.fill(f"[name=player{seat}]", name)
        await page.tap("#names .next")
        for card in game.knowledge.facts[0].cards:
            await touch(label(card))
        await touch("Go on", "#ask")
        await touch("None lie face up", "#ask")
        await touch("Bob")
        await touch("Cat")
        await touch("Go on", "#ask")
        await ann.sees("Whose turn is it?")
        await touch("Ann")
        turn = 0
        for line, reading in game.readings.items():
            entry = Entry.of(reading)
            while turn != entry.who:  # the record leaves out a turn with no suggestion
                await ann.sees(f"What does {names[turn]} suggest?")
                await touch("No suggestion", "#ask")
                turn = (turn + 1) % len(names)
            await ann.sees(f"What does {names[turn]} suggest?")
            for card in entry.cards:
                await touch(label(card))
            for seat, card in entry.shows:
                await touch(names[seat], "#choice-answer")
                if card:
                    await touch(label(card), "#choice-shown")
                await page.wait_for_selector(f"[data-do^='shows:{seat}'][aria-pressed=true]")
            await (touch("Note it", "#ask") if entry.shows else touch("Nobody"))
            turn = (turn + 1) % len(names)
            if deals := expected["deals_after_line"].get(str(line)):
                await page.wait_for_selector(".picker")  # or it would come in front of the sheet
                await page.tap("#tab-sheet")
                await ann.sees(f"{deals:,} deals fit the log.", "#sheet")
                await page.tap("button[data-tab=stage]")
        await page.reload()
        await ann.sees("Solved: it was Madame Rose, with the Revolver, in the Courtyard.")
        await ann.press("Menu")
        async with page.expect_download() as download:
            await ann.press("Download these notes")
        downloaded = (await (await download.value).path()).read_bytes()
    assert [downloaded.decode()] == notes.logs()
    assert deduce(read_log(downloaded)).deals == 560
    assert not ann.errors


async def test_entries_are_corrected_and_a_clash_names_its_entry_and_loses_nothing(notes):
    ann = await begin(await notes.visit())
    await tap(ann, "who:0", "name:plum", "name:dagger", "name:lounge", "shows:2", "shown:dagger")
    await ann.sees("What does Bob suggest?")
    await tap(ann, "nothing@1", "nothing@2")
    await ann.sees("What does Ann suggest?")
    await tap(ann, "name:plum", "name:rope", "name:hall", "shows:1")
    await ann.tap("shown:plum")
    await ann.sees("Bob could not show Plum", "dialog")
    assert re.findall('data-do="(entry:[0-9]+)', ann.regions["dialog"]) == ["entry:0"]
    await tap(ann, "entry:0", "take-back", "save@2")  # the turn that clashed was waiting
    await ann.sees("Bob showed Plum", "story")
    await tap(ann, "kind", "who:2", "name:green", "name:wrench", "name:library", "wrong")
    await tap(ann, "entry:2@4", "change", "step:answer", "shows:2", "shown:plum")
    await ann.sees("Bob passed; Cat showed Plum", "story")
    await tap(ann, "card:white", "mark:white:1:has", "why:envelope")
    await ann.sees("Bob holds White", "dialog")
    await ann.tap("opening:players")
    await name_players(ann, "Ann", "Bob", "<b Zoë O'Hara")
    await ann.tap("next:hand")
    await ann.sees("<b Zoë O'Hara accused", "story")
    assert notes.logs()[0].splitlines()[3:] == [
        "players: Ann, Bob, <b Zoë O'Hara",
        "me: Ann",
        "hand: Scarlett, Revolver, Rope, Hall, Kitchen, Study",
        "Bob makes no suggestion",
        "<b Zoë O'Hara makes no suggestion",
        "Ann: Plum, Rope, Hall -> <b Zoë O'Hara shows Plum",
        "<b Zoë O'Hara accuses Green, Wrench, Library -> wrong",
        "Bob has White",
    ]


async def test_notes_are_one_browsers_own_and_outlast_a_lock_a_restart_and_a_new_game(
    notes, monkeypatch
):
    monkeypatch.setattr("clue_client.hosting.page_server._RELOAD_SECONDS", 0)
    ann = await begin(await notes.visit())
    await tap(ann, "who:1", "name:plum", "name:dagger", "name:lounge", "shows:2")
    await ann.sees("89,502 deals")
    await tap(ann, "name:green", "name:rope", "name:hall")
    await ann.sees("Who showed Cat a card?")
    await ann.socket.close()
    while notes.page.visitor_count:
        await asyncio.sleep(0)
    await (await notes.visit(ann.secret)).sees("Who showed Cat a card?")

    await notes.restart()
    bob, ann = await notes.visit(), await notes.visit(ann.secret)
    await bob.sees("Which box")
    assert not bob.key("entry") and not bob.key("menu")
    await ann.sees("Bob suggested Plum, Dagger, Lounge: Cat showed a card")
    await tap(ann, "menu", "new")
    await begin(ann, ("plum", *HAND[1:]))
    await tap(ann, "menu", "games")
    await ann.until(lambda: ann.key("game:"))
    await ann.send(html.unescape(re.findall('data-do="(game:[^"]*)', ann.regions["dialog"])[1]))
    await ann.sees("Cat showed a card")
    assert len(notes.logs()) == 2
    await tap(ann, "menu", "delete", "confirm")
    await ann.sees("No turns yet.")
    assert ["hand: Plum" in log for log in notes.logs()] == [True]


async def test_a_turn_that_clashed_stays_its_players_when_the_last_is_taken_back(notes):
    ann, cards = await begin(await notes.visit()), ("name:plum", "name:dagger", "name:lounge")
    await tap(ann, "who:1", *cards, "shows:2")
    await ann.sees("What does Cat suggest?")
    await tap(ann, "nothing@1")
    await ann.sees("What does Ann suggest?")
    await tap(ann, *cards, "nobody", "close", "entry:1", "take-back")
    await ann.until(lambda: not ann.key("entry:1"))
    assert "Who showed Ann a card?" in ann.text("ask")


async def test_no_frame_has_a_length_that_depends_on_a_card(notes):
    sizes = set()
    for hand, shown in ((HAND, "plum"), (("white", "lead_pipe", "dagger", *HAND[2:5]), "lounge")):
        ann = await begin(await notes.visit(), hand)
        await tap(
            ann, "who:0", "name:plum", "name:wrench", "name:lounge", "shows:2", f"shown:{shown}"
        )
        await tap(ann, "nothing@1", "hints", "hint:", "menu", "download")
        await ann.until(lambda ann=ann: "download" in ann.updates[-1])
        assert all(map(int.__le__, ann.unpadded_sizes, ann.frame_sizes))  # and none was late
        sizes |= {*ann.frame_sizes}
    # The answer to a tap, a download, a drawing, and a screen without and with the story.
    assert {size - 16 for size in sizes} <= {32, 1024, 8 * 1024, 16 * 1024, 16 * 1024 + 64}


async def test_a_servers_front_page_offers_notes_which_take_its_password(site):
    await site.start(password="sesame")
    front = await site.visit()
    await front.until(lambda: 'href="/#notes"' in front.regions.get("ask", ""))
    ann = await SocketPage.open(site.http, f"{site.url}/#notes")
    await ann.tap("answer", password="wrong")
    await ann.sees("That is not this server's password.")
    await ann.tap("answer", password="sesame")
    await begin(ann)


@pytest.mark.parametrize("box", BOXES)
def test_every_card_of_every_box_reads_back(box):
    opening = OpeningDraft(box, names=["Ann", "Plum", "Rosa"])
    deck = opening.deck
    first = {kind: cards[0] for kind, cards in deck.kinds.items()}
    for card in deck.cards:
        cards = tuple((first | {deck.kind_of[card]: card}).values())
        entry = Entry("suggestion", 0, cards, ((1, card),))
        log = read_lines([*opening.lines, entry.line(opening.names, labels_of(deck))])
        assert [*map(Entry.of, log.readings.values())] == [entry]


def test_a_name_reads_back_or_is_refused():
    draft = OpeningDraft()
    for name in ("Zoë O'Hara", "李", "Mr Green", "Me", "You", "=SUM(A1)"):
        check_names(["Ann", name], draft.rules, draft.deck)
    for name in ("Ann, Bob", "No #1", 'Big "Al"', "Mum & Dad", "A->B", "Ann (me)", "envelope"):
        with pytest.raises(Unreadable, match="A player cannot be called"):
            check_names(["Ann", name], draft.rules, draft.deck)


async def test_a_log_whose_clash_is_too_hard_to_find_in_time_still_opens_and_is_mended(
    notes, monkeypatch
):
    monkeypatch.setattr("clue_client.ui.web.notes.notebook._CHECK_SECONDS", 0)
    ann = await begin(await notes.visit())
    await tap(ann, "who:1", "name:scarlett", "name:rope", "name:hall", "shows:2")
    await ann.sees("Cat showed a card")
    await notes.restart()
    ann = await notes.visit(ann.secret)
    await ann.sees("No deal fits", "sheet")
    *_, texts = (it["shell_texts"] for it in ann.updates if "shell_texts" in it)
    assert "your notes are safe" in texts["offline"] and "notes" in texts["how-to-leave"]
    await tap(ann, "entry:0", "take-back")
    await ann.sees("110,880 deals", "sheet")


def test_a_clash_is_still_true_wherever_the_search_runs_out_of_time(monkeypatch):
    turns = ["Ann: Plum, Rope, Hall -> nobody", "Cat has Green", "Bob has Plum", "Bob has Study"]
    knowledge = read_lines(["players: Ann, Bob, Cat", *turns], search_seconds=0).knowledge
    monkeypatch.setattr(
        "clue_client.detective.search.time", SimpleNamespace(thread_time=count().__next__)
    )
    lines = set()
    for steps in range(2, 30):
        with searching_for_at_most(steps):
            line, culprits = first_clash(knowledge)
        assert not fits(culprits)
        lines.add(line)
    assert lines == {4, 5}


async def test_a_box_of_ones_own_with_cards_face_up(notes):
    """The game is test/SolverTreeTest.java of https://github.com/EvanGibsonSmith/clue-solver."""
    ann = await notes.visit()
    await ann.tap("step:own_box")
    lists = {
        "suspects": "Mustard\nPeacock\nPlum\nWhite\nScarlett",
        "weapons": "Knife\r\nLead Pipe\n\nPistol",
    }
    await ann.tap("cards", **lists, rooms="Hall")
    await ann.sees("A box has 2 to 12 cards of a kind, not 1.")
    await ann.tap("cards", **lists, rooms="Hall, Study, Lounge, Ballroom")
    await ann.tap("step:players")
    await name_players(ann, "Ann", "Bob")
    await tap(ann, "hand:mustard", "hand:peacock", "hand:hall", "next:hand")
    await tap(ann, "face-up:white", "face-up:study", "face-up:lounge", "next:spare")
    await tap(ann, "who:0", "name:white", "name:pistol", "name:study", "nobody")
    await ann.sees("2 deals fit the log.")
    await tap(ann, "step:who", "who:0", "name:plum", "name:lead_pipe", "name:study", "shows:1")
    await ann.tap("shown:plum")
    await ann.sees("Solved: it was Scarlett, with the Pistol, in the Ballroom.")
    await tap(ann, "kind", "who:0", "name:scarlett", "name:pistol", "name:ballroom", "right")
    await ann.sees("The game is over.")


def test_flags_that_the_page_would_ignore_are_refused():
    assert "each phone chooses its game" in run("notes", "--browser", "--json").stderr
