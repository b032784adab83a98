"""The transitions: what each move does at each step of a turn."""

from collections.abc import Sequence

from msgspec.structs import replace

from clue_protocol.board import PASSAGES, STARTING_ORDER, STARTS
from clue_protocol.cards import SUSPECTS, Suspect, Triple
from clue_protocol.options import Options
from clue_protocol.rules import clue_cards
from clue_protocol.rules.game import (
    Answering,
    Choosing,
    Closing,
    GameState,
    Moving,
    Over,
    Rolling,
    Tell,
)
from clue_protocol.rules.legal import check, may
from clue_protocol.rules.rule_set import rule_set
from clue_protocol.rules.setup import Setup
from clue_protocol.rules.turn import begin_turn, end_turn, go, move_token, peek, suggest_or_end
from clue_protocol.wire.events import (
    Accused,
    Envelope,
    Event,
    Hand,
    Moved,
    Passed,
    Rolled,
    Shown,
    Stayed,
    Suggested,
)
from clue_protocol.wire.fields import Dice
from clue_protocol.wire.intents import (
    Accuse,
    Choose,
    GameMove,
    Move,
    Passage,
    Roll,
    Show,
    Suggest,
)

MAGNIFYING_GLASS = 1


def begin(
    setup: Setup, characters: Sequence[Suspect], options: Options
) -> tuple[GameState, list[Event]]:
    """Returns a game at its first turn, and the events that deal the hands."""
    rules = rule_set(options, len(characters))
    first = setup.first
    if first is None:
        first = characters.index(min(characters, key=STARTING_ORDER.index))
    game = GameState(
        rules,
        setup,
        tuple(characters),
        tokens={suspect: STARTS[suspect] for suspect in SUSPECTS} if rules.board else {},
        weapons=setup.weapons,
        passages=PASSAGES,
        turn=first,
        step=Rolling(),
    )
    events: list[Event] = [
        Hand(seat, cards, setup.salt(f"hand:{seat}")) for seat, cards in enumerate(setup.hands)
    ]
    game = begin_turn(game, first, events.append)
    return replace(game, may=may(game)), events


def play(game: GameState, seat: int, move: GameMove) -> tuple[GameState, list[Event]]:
    """Returns the game after a move, and what happened. A `Refusal` names any broken rule."""
    check(game, seat, move)
    events: list[Event] = []
    game = _carry_out(game, seat, move, events.append)
    return replace(game, may=may(game)), events


def _carry_out(game: GameState, seat: int, move: GameMove, tell: Tell) -> GameState:
    match move, game.step:
        case Roll(), _:
            dice = game.setup.dice(game.rolls)
            tell(Rolled(seat, dice))
            return replace(game, rolls=game.rolls + 1, step=Moving(dice))
        case Accuse(suspect=suspect, weapon=weapon, room=room), _:
            return _accuse(game, (suspect, weapon, room), tell)
        case _, Moving(dice=dice):
            return _after_moving(_move_or_stay(game, seat, move, tell), dice, tell)
        case Suggest(suspect=suspect, weapon=weapon, room=named), _:
            return _suggest(game, (suspect, weapon, named or game.may.suggest[0]), tell)
        case Show(card=card), Answering(cards=cards):
            tell(Shown(seat, game.turn, card))
            if game.rules.everyone_answers:
                return _ask_after(game, seat, cards, tell)
            return game.at(Closing())
        case Choose(value=value), Choosing(questions=questions):
            return clue_cards.choose(game, questions, value, tell)
    return end_turn(game, tell)


def _move_or_stay(game: GameState, seat: int, move: GameMove, tell: Tell) -> GameState:
    if isinstance(move, Move):
        return go(game, seat, move.to, "walk", tell)
    if isinstance(move, Passage):
        return go(game, seat, move.to, "passage", tell)
    tell(Stayed(seat))
    peek(game, seat, game.place, tell)
    return game


def _after_moving(game: GameState, dice: Dice, tell: Tell) -> GameState:
    if game.rules.clue_cards and MAGNIFYING_GLASS in dice:
        return clue_cards.draw(game, tell)
    return suggest_or_end(game, tell)


def _suggest(game: GameState, cards: Triple, tell: Tell) -> GameState:
    suspect, weapon, room = cards
    tell(Suggested(game.turn, *cards))
    if game.rules.board:
        if game.tokens[suspect] != room:
            game = move_token(game, suspect, Moved(suspect, room, "suggestion"), tell)
        if game.weapons[weapon] != room:
            tell(Moved(weapon, room, "suggestion"))
            game = replace(game, weapons={**game.weapons, weapon: room})
    return _ask_after(game, game.turn, cards, tell)


def _ask_after(game: GameState, last: int, cards: Triple, tell: Tell) -> GameState:
    """Goes on round the table from the seat `last`, as far as the next who must show."""
    seat, hands = last, game.setup.hands
    while (seat := (seat + 1) % len(hands)) != game.turn:
        # Asked even with one matching card: an instant answer would give that away.
        if any(card in hands[seat] for card in cards):
            return game.at(Answering(seat, cards))
        tell(Passed(seat))
    return game.at(Closing())


def _accuse(game: GameState, cards: Triple, tell: Tell) -> GameState:
    right = cards == game.setup.envelope
    tell(Accused(game.turn, *cards, right))
    if right:
        return game.at(Over(winner=game.turn))
    tell(Envelope(game.turn, game.setup.envelope, game.setup.salt("envelope")))
    return end_turn(replace(game, out=game.out | {game.turn}), tell)
