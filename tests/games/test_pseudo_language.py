"""Whole games in the pseudo-language, in which any plain English word has skipped the catalogue."""

import asyncio
import html
import io
import re
import shutil
from functools import partial

import pytest

from clue_client import AddBot, Bot, Rig, Start
from clue_client.connection.table import seat_of
from clue_client.environment import default_profile
from clue_client.launch.launcher import Launcher, StartMenu
from clue_client.launch.settings import LaunchSettings
from clue_client.storage.profile import Profile
from clue_client.table.joined import JoinedTable
from clue_client.table.sheet.notepad import Notepad
from clue_client.table.sheet.reasons import THINKING
from clue_client.text.catalogues import PSEUDO
from clue_client.text.translator import translator_for
from clue_client.ui.lines.at_table import LineMode
from clue_client.ui.lines.console import PlainConsole
from clue_client.ui.screen import run_app
from clue_protocol.boxes import BOXES
from clue_protocol.phrases import msg
from tests.client.ui.screen.conftest import quick_reader, screens  # noqa: F401
from tests.client.ui.screen.emulator import LARGE, SMALL, with_terminal
from tests.client.ui.web.conftest import site  # noqa: F401
from tests.client.ui.web.socket_page import SocketPage
from tests.command import ROOT

every_mode = pytest.mark.parametrize(
    "options",
    [{"clue_cards": True}, {"rules": "speed"}, {"teams": True, "move_hours": 24}],
    ids=["clue_cards", "speed", "slow_teams"],
)

# Names, and the languages under their own names.
NOT_TRANSLATED = {"Ann", "Mia", "Clue", "CLUE", "English", "Deutsch", "Español", "Français", PSEUDO}
# Links, paths, the command to join, flags and codes.
NOT_WORDS = re.compile(
    r"\S*[/\\]\S*|clue join|--[\w-]+|(?:\w{4}-){2,}\w+|\b(?=\w*\d)\w{4,}\b|\b[a-f]{4}\b"
)


def english_in(texts):
    """Returns each plain word, with a line that has it."""
    return {
        word: " ".join(line.split())
        for line in {line for text in texts for line in text.split("\n")}
        for word in re.findall(r"\b[A-Za-z]{3,}\b", NOT_WORDS.sub(" ", line))
        if word not in NOT_TRANSLATED
    }


def assert_all_translated(texts):
    found = english_in(texts)
    assert not found, "\n".join(sorted(set(found.values())))
    assert any("é" in text for text in texts)


def in_any_spelling(word):
    return word, translator_for(PSEUDO)(msg(word))


@every_mode
async def test_the_full_screen(live, screens, options):  # noqa: F811
    [table] = await live.lobby(1, 3, Rig(seed=5), **options)
    size = LARGE if "clue_cards" in options else SMALL
    window, seen = screens.at(table, size, language=PSEUDO, tips_seen=set()), []
    enter, yes = in_any_spelling("Enter"), [f"y {word}" for word in in_any_spelling("yes")]

    def key_on_offer():
        seen.append(window.text)
        last_line = window.row(-1).strip()
        return "enter" if last_line.startswith(enter) else last_line.startswith(tuple(yes)) and "y"

    await window.until(key_on_offer)
    await table.send(Start())
    await window.until(lambda: table.view.started)
    while True:
        await window.until(lambda: key_on_offer() or table.view.audit)
        if table.view.audit:
            break
        await window.press(key_on_offer())
    for key in ("space", "?", "escape", "m", "escape", "s", "down", "escape", "v", "escape"):
        await window.press(key)
        seen.append(window.text)
    assert_all_translated(seen)


async def test_the_start_screen_and_what_it_opens(screens, puzzle_day):  # noqa: F811
    profile, seen = default_profile(), []
    record = profile.disk_folder("records") / "2026-03-01-X.jsonl"
    shutil.copy(ROOT / "tests/stored/v1/record-standard.jsonl", record)
    profile.settings.remember(name="Ann", language=PSEUDO, effects=False)
    launcher = Launcher(LaunchSettings(profile, interactive=True, discovery=False))
    window = screens.open(with_terminal(partial(run_app, launcher, StartMenu())), SMALL)
    for english, keys in (
        ("Play against bots", "escape"),
        ("Join a table", "escape"),
        ("Past games", "enter down n w escape q v"),
        ("Enter deduction", "enter end q q q"),
        ("Learn to play", "enter enter enter enter q y"),
        ("Today's puzzle", ""),
        ("Enter seen it", "enter h"),
    ):
        shown = translator_for(PSEUDO)(msg(english))
        await window.shows(shown)
        if not english.startswith("Enter"):
            await window.click(*window.find(shown))
        for key in keys.split():
            seen.append(window.text)
            await window.press(key)
    assert_all_translated([re.sub("Bob|Cat|Dan", "", text) for text in [*seen, window.text]])


