"""Where a walk is aimed at first."""

from types import SimpleNamespace

import pytest

from clue_client import EndTurn, Game, Roll, Show, Suggest
from clue_client.table.pickers import suggestion_picker
from clue_client.table.sheet.live import LiveSheet
from clue_client.table.walk import Walk, rooms_worth_visiting


def defaults_solve(game, most_moves):
    """Whether someone's sheet shows the answer in time, if all take each step that is offered."""
    for _ in range(most_moves):
        view, sheet = game.view(game.waiting), LiveSheet(None)
        sheet.follow(view, "notes", {})
        may = view.may
        if sheet.deduced.solution:
            return True
        if may.show:
            game.play(Show(may.show[0]))
        elif may.roll:
            game.play(Roll())
        elif may.stay:
            Walk(view, rooms_worth_visiting(view, sheet), game.play).go()
        elif may.suggest:
            model = SimpleNamespace(view=view, sheet=sheet, may=may)
            game.play(Suggest(*suggestion_picker(model).default))
        else:
            game.play(EndTurn())
    return False


@pytest.mark.parametrize(
    "options", [{}, {"room_cards": "corners"}, {"dice": 1, "suggest_on_stay": "if_called"}]
)
def test_two_who_only_press_enter_do_not_go_round_in_circles(options):
    games = {seed: Game(2, seed, **options) for seed in range(20)}
    assert [seed for seed, game in games.items() if not defaults_solve(game, 400)] == []
