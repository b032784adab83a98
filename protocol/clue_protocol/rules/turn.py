"""Whose turn it is, where tokens go, and who may suggest without moving."""

from typing import Literal

from msgspec.structs import replace

from clue_protocol.board import Place, room_of
from clue_protocol.cards import Suspect
from clue_protocol.options import SuggestOnStay
from clue_protocol.rules.game import Called, Closing, GameState, Over, Rolling, Suggesting, Tell
from clue_protocol.wire.events import Moved, Peeked, Turn


def begin_turn(game: GameState, seat: int, tell: Tell) -> GameState:
    tell(Turn(seat))
    step = Rolling() if game.rules.board else Suggesting()
    return replace(game, turn=seat, step=step, has_moved=False)


def end_turn(game: GameState, tell: Tell) -> GameState:
    game = replace(game, called=game.called - {game.character})
    for seat in game.round_from((game.turn + 1) % len(game.characters)):
        if seat not in game.out:
            return begin_turn(game, seat, tell)
    return game.at(Over(winner=None))


def suggest_or_end(game: GameState, tell: Tell) -> GameState:
    """Returns the game at the step after moving.

    The turn ends at once if the player can neither suggest nor accuse.
    """
    if game.room and (
        game.has_moved
        or may_suggest_on_stay(game.rules.suggest_on_stay, game.character, game.called)
    ):
        return game.at(Suggesting())
    return game.at(Closing(suggested=False)) if game.can_accuse_here else end_turn(game, tell)


def may_suggest_on_stay(rule: SuggestOnStay, token: Suspect, called: Called) -> bool:
    """Returns whether a token that stays in its room may suggest there."""
    return rule == "always" or token in called


def called_after(called: Called, token: Suspect, was_at: Place, moved: Moved) -> Called:
    """Returns the called tokens after one has moved. The rules and each `View` both ask here.

    A token is called from when a suggestion brings it to a room, until it leaves that room or its
    player's turn ends.
    """
    if moved.how == "suggestion":
        return called | {token}
    return called if moved.to == was_at else called - {token}


def move_token(game: GameState, token: Suspect, moved: Moved, tell: Tell) -> GameState:
    tell(moved)
    called = called_after(game.called, token, game.tokens[token], moved)
    return replace(game, tokens={**game.tokens, token: moved.to}, called=called)


def go(
    game: GameState, seat: int, to: Place, how: Literal["walk", "passage", "clue_card"], tell: Tell
) -> GameState:
    """Moves a player's token where they chose, and shows them any card that lies there."""
    token = game.characters[seat]
    game = move_token(game, token, Moved(token, to, how), tell)
    peek(game, seat, to, tell)
    return replace(game, has_moved=True) if seat == game.turn else game


def peek(game: GameState, seat: int, place: Place, tell: Tell) -> None:
    if (room := room_of(place)) and room in game.setup.room_cards:
        tell(Peeked(seat, room, game.setup.room_cards[room], game.setup.salt(f"room:{room}")))
