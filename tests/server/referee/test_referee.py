"""What the referee decides, with the clock and the randomness that it is handed."""

import pytest
from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.options import OptionChanges
from clue_protocol.wire.events import Played
from clue_protocol.wire.intents import (
    Abandon,
    Announce,
    AskPause,
    Commit,
    Configure,
    HandOver,
    Leave,
    Lock,
    OfferSeat,
    Open,
    Pause,
    Pick,
    Remove,
    Resign,
    Roll,
    Say,
    ShareMark,
    StandIn,
    Start,
)
from clue_server.referee import lobby, requests, seat_moves, seed_exchange, team_marks
from clue_server.referee.state import State, hash_token
from tests.server.referee.at_table import AtTable, hello

CODE = "ABCD2345"


def test_the_deal_follows_from_the_randomness_that_the_referee_is_handed():
    setups = [
        AtTable("Ann", "Bob", seed=seed).start().referee.game.game.setup for seed in (1, 1, 2)
    ]
    assert setups[0] == setups[1] != setups[2]


def test_chat_is_stamped_by_the_clock_and_never_goes_back_with_it():
    table = AtTable("Ann")
    [first] = table.send("Ann", Say("Hello")).lines
    table.now -= 60
    [second] = table.send("Ann", Say("Anyone?")).lines
    assert (first.chat.at, second.chat.at) == (1_000_000_000, 1_000_000_001)


@pytest.mark.parametrize(
    ("intent", "because"),
    [
        (Say("x" * 501), "at most 500"),
        (Say("  "), "cannot be empty"),
        (Pick(), "Pick a character"),
        (Pick(team=1), "not a team game"),
        (Remove("Ann"), "remove yourself"),
        (Remove("Zoe"), "Nobody at this table"),
        (Commit(1, "0" * 64), "no longer being made"),
        (hello("Ann"), "said hello already"),
        (Announce(), "announces nothing"),
    ],
)
def test_a_lobby_refuses(intent, because):
    AtTable("Ann").refuses("Ann", intent, because)


def test_a_watcher_cannot_resign():
    table = AtTable("Ann", "Bob").start()
    table.join("Wes", watch=True)
    table.refuses("Wes", Resign(), "You are watching")


def test_a_stand_in_is_called_for_a_connected_player_only_if_the_game_waits_for_them():
    table = AtTable("Ann", "Bob").start()
    awaited, other = sorted(
        table.state.players, key=lambda p: p.seat != table.referee.game.game.waiting
    )
    table.refuses("Ann", StandIn(other.name, even_if_connected=True), "not keeping the game")
    table.send("Ann", StandIn(awaited.name, even_if_connected=True))
    assert table.state.named(awaited.name).stand_in == "gone"


def test_nobody_can_ask_to_pause_a_paused_game():
    table = AtTable("Ann", "Bob").start()
    table.send("Ann", Pause())
    table.refuses("Bob", AskPause(), "paused already")


def test_nobody_can_ask_to_join_a_table_that_has_no_owner():
    with pytest.raises(Refusal, match="no owner to ask"):
        requests.ask_to_join(State(), "Bob", None)


def test_a_seat_code_needs_a_token_to_move_the_seat_to():
    with pytest.raises(Refusal, match="needs a token"):
        seat_moves.new_token_hash(replace(hello("Ann"), token=None))


def test_the_host_gets_her_seat_back_only_if_it_left_her_token():
    table = AtTable("Ann", "Bob")
    own = hash_token(hello("Ann").token)
    table.send("Ann", OfferSeat(CODE))
    state, _ = seat_moves.spend_code(table.state, hello("Phone", seat_code=CODE), table.now)
    for stored in (state, state.changing(*state.guests, former_tokens=None)):
        assert seat_moves.former_holder(stored, "Ann", hash_token("never hers")) is None
        assert seat_moves.former_holder(stored, "Ann", own) == stored.named("Ann")
    assert seat_moves.former_holder(stored, "Cat", own) is None
    state = seat_moves.give_back_to_host(stored, stored.named("Ann"), own)
    assert state.named("Ann").token_hash == own
    assert state.moved_tokens == (hash_token(hello("Phone").token),)


def reopened(table, host):
    token_hash = hash_token(hello(host).token)
    return lobby.reopen(table.state, host, token_hash, table.referee.settings.random)[0]


def test_a_reopened_table_is_its_hosts_and_a_finished_game_gets_a_rematch():
    table = AtTable("Ann", "Bob").start()
    table.send("Ann", Leave())
    table.send("Bob", Abandon())
    state = reopened(table, "Ann")
    assert (state.phase, state.owner) == ("lobby", state.named("Ann").id)


def test_a_host_who_had_left_finds_a_lobby_open_and_ownerless_and_a_game_as_it_was():
    table = AtTable("Bob", "Cat")
    table.send("Bob", Lock())
    state = reopened(table, "Ann")
    assert (state.owner, state.locked) == (None, False)
    assert reopened(table.start(), "Ann") == table.state


