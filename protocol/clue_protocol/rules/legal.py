"""What is legal. `may` fills every prompt, and `check` judges a move by that same answer."""

from clue_protocol.board import Place, walks, within
from clue_protocol.cards import ROOMS
from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg
from clue_protocol.rules.game import (
    Answering,
    Choosing,
    Closing,
    GameState,
    Moving,
    Rolling,
    Step,
    Suggesting,
)
from clue_protocol.wire.intents import (
    Accuse,
    Choose,
    EndTurn,
    GameMove,
    Move,
    Passage,
    Roll,
    Show,
    Stay,
    Suggest,
)
from clue_protocol.wire.messages import May


def may(game: GameState) -> May:
    """Returns the moves that are open to the seat that the game waits for."""
    room = game.room
    match game.step:
        case Rolling():
            return May(roll=True, accuse=game.can_accuse_here)
        case Moving(dice=dice):
            return May(
                move=within(game.place, game.tokens.values(), sum(dice)),
                passage=game.passages.get(room, ()) if room else (),
                stay=True,
                accuse=game.can_accuse_here,
            )
        case Suggesting() if room:
            return May(suggest=(room,), accuse=True, end_turn=True)
        case Suggesting():
            return May(suggest=ROOMS)
        case Answering(seat=seat, cards=cards):
            return May(show=tuple(card for card in cards if card in game.setup.hands[seat]))
        case Choosing(questions=questions):
            return May(choose=questions[0].values)
        case Closing():
            return May(accuse=True, end_turn=True)
    return May()


_DUE: dict[type[Step], str] = {
    Rolling: msg("roll the dice first"),
    Moving: msg("you have rolled, so move or stay"),
    Suggesting: msg("it is time to suggest"),
    Answering: msg("show a card first"),
    Choosing: msg("answer the Clue card first"),
    Closing: msg("you have made this turn's suggestion, so accuse or end your turn"),
}
_CANNOT: dict[type[GameMove], str] = {
    Roll: msg("You cannot roll now"),
    Move: msg("You cannot move now"),
    Passage: msg("You cannot take a passage now"),
    Stay: msg("You cannot stay now"),
    Suggest: msg("You cannot suggest now"),
    Show: msg("You cannot show a card now"),
    Accuse: msg("You cannot accuse now"),
    Choose: msg("You cannot choose now"),
    EndTurn: msg("You cannot end your turn now"),
}
_KEYS = {kind: str(kind.__struct_config__.tag) for kind in _CANNOT}  # of each move, in `May`


def check(game: GameState, seat: int, move: GameMove) -> None:
    """Refuses an illegal move. No reason names a card, or depends on one hidden from `seat`."""
    if (waiting := game.waiting) is None:
        raise Refusal("not_now", msg("The game is over."))
    if seat != waiting:
        out = seat in game.out
        raise Refusal(
            "not_your_turn",
            msg("You accused wrongly, so you take no more turns.")
            if out
            else msg("It is not your turn."),
        )
    reason = (
        _wrong_choice(game, move) if getattr(game.may, _KEYS[type(move)]) else _not_now(game, move)
    )
    if reason:
        raise Refusal("illegal", reason)


def _not_now(game: GameState, move: GameMove) -> str:
    match move, game.step:
        case Roll() | Move() | Passage() | Stay(), _ if not game.rules.board:
            return msg("This game has no board and no dice.")
        case Accuse(), Rolling() | Moving():
            return msg("You can accuse only in a room.")
        case Passage(), Moving():
            return msg("There is no secret passage here.")
        case Move(), Moving():
            return msg("Tokens shut every way out of here.")
        case Suggest(), Closing(suggested=False) if game.room:
            return msg(
                "At this table you can stay and suggest only if a suggestion brought you here."
            )
        case Suggest(), Closing(suggested=False):
            return msg("You can suggest only in a room.")
        case _, Closing(suggested=False):
            due = msg("accuse, or end your turn")
        case _:
            due = _DUE[type(game.step)]
    return msg("{cannot}: {because}.", cannot=_CANNOT[type(move)], because=due)


def _wrong_choice(game: GameState, move: GameMove) -> str | None:
    allowed = game.may
    match move:
        case Move(to=to) if to not in allowed.move:
            return _out_of_reach(game, to)
        case Passage(to=to) if to not in allowed.passage:
            return msg("No secret passage leads there from this room.")
        case Suggest(room=None) if not game.room:
            return msg("This game has no board, so name a room too.")
        case Suggest(room=room) if room and room not in allowed.suggest:
            return msg("You can suggest only the room that you are in.")
        case Show(card=card) if card not in allowed.show:
            return msg("Show a card that you hold and that was suggested.")
        case Choose(value=value) if value not in allowed.choose:
            return msg("That is not one of the choices that this Clue card gives you.")
    return None


def _out_of_reach(game: GameState, to: Place) -> str:
    if to == game.place:
        return msg("You are there already: stay, or go somewhere else.")
    steps = walks(game.place, game.tokens.values()).get(to)
    if steps is None:
        return msg("You cannot walk there: it is no free square, or tokens shut the way.")
    return msg("That is {steps} steps away, which is more than you rolled.", steps=steps)
