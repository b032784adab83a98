"""Decides whether to accuse, from our odds and how near the others are to winning."""

from math import exp, log, prod

import numpy as np

from clue_client.bots.hard.belief import Belief
from clue_client.bots.hard.card_numbers import IN_KIND, NUMBER, Floats, named_in
from clue_protocol.cards import CARDS
from clue_protocol.view import View
from clue_protocol.wire.events import Revealed

_LEAST_ODDS = 0.34  # below this, guesses add wrong accusations and next to no wins
_A_TURN_SETTLES = 0.28  # the share of our doubt that one more turn would remove
# The log odds that a rival wins its next turn are a - b * log(the envelopes that it has left).
# One who counts knows more than we can see, and will guess.
_PENCIL_PLAYER = np.array([-0.5, 1.05])
_PENCIL_PLAYER_AMONG_MANY = np.array([1.2, 1.05])  # of four or more, who overhear more answers
_COUNTING_PLAYER = np.array([0.76, 0.34])


def worth_accusing(belief: Belief, view: View) -> bool:
    """Says whether the likeliest envelope is a better bet than another turn."""
    odds = belief.chance
    if belief.sure or odds <= _LEAST_ODDS:
        return belief.sure
    rivals = [seat for seat in belief.counting if seat not in view.out]
    another_turn = prod(1 - _wins_next_turn(seat, belief, view) for seat in rivals)
    return odds > another_turn * (odds + (1 - odds) * _A_TURN_SETTLES)


def _wins_next_turn(seat: int, belief: Belief, view: View) -> float:
    counts = belief.counting[seat]
    pencil = _PENCIL_PLAYER_AMONG_MANY if len(view.hand_sizes) > 3 else _PENCIL_PLAYER
    a, b = pencil * (1 - counts) + _COUNTING_PLAYER * counts
    return 1 / (1 + exp(b * log(_candidates(seat, belief, view).prod()) - a))


def _candidates(seat: int, belief: Belief, view: View) -> Floats:
    """Estimates how many cards of each kind this rival still suspects."""
    inside = belief.cells[:, -1]
    revealed = {e.card for e in view.events if isinstance(e, Revealed) and e.seat is not None}
    seen = {card for card, seats in view.has_seen.items() if seat in seats}
    seen |= {*revealed, *view.face_up}
    suspected = (1 - belief.cells[:, seat]) * [card not in seen for card in CARDS]
    for asked in view.suggestions:
        for holder, _ in asked.shows:
            if asked.seat == seat and holder in belief.counting:
                cards = [NUMBER[card] for card in asked.cards]
                held = belief.cells[cards, holder]
                elsewhere = (1 - inside[cards]).clip(min=held + 1e-9)
                suspected[cards] *= 1 - held / held.sum() / elsewhere
    wrongly: Floats = (suspected.clip(min=0) * (1 - inside)) @ IN_KIND
    if not view.room_cards:
        # When everyone else has passed on a card of the envelope, the rival knows that kind.
        others = [other for other in range(len(view.hand_sizes)) if other != seat]
        passes = np.array([[s in asked.passed for asked in view.suggestions] for s in others])
        wrongly *= 1 - (inside * (passes @ named_in(view.suggestions)).all(axis=0)) @ IN_KIND
    return 1 + wrongly
