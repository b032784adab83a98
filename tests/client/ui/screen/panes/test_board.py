from types import SimpleNamespace

import pytest
from prompt_toolkit.layout.screen import Screen

from clue_client import Move, Roll, Stay
from clue_client.table.effects import Picture
from clue_client.table.walk import Walk
from clue_client.ui.screen.panes.board import draw_board, token
from clue_client.ui.screen.panes.board_geometry import geometry
from clue_client.ui.screen.widgets.canvas import Canvas, Frame
from clue_protocol import board
from clue_protocol.cards import ROOMS, SUSPECTS, WEAPONS, label
from clue_protocol.view import View
from clue_protocol.wire.messages import May, Prompt
from tests.client.text.test_seat_names import table as seated
from tests.client.ui.screen.emulator import LARGE, SMALL
from tests.live import move
from tests.offline import new_match


@pytest.mark.parametrize("folded", [False, True])
def test_every_square_is_drawn_apart_and_beside_its_neighbours(folded):
    plan = geometry(folded)
    assert len(set(plan.squares.values())) == len(board.SQUARES)
    for square, (x, y) in plan.squares.items():
        assert 0 <= y < plan.height
        assert plan.places[x, y] == plan.places[x + 1, y] == square
        for neighbour in board.walks(square, most=1).keys() & board.SQUARES:
            across, down = plan.squares[neighbour]
            assert abs(across - x) // 2 + abs(down - y) == 1


@pytest.mark.parametrize("height", [23, 27])
@pytest.mark.parametrize("room", ROOMS)
def test_a_room_that_holds_everything_still_shows_its_name_doors_and_tokens(room, height):
    view = View(new_match(2).events)
    view.tokens, view.weapons = dict.fromkeys(SUSPECTS, room), dict.fromkeys(WEAPONS, room)
    view.room_cards, view.passages = {room: None}, board.with_new_passages(board.PASSAGES, room)
    screen = Screen()
    draw_board(Canvas(Frame(screen, ascii_only=False), 0, 0, 52, height), view, None, Picture())
    places = geometry(height < 26).places
    inside = "".join(
        screen.data_buffer[y][x].char
        for y in range(height)
        for x in range(52)
        if places.get((x, y)) == room
    )
    for wanted in (label(room).upper()[:8], "[?]", "≡", "An", "Bo", "Pe", "Pl", "Gr", "Wh"):
        assert wanted in inside
    assert sum(map(inside.count, "▲▼◄►")) == sum(board.ROOM_AT[d] == room for d in board.DOORS)


def test_your_token_has_the_label_that_others_see_and_is_underlined():
    assert token(seated("Ann", "Bob", you=1), "scarlett") == ("scarlett", "An")
    assert token(seated("Ann", "Bob", you=0), "scarlett") == ("scarlett yours", "An")


@pytest.mark.parametrize("start", [*ROOMS, (7, 8), (16, 17), (24, 9)])
def test_the_arrows_reach_every_place_that_the_roll_does(start):
    may = May(move=tuple(board.walks(start, most=7)), stay=True)
    view = SimpleNamespace(
        place=start, room=board.room_of(start), tokens={}, may=may, prompt=Prompt(1, may)
    )
    walk = Walk(view, ROOMS, print)
    found, edge = {walk.aim}, [walk.aim]
    while edge:
        here = edge.pop()
        for arrow in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            walk.aim_at(here)
            walk.nudge(*arrow)
            edge += {walk.aim} - found
            found.add(walk.aim)
    assert found >= set(may.move)


@pytest.mark.parametrize("size", [LARGE, SMALL])
async def test_a_roll_lights_the_way_and_shows_the_path_before_it_is_taken(screens, size):
    window, _, _ = await screens.known_game(size, dice=((4, 4),))
    await window.shows("Roll the dice")
    assert "═" not in window.row(0)
    await window.press("enter")
    await window.shows("[4]  [4]", "► Lounge ?", "Go to the")
    plan = geometry(size == SMALL)
    assert window.cell(*plan.squares[6, 17]).data == "7"
    assert window.cell(*plan.squares[7, 17]).data == "•"
    assert window.cell(*plan.squares[8, 17]).data == "·"
    assert "═" in window.row(0)
    assert window.view.place == (0, 16)
    await window.press("enter")
    await window.shows("You are in the Lounge")


async def test_a_room_out_of_reach_walks_you_toward_it(screens):
    window, _, _ = await screens.known_game(dice=((2, 3),))
    await window.press("enter")
    await window.shows("Walk 5 steps toward the Lounge?")
    await window.press("tab", "tab")
    assert "toward the Hall?" in window
    await window.press("enter")
    await window.shows("Bob's turn")
    assert board.distances(window.view.place)["hall"] == 12 - 5


async def test_one_click_shows_the_path_and_a_second_takes_it(screens):
    window, _, _ = await screens.known_game(SMALL)
    await window.click(*window.find("Enter roll"))
    await window.shows("You rolled 12")
    square = geometry(folded=True).squares[7, 16]
    await window.click(*square)
    assert "Walk 7" in window
    await window.click(*window.find("HALL"))
    assert "► Hall" in window
    assert window.view.place == (0, 16)
    await window.click(*window.find("HALL"))
    await window.shows("You are in the Hall")


async def test_the_list_of_rooms_offers_the_passage_and_staying(screens):
    window, bob, cat = await screens.known_game()
    await window.press("enter")
    await window.shows("Go to the Lounge")
    await window.press("enter")
    await window.shows("Make a suggestion?")
    await window.press("e")
    await window.shows("End your turn without one?")
    await window.press("y")
    for table, step in ((bob, Move((7, 20))), (cat, Stay())):
        await move(table, Roll())
        await move(table, step)
    await window.shows("Roll the dice")
    await window.press("enter")
    await window.shows("Walk to")
    assert window.row(window.find("• Conservatory")[1])[:76].endswith("≡")
    assert window.row(window.find("• Lounge")[1])[:76].endswith("stay")
    await window.press("p")
    await window.shows("You are in the Conservatory")
