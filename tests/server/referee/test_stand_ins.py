"""Whose stand-in gives an answer because they asked it to."""

from msgspec.structs import replace

from clue_protocol.options import OptionChanges
from clue_protocol.wire import intents as i
from clue_protocol.wire.events import Played
from clue_protocol.wire.fields import Rig
from clue_server.referee import seat_moves, stand_ins
from tests.live import KNOWN
from tests.server.referee.at_table import AtTable


def answerer(table):
    guest = stand_ins.answerer(table.state, table.referee.game.game)
    return guest and guest.name


def ask_bob(table):
    table.become(replace(table.state, rig=KNOWN))
    table.send("Ann", i.Configure(OptionChanges(rules="speed")))
    table.start().send("Ann", i.Suggest("plum", "wrench", "study"))
    return table


def test_it_is_on_by_default_only_at_a_slow_table_for_a_client_that_says_so():
    table = AtTable("Ann")
    table.join("Bob", answer_if_slow=True)

    def answered_for():
        return [guest.name for guest in table.state.guests if table.state.answers_for(guest)]

    assert answered_for() == []
    table.disconnect("Bob")
    table.send("Ann", i.Configure(OptionChanges(move_hours=24)))
    assert answered_for() == ["Bob"]
    table.send("Bob", i.AnswerForMe(False))
    table.join("Bob", answer_if_slow=True)
    assert answered_for() == []
    table.become(seat_moves.give_token(table.state, table.state.named("Bob"), "new"))
    assert answered_for() == []
    table.join("Wes", watch=True)
    table.refuses("Wes", i.AnswerForMe(), "You are watching")


def test_it_does_not_go_with_a_seat_to_another_person_or_device():
    table = AtTable("Ann", "Bob", "Cat")
    table.send("Bob", i.AnswerForMe())
    ask_bob(table).join("Wes", watch=True)
    assert answerer(table) == "Bob"
    state, bob = table.state, table.state.named("Bob")
    table.become(seat_moves.give_token(state, bob, "new"))
    assert answerer(table) is None
    table.become(seat_moves.hand_over(state, bob, state.named("Wes")))
    assert answerer(table) is None


def test_a_team_is_asked_while_one_of_it_wants_to_answer():
    table = AtTable("Ann", "Bob", "Cat", "Dan")
    table.send("Ann", i.Configure(OptionChanges(teams=True, clue_cards=True)))
    table.become(replace(table.state, rig=Rig(seed=1, first=0, dice=((1, 2),) * 60)))
    table.start().send("Bob", i.AnswerForMe())
    game = table.referee.game
    while game.game.waiting == game.game.turn or game.game.waiting != 1:  # a Clue card asks them
        assert answerer(table) is None
        may = game.game.may
        steps = {i.Roll(): may.roll, i.Stay(): may.stay, i.EndTurn(): may.end_turn}
        move = i.Choose(may.choose[0]) if may.choose else next(filter(steps.get, steps))
        table.send(("Ann", "Bob")[game.game.waiting], move)
    assert answerer(table) is None
    table.send("Dan", i.Resign())
    assert answerer(table) == "Bob"
    table.send("Dan", i.Resign(False))
    table.send("Dan", i.AnswerForMe())
    assert answerer(table) == "Bob"


def test_answers_are_noted_for_the_last_two_games():
    table, noted = AtTable("Ann", "Bob", "Cat"), []
    table.send("Bob", i.AnswerForMe())
    for _ in range(3):
        referee = ask_bob(table).referee
        noted.append(referee.game.prompt.id)
        referee.apply(referee.enter(table.state, Played(1, "Bob", "stand_in", i.Show("plum"))))
        table.send("Ann", i.Abandon())
        guests = table.state.guests
        table.send("Ann", i.Rematch())
        table.become(replace(table.state, guests=guests))  # a rematch seats them anew
    assert table.state.answered_on_request == tuple(noted[1:])
