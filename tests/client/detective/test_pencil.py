from clue_client.detective import Sheet, pencil
from tests.client.detective.tables import SIX, WORKED_ROUND, logged

TWO = "players: A, B\nhand: Scarlett, Mustard, Candlestick, Dagger, Ballroom, Hall, Study\n"


def test_the_worked_round():
    sheet = pencil(logged(WORKED_ROUND))
    assert sheet.holder("ballroom") == 3
    assert [sheet.holds("green", h) for h in sheet.holders] == [False, None, False, False, None]
    assert sheet.numbers("ballroom", 3) == (2,)
    assert sheet.numbers("ballroom", 2) == sheet.numbers("dagger", 2) == ()
    assert (sheet.deals, sheet.odds("green", 1), sheet.solution) == (None, None, None)


def test_cards_that_nobody_can_hold_are_the_solution():
    sheet = pencil(logged(f"{SIX}A: Plum, Rope, Hall -> nobody"))
    assert sheet.solution == ("plum", "rope", "hall")
    assert sheet.holds("green", "envelope") is False


def test_a_whole_hand_leaves_room_for_nothing_else():
    assert pencil(logged(f"{SIX}B has Plum, Rope")).holds("study", 1) is None
    assert pencil(logged(f"{SIX}B has Plum, Rope, Hall")).holds("study", 1) is False


def test_the_last_of_a_kind_is_in_the_envelope():
    sheet = pencil(logged(f"{SIX}B has Mustard, Peacock\nC has Plum, Green"))
    assert sheet.candidates("suspect") == ("white",)
    assert sheet.holds("white", 4) is False


def test_with_two_players_a_card_that_nobody_holds_may_be_in_a_room():
    log = f"{TWO}A: Plum, Rope, Lounge -> nobody\n"
    assert pencil(logged(log)).holder("plum") is None
    log += "rooms has Rope, Wrench, Kitchen, Green"
    assert pencil(logged(log)).holder("plum") == "envelope"
    assert pencil(logged(f"{TWO}B lacks Green\nenvelope has Plum")).holder("green") == "rooms"


def test_a_blank_sheet_has_not_even_your_hand():
    assert Sheet.blank(logged(WORKED_ROUND)).holds("rope", 0) is None
