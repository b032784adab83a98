import pytest

from clue_client.actions.options import read_options
from clue_client.arena import Contest, Standings
from clue_client.arena.game import play_game
from clue_client.arena.standings import interval
from clue_client.bots import Bot
from clue_protocol.errors import ClueError
from clue_protocol.fairness.audit import audit_record
from clue_protocol.fairness.record import read_record
from clue_protocol.options import Options
from clue_protocol.wire.events import Hand, Shown, Turn
from tests.client.arena import rogues

THREE = Contest(("a", "b", "c"), games=3, seed=7, records=True)


def test_each_bot_takes_each_seat_in_turn():
    assert {THREE.seating(game).index(0) for game in range(3)} == {0, 1, 2}


def test_a_games_seed_plays_it_again():
    alone = Contest(THREE.bots, games=1, seed=THREE.seed_of(2), records=True)
    records = [play_game(THREE, [Bot] * 3, game).record for game in (1, 2)]
    assert records[0] != records[1] == play_game(alone, [Bot] * 3, 0).record


def test_a_bot_is_told_only_what_its_seat_may_see():
    told = []

    class Spy(Bot):
        def observe(self, message):
            told.append(message)

    play_game(THREE, [Spy, Bot, Bot], 0)
    you = THREE.seating(0).index(0)
    assert [event.seat for event in told if isinstance(event, Hand)] == [you]
    others = [e for e in told if isinstance(e, Shown) and you not in (e.seat, e.to)]
    assert {shown.card for shown in others} == {None}


@pytest.mark.parametrize(
    ("rogue", "reason"),
    [
        (rogues.Crasher, "ValueError: \ufffd[2Jno idea ("),
        (rogues.Quitter, "SystemExit: 3"),
        (rogues.Cheat, '"to":[0,0]}. You cannot walk there'),
        (rogues.Inventor, "poirot"),
        (rogues.Mute, '"None", which is not a move'),
        (rogues.Late, "answered prompt 5"),
    ],
)
def test_a_rogue_forfeits_and_the_others_play_that_game_out(rogue, reason):
    forfeit = play_game(THREE, [Bot, rogue, Bot], 1)
    assert (forfeit.player, forfeit.seed) == (1, THREE.seed_of(1))
    assert reason in forfeit.reason
    result = play_game(THREE, [Bot, rogue, Bot], 1, (forfeit,))
    assert result.winner in (0, 2)
    assert audit_record(result.record)[0].ok


def test_a_game_stops_when_only_stand_ins_are_left():
    contest, bots = Contest(("a", "b"), games=1, seed=0), [rogues.Rash, rogues.Mute]
    result = play_game(contest, bots, 0, (play_game(contest, bots, 0),))
    assert (result.winner, result.accused_wrongly, result.capped) == (None, [True, False], False)


def test_a_game_stops_at_the_cap():
    contest = Contest(("a", "b"), games=1, seed=0, most_turns=50, records=True)
    result = play_game(contest, [rogues.Ditherer] * 2, 0)
    assert (result.winner, result.capped) == (None, True)
    assert sum(isinstance(event, Turn) for event in read_record(result.record)) == 51
    assert audit_record(result.record)[0].ok


def test_the_table_follows_the_bots_and_not_the_seats():
    standings = Standings(THREE)
    for game in range(3):
        standings.add(play_game(THREE, [rogues.Rash, rogues.Ditherer, Bot], game))
    rows = [line.split()[2:6] for line in standings.table().splitlines()[1:4]]
    assert rows == [
        ["0", "0.0%", "0.0-56.2%", "3"],
        ["0", "0.0%", "0.0-56.2%", "0"],
        ["3", "100.0%", "43.8-100.0%", "0"],
    ]


def test_the_interval_is_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_options_are_read_as_a_table_reads_them():
    read = read_options(["clue_cards=True", "room_cards=corners"]).applied_to(Options())
    assert read == Options(clue_cards=True, room_cards="corners")


@pytest.mark.parametrize(
    ("bots", "setting", "cause"),
    [
        (3, "speed", "KEY=VALUE"),
        (3, "colour=red", 'no option "colour"'),
        (3, "rules=fast", 'rules takes standard or speed, not "fast"'),
        (3, "teams=true", "exactly two teams"),
        (2, "rules=speed", "three to six"),
        (1, "teams=false", "at least two"),
        (7, "teams=false", "at most 6"),
    ],
)
def test_a_contest_that_cannot_be_played_is_refused(bots, setting, cause):
    with pytest.raises(ClueError, match=cause):
        Contest(
            ("normal",) * bots,
            games=1,
            seed=0,
            options=read_options([setting]).applied_to(Options()),
        )