def test_a_mark_replaces_the_teams_last_in_its_cell_and_reaches_only_that_team():
    table = AtTable("Ann", "Bob", "Cat")
    table.send("Ann", Configure(OptionChanges(teams=True)))
    table.start()
    for mark in "?x":
        table.send("Ann", ShareMark(1, "rope", 1, mark))
    seen = {
        g.name: [m.mark for m in team_marks.seen_by(table.state, g)] for g in table.state.guests
    }
    assert seen == {"Ann": ["x"], "Bob": [], "Cat": ["x"]}
    table.refuses("Ann", ShareMark(2, "rope", 1, "?"), "another game")
    table.refuses("Ann", ShareMark(1, "rope", 2, "?"), "no seat 2")
    AtTable("Ann", "Bob").start().refuses("Ann", ShareMark(1, "rope", 1, "?"), "in no team")


def test_a_deal_drops_a_watcher_whose_client_is_too_old_and_is_refused_for_a_player():
    table = AtTable("Ann", "Bob")
    table.send("Ann", Configure(OptionChanges(dice=1)))
    table.join("Wes", watch=True, rules_version=1)
    table.join("Bob", rules_version=1)
    table.refuses("Ann", Start(), "Bob's clue is too old")
    table.join("Bob")
    assert table.start().state.find("Wes") is None


def test_a_deal_never_takes_a_number_that_a_client_remembers():
    table = AtTable("Ann")
    table.join("Bob", highest_attempt=7)
    assert table.start().state.attempts == 8


def test_absent_watchers_make_way_at_the_limit_and_present_ones_do_not():
    table = AtTable("Ann", watchers_per_table=1)
    table.join("Wes", watch=True)
    with pytest.raises(Refusal, match="all the watchers"):
        table.join("Zoe", watch=True)
    table.disconnect("Wes")
    table.join("Zoe", watch=True)
    assert [guest.name for guest in table.state.guests] == ["Ann", "Zoe"]


def test_an_owner_who_watched_can_sit_down_at_her_own_locked_table():
    table = AtTable()
    table.join("Ann", watch=True, create=True)
    table.send("Ann", Lock())
    table.join("Ann")
    assert not table.state.named("Ann").watching


def test_a_latecomer_whose_client_offers_to_watch_is_told_only_that_the_game_has_started():
    with pytest.raises(Refusal, match=r"has started\.$"):
        AtTable("Ann", "Bob").start().join("Cat", wants_seat=True)


def test_nobody_sits_down_at_a_game_that_is_over():
    table = AtTable("Ann", "Bob").start()
    table.send("Ann", Abandon())
    with pytest.raises(Refusal, match="Join when its owner calls a rematch"):
        table.join("Cat")


def test_someone_who_comes_to_play_during_a_game_stays_a_watcher_or_hears_who_has_their_seat():
    table = AtTable("Ann", "Bob").start()
    table.join("Wes", watch=True)
    table.join("Wes")
    assert table.state.named("Wes").watching
    table.disconnect("Bob")
    table.send("Ann", HandOver("Bob", "Wes"))
    with pytest.raises(Refusal, match=r"handed your seat to Wes\.$"):
        table.join("Bob", wants_seat=True)


def test_a_move_that_a_stand_in_made_first_is_refused_as_late():
    table = AtTable("Ann", "Bob").start()
    player = table.state.players[table.referee.game.game.waiting]
    prompt = table.referee.game.prompt.id
    played = Played(player.seat, player.name, "stand_in", Roll())
    table.referee.apply(table.referee.enter(table.state, played))
    table.refuses(player.name, Roll(), "A stand-in has made that move")
    table.refuses(player.name, Roll(prompt=prompt), "A stand-in has made that move")
    table.refuses(player.name, Roll(prompt=prompt + 7), "no longer stands")


def test_a_player_who_moves_sends_their_stand_in_away():
    table = AtTable("Ann", "Bob").start()
    name = table.state.players[table.referee.game.game.waiting].name
    table.send(name, Resign())
    table.send(name, Roll())
    assert table.state.named(name).stand_in is None


@pytest.fixture
def dealing():
    """A table whose deal waits for Bob's commitment."""
    table = AtTable("Ann")
    table.join("Bob", share=True)
    table.send("Ann", OfferSeat(CODE))
    return table.start()


def test_a_share_is_taken_only_after_the_commitments_and_from_those_who_give_one(dealing):
    dealing.refuses("Bob", Open(1, "0" * 64), "not waiting for that")
    dealing.refuses("Ann", Commit(1, "0" * 64), "not waiting for that")


def test_no_seat_moves_while_the_cards_are_dealt(dealing):
    with pytest.raises(Refusal, match="being dealt"):
        seat_moves.spend_code(dealing.state, hello("Phone", seat_code=CODE), dealing.now)


def test_someone_who_missed_a_failed_deal_is_owed_the_news_only_until_they_come_back(dealing):
    dealing.disconnect("Bob")
    dealing.become(seed_exchange.give_up(dealing.state, dealing.here)[0])
    assert dealing.state.failed.untold == (dealing.state.named("Bob").id,)
    dealing.join("Bob")
    assert dealing.state.failed.untold == ()
