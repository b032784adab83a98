"""Carries out the Clue cards. Each is a list of questions, with what their answers do."""

from typing import assert_never

from msgspec.structs import replace

from clue_protocol.board import with_new_passages
from clue_protocol.cards import KINDS, ROOMS, Card, Room
from clue_protocol.rules.deck import ClueCard
from clue_protocol.rules.game import Choosing, ClueQuestion, GameState, Tell
from clue_protocol.rules.turn import go, suggest_or_end
from clue_protocol.wire.events import Challenged, ClueDrawn, PassageOpened, Revealed, Shown
from clue_protocol.wire.fields import Choice


def draw(game: GameState, tell: Tell) -> GameState:
    # Each card goes to the bottom, so the deck simply comes round again.
    clue = game.setup.deck[game.draws % len(game.setup.deck)]
    tell(ClueDrawn(game.turn, clue.effect, str(clue.text), clue.card, clue.kind))
    if clue.card:
        _reveal(game, game.turn, clue.card, tell)
    game = replace(game, draws=game.draws + 1, step=Choosing(tuple(_questions(game, clue))))
    return _go_on(game, tell)


def choose(
    game: GameState, questions: tuple[ClueQuestion, ...], value: Choice, tell: Tell
) -> GameState:
    asked = questions[0]
    return _go_on(asked.then(game.at(Choosing(questions[1:])), asked.seat, value, tell), tell)


def _go_on(game: GameState, tell: Tell) -> GameState:
    return suggest_or_end(game, tell) if game.step == Choosing(()) else game


def _questions(game: GameState, clue: ClueCard) -> list[ClueQuestion]:
    drawer, hands, everyone = game.turn, game.setup.hands, game.round_from(game.turn)
    match clue.effect:
        case "reveal_card":
            return []
        case "name_card":
            assert clue.kind
            return [ClueQuestion(drawer, KINDS[clue.kind], _reveal)]
        case "all_reveal":
            return [ClueQuestion(seat, hands[seat], _reveal) for seat in everyone]
        case "all_show_left":
            return [ClueQuestion(seat, hands[seat], _show_left) for seat in everyone]
        case "one_reveals":
            return [ClueQuestion(drawer, tuple(sorted(everyone[1:])), _challenge)]
        case "all_move":
            return [ClueQuestion(seat, ROOMS, _move) for seat in everyone if seat not in game.out]
        case "new_passage":
            return [ClueQuestion(drawer, ROOMS, _open_passage)]
        case _:
            assert_never(clue.effect)


def _reveal(game: GameState, seat: int, card: Card, tell: Tell) -> GameState:
    tell(Revealed(game.setup.holder(card), card))
    return game


def _show_left(game: GameState, seat: int, card: Card, tell: Tell) -> GameState:
    tell(Shown(seat, game.round_from(seat)[1], card))
    return game


def _challenge(game: GameState, seat: int, other: int, tell: Tell) -> GameState:
    tell(Challenged(seat, other))
    return game.at(Choosing((ClueQuestion(other, game.setup.hands[other], _reveal),)))


def _move(game: GameState, seat: int, room: Room, tell: Tell) -> GameState:
    return go(game, seat, room, "clue_card", tell)


def _open_passage(game: GameState, seat: int, room: Room, tell: Tell) -> GameState:
    passages = with_new_passages(game.passages, room)
    tell(PassageOpened(seat, room, passages[room]))
    return replace(game, passages=passages)
