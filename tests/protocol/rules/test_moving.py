from clue_protocol.board import walks
from clue_protocol.wire.events import Moved, Rolled, Stayed, Turn
from clue_protocol.wire.intents import EndTurn, Move, Passage, Roll, Stay
from tests.protocol.rules.position import Position


def test_every_turn_begins_with_a_roll_even_to_stay_or_take_a_passage():
    game = Position(scarlett="study")
    assert game.may == {"roll": True, "accuse": True}
    for move in (Stay(), Passage("kitchen"), Move((4, 6)), EndTurn()):
        assert game.refuses(move, "roll the dice first")
    assert game.play(Roll()) == [Rolled(0, (2, 3))]
    assert game.refuses(Roll(), "you have rolled")
    assert game.refuses(EndTurn(), "you have rolled")


def test_only_the_player_whose_turn_it_is_may_act():
    assert Position().refuses(Roll(), "not your turn", seat=1)


def test_a_walk_is_up_to_the_total_and_never_diagonal():
    game = Position(scarlett=(16, 10), roll=(1, 1))
    assert set(game.may["move"]) == {
        *((15, 9), (15, 10), (15, 11)),
        *((16, 8), (16, 9), (16, 11), (16, 12)),
        "ballroom",
    }
    assert game.refuses(Move((15, 12)), "3 steps away")


def test_a_walk_never_ends_where_it_began():
    assert Position(scarlett=(16, 10), roll=(2, 2)).refuses(Move((16, 10)), "there already")


def test_the_centre_and_the_outside_are_never_entered():
    game = Position(scarlett=(15, 10), roll=(6, 6))
    for square in ((14, 10), (-1, 3), (99, 99)):
        assert game.refuses(Move(square), "cannot walk there")


def test_tokens_are_not_passed_or_landed_on_though_nobody_plays_them():
    game = Position(scarlett=(16, 10), green=(16, 11), white=(15, 11), roll=(6, 6))
    assert game.refuses(Move((16, 11)), "cannot walk there")
    assert (16, 12) not in game.may["move"]


def test_a_room_is_one_step_and_is_entered_by_a_door():
    assert "study" in Position(scarlett=(4, 7), roll=(1, 1)).may["move"]
    assert "study" not in Position(scarlett=(4, 4), roll=(1, 1)).may["move"]


def test_a_door_opens_only_onto_the_square_that_it_points_at():
    assert "study" not in Position(scarlett=(3, 7), roll=(1, 1)).may["move"]


def test_a_room_ends_the_walk():
    game = Position(scarlett=(19, 7), roll=(2, 2))
    assert "ballroom" in game.may["move"]
    assert (19, 16) not in game.may["move"]


def test_a_room_holds_any_number_of_tokens():
    game = Position(scarlett=(4, 6), plum="study", green="study", roll=(1, 2))
    assert game.play(Move("study")) == [Moved("scarlett", "study", "walk")]


def test_a_token_outside_the_door_shuts_the_room_both_ways():
    inside = Position(scarlett="study", green=(4, 6), roll=(6, 6))
    assert inside.may == {"passage": ("kitchen",), "stay": True, "accuse": True}
    assert "study" not in Position(scarlett=(4, 7), green=(4, 6), roll=(6, 6)).may["move"]


def test_the_room_that_you_left_cannot_be_entered_again():
    assert "hall" not in Position(scarlett="hall", roll=(6, 6)).may["move"]


def test_a_passage_is_the_whole_move():
    game = Position(scarlett="lounge", roll=(6, 6))
    assert game.refuses(Passage("kitchen"), "No secret passage leads there")
    assert game.play(Passage("conservatory")) == [Moved("scarlett", "conservatory", "passage")]
    assert game.may == {"suggest": ("conservatory",), "accuse": True, "end_turn": True}


def test_only_the_passage_of_the_room_where_the_turn_began_can_be_taken():
    game = Position(scarlett=(4, 6), roll=(6, 6))
    assert game.refuses(Passage("kitchen"), "no secret passage here")
    game.play(Move("study"))
    assert game.refuses(Passage("kitchen"), "time to suggest")


def test_in_a_corridor_the_referee_ends_the_turn():
    assert Position(roll=(2, 3)).play(Stay()) == [Stayed(0), Turn(1)]
    assert Position(roll=(2, 3)).play(Move((1, 16)))[-1] == Turn(1)


def test_play_passes_to_the_left_and_round():
    game = Position()
    assert [game.play(Roll(), Stay())[-1].seat for _ in range(4)] == [1, 2, 0, 1]


def test_a_walk_from_a_room_whose_only_door_is_blocked_is_refused():
    [(door, _)] = [(place, steps) for place, steps in walks("kitchen").items() if steps == 1]
    game = Position(roll=(2, 3), scarlett="kitchen", mustard=door)
    assert game.refuses(Move("ballroom"), "Tokens shut every way out")