def typed_move(view):
    may = view.may
    if may.show:
        return f"show {may.show[0]}"
    if may.choose:
        value = may.choose[0]
        return f"choose {view.names[value] if isinstance(value, int) else value}"
    if may.suggest:
        return f"suggest plum rope {may.suggest[0]}"
    if may.stay:
        return "go hall" if may.move and view.room != "hall" else "stay"
    return "roll" if may.roll else "end"


class Transcript(io.StringIO):
    def __init__(self):
        super().__init__()
        self.changed = asyncio.Event()

    def flush(self):
        self.changed.set()


@every_mode
async def test_line_mode(live, options):
    [table] = await live.lobby(1, 3, Rig(seed=5), **options)
    view, profile, output = table.view, Profile.in_memory(), Transcript()
    profile.settings.remember(language=PSEUDO, help_level="full")
    looking = ["status", "hand", "board", "last", "notes", "notes grid", "why rope", "hint"]

    async def lines():
        for line in ("help all", "rules", "who", "roll", "start", *looking):
            yield line.encode()
        while not view.audit:
            output.changed.clear()
            if view.prompt:
                yield typed_move(view).encode()
            else:
                await output.changed.wait()
        for line in ("story", "review", "deduction", "proof"):
            yield line.encode()

    async def leave(keep_serving):
        pass

    console = PlainConsole(lines(), output)
    console.profile = profile
    joined = JoinedTable(table, Notepad(view, seat_of(table), profile.settings), leave)
    await LineMode(joined, console, ascii_only=False).run()
    assert_all_translated([output.getvalue()])


def texts_in(update):
    markup = "\n".join(update.get("regions", {}).values())
    labels = re.findall(r'\b(?:aria-label|title|placeholder|alt)="([^"]*)"', markup)
    others = [update.get("title", ""), *update.get("announce", ())]
    others += update.get("shell_texts", {}).values()
    return [*map(html.unescape, [re.sub("<[^>]*>", " ", markup), *labels]), *others]


@every_mode
async def test_the_page_and_the_big_screen(live, site, options, monkeypatch):  # noqa: F811
    monkeypatch.setattr("clue_client.hosting.page_server.best_language", lambda _: PSEUDO)
    [ann] = await live.lobby(1, rig=Rig(seed=5), **options)
    mia = await site.seat(ann, "Mia")
    big_screen = await SocketPage.open(site.http, await site.link(ann), hello={"is_screen": True})
    await big_screen.sees("Mia")
    for _ in range(2):
        await ann.send(AddBot("normal"))
    await mia.tap("menu")
    await mia.tap("setting:effects:next")
    await mia.tap("close")
    await ann.send(Start())
    await asyncio.gather(ann.play(Bot()), mia.play())
    for key, then in [("review", "review:back"), ("review:back", "replay"), ("replay", "replay:")]:
        await mia.tap(key)
        await mia.until(lambda then=then: mia.key(then))
    await big_screen.until(lambda: 'class="envelope"' in big_screen.regions["ask"])
    updates = [*mia.updates, *big_screen.updates]
    assert_all_translated([text for update in updates for text in texts_in(update)])


async def test_notes_on_the_page(site, monkeypatch):  # noqa: F811
    monkeypatch.setattr("clue_client.hosting.page_server.best_language", lambda _: PSEUDO)
    ann = await SocketPage.open(site.http, f"{await site.link()}#notes")
    for key in ("step:own_box", "cancel@", "step:players"):
        await ann.tap(key)
    await ann.tap("players", player0="Ann", player1="Mia", player2="Jo", player3="Al")
    for key in """
        hand:plum hand:rope hand:hall hand:study next:hand next:spare unknown
        who:0 name:green name:wrench name:library shows:2 shown:green
        kind who:1 name:white name:dagger name:lounge wrong nothing@2 hints hint: nobody
        entry:0 change cancel@correction menu games
    """.split():  # noqa: SIM905
        await ann.tap(key)
    await ann.until(lambda: ann.key("game:"))
    await ann.tap("card:wrench")
    await ann.tap("why:1")
    thinking = translator_for(PSEUDO)(THINKING)
    await ann.until(lambda: re.search(f'polite"><span>(?!{thinking})', ann.regions["dialog"]))
    # Cards and boxes keep the names that are printed on them.
    printed = {card.label for box in BOXES.values() for it in box.cards.values() for card in it}
    names = sorted({*printed, "Master Detective", "Italiano", "Nederlands"}, key=len, reverse=True)
    texts = [text for update in ann.updates for text in texts_in(update)]
    assert_all_translated([re.sub("|".join(map(re.escape, names)), "", text) for text in texts])
