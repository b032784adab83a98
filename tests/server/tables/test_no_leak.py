"""Two deals that allow the same play give a seat the same messages, frame sizes and HTML."""

import asyncio
import random
import re

import pytest
from msgspec import to_builtins
from msgspec.structs import asdict, replace

from clue_client.ui.web.regions.big_screen import draw_big_screen
from clue_protocol.cards import CARDS, KIND_OF, in_order
from clue_protocol.options import OptionChanges, Options
from clue_protocol.wire import events as e
from clue_protocol.wire.intents import Accuse, AnswerForMe, Choose, Configure, Show, Start
from tests.client.ui.web.offline_page import pages_for
from tests.offline import MODES, NAMES, any_move, make, new_match
from tests.server.in_memory import InMemoryTable


def swapped(setup, a, b):
    def swap(card):
        return {a: b, b: a}.get(card, card)

    return replace(
        setup,
        envelope=tuple(map(swap, setup.envelope)),
        hands=tuple(in_order(map(swap, hand)) for hand in setup.hands),
        room_cards={room: swap(card) for room, card in setup.room_cards.items()},
        salt_key=b"other",
    )


def allows(setup, events, seat):
    """Whether a deal fits all that happened in public and all that the seat saw."""
    asked = ()
    for event in events:
        match event:
            case e.Suggested():
                asked = event.cards
            case e.ClueDrawn():
                asked = CARDS
            case e.Hand(who, cards) if who == seat and cards != setup.hands[who]:
                return False
            case e.Passed(who) if {*asked} & {*setup.hands[who]}:
                return False
            case e.Shown(who, to, card):
                if not {*([card] if seat in (who, to) else asked)} & {*setup.hands[who]}:
                    return False
            case e.Revealed(who, card) if setup.holder(card) != who:
                return False
            case e.Peeked(who, room, card) if who == seat and setup.room_cards[room] != card:
                return False
            case e.Accused() if event.right != (event.cards == setup.envelope):
                return False
            case e.Envelope(who, cards) if who == seat and cards != setup.envelope:
                return False
    return True


def another_deal(setup, events, seat, chance):
    other = setup
    for _ in range(300):
        a, b = chance.sample([card for card in CARDS if card not in setup.face_up], 2)
        keeps_kinds = KIND_OF[a] == KIND_OF[b] or not {a, b} & {*other.envelope}
        if keeps_kinds and allows(swapped(other, a, b), events, seat):
            other = swapped(other, a, b)
    return other


def unfinished_game(seats, options, chance):
    match = new_match(seats, options, chance.random())
    while len(match.entries) < (60 if options.rules == "standard" else 20) or match.game.may.show:
        move = any_move(match.game.may, chance, accusing=0.04)
        if match.judge(e.Played(match.game.waiting, "", "person", move)).game.waiting is not None:
            make(match, move)
    return match


async def told(path, monkeypatch, setup, options, moves, seat, answered_for):
    """All that one guest hears: in play, in errors, and on joining again; and their page.

    A watcher's messages are also drawn as the big screen.
    """
    monkeypatch.setattr("clue_protocol.match.deal", lambda *_: setup)
    hosted, seats = InMemoryTable(path), len(setup.hands)
    clients = [await hosted.join(name) for name in NAMES[:seats]]
    await hosted.send(clients[0], Configure(OptionChanges(**asdict(options))))
    if options.teams:
        clients += [await hosted.join(name) for name in NAMES[2:4]]
    spy = clients[seat] if seat is not None else await hosted.join("Spy", watch=True)
    for number in answered_for:
        await hosted.send(clients[number], AnswerForMe())
    await hosted.send(clients[0], Start())
    await hosted.give_shares()
    game = hosted.table.referee.game
    for number, played in enumerate(moves):
        if played.seat in answered_for and isinstance(played.intent, Show):
            while len(game.entries) == number:
                await asyncio.sleep(0)
            continue
        if number % 5 == 0 and not (game.game.waiting == seat and game.game.may.show):
            assert await hosted.send(spy, Show(CARDS[number % 21]))
        if game.game.waiting != seat:
            assert await hosted.send(spy, Accuse("plum", "rope", "hall"))
        move, may = played.intent, game.game.may
        if isinstance(move, Show) and move.card not in may.show:
            move = Show(may.show[0])
        if isinstance(move, Choose) and move.value not in may.choose:
            move = Choose(may.choose[0])
        assert not await hosted.send(clients[played.seat], move)
    again = await hosted.join(spy.name, watch=seat is None)
    await hosted.close()
    heard = repr([*spy.messages(), *again.messages()])
    pages = await pages_for(spy.name, spy.decoded)
    if seat is None:
        pages += await pages_for(spy.name, spy.decoded, draw_big_screen)
    return re.sub("[0-9a-f]{64,}", "HASH", heard), pages


@pytest.mark.parametrize(
    ("seats", "options", "seat", "answered_for"),
    [
        *((*mode, seat, ()) for mode in MODES for seat in (0, 1, None)),
        (3, Options(rules="speed", bot_seconds=0), None, (0, 1, 2)),
        (4, Options(bot_seconds=0, move_hours=24), None, (0, 2)),
    ],
)
async def test_no_secret_leaks(tmp_path, monkeypatch, seats, options, seat, answered_for):
    chance = random.Random(f"{seats}{to_builtins(options)}{seat}")
    setup = other = None
    while setup is None or replace(other, salt_key=b"") == replace(setup, salt_key=b""):
        match = unfinished_game(seats, options, chance)  # again, if the seat has seen every card
        setup = match.game.setup
        other = another_deal(setup, match.events, seat, chance)

    game = options, match.entries, seat, answered_for
    first = await told(tmp_path / "first", monkeypatch, setup, *game)
    second = await told(tmp_path / "second", monkeypatch, other, *game)
    assert first == second
    heard, pages = first
    assert "'caught_up'" in heard and "'error'" in heard and "'ended'" not in heard
    assert ("'answered_for': True" in heard) == bool(answered_for)
    assert 'class="sheet' in "".join(pages) and not any("met a bug" in page for page in pages)
    assert seat is not None or 'class="big-game"' in "".join(pages)
