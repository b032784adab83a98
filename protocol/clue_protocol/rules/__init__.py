"""The rules, as a pure function: a game and a move in, the next game and its events out."""

from clue_protocol.rules.game import GameState
from clue_protocol.rules.play import begin, play
from clue_protocol.rules.rig import completed_rig
from clue_protocol.rules.rule_set import check_options, check_seats, clash_in, in_the_way
from clue_protocol.rules.setup import Setup, deal

__all__ = [
    "GameState",
    "Setup",
    "begin",
    "check_options",
    "check_seats",
    "clash_in",
    "completed_rig",
    "deal",
    "in_the_way",
    "play",
]
