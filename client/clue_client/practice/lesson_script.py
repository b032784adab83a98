"""The first lesson: its deal, and all that is said and done in it, in order."""

from collections.abc import Mapping
from typing import NamedTuple

from clue_client.practice.opening import YOU
from clue_client.table.coach import Controls
from clue_protocol.cards import Card, label, the
from clue_protocol.phrases import msg, msg_in
from clue_protocol.wire import intents as i
from clue_protocol.wire.fields import Rig


class Read(NamedTuple):
    """One idea to read."""

    title: str
    paragraphs: tuple[str, ...]
    card: Card | None = None  # to show face up


class Do(NamedTuple):
    """A move to make. Any other is answered with `correction`, and changes nothing."""

    move: i.GameMove
    instruction: str
    typed: str  # the command for it in line mode, or as much of it as gives nothing away
    correction: str = ""


class CrossOut(NamedTuple):
    """A card to cross out on the sheet."""

    card: Card


class Quiz(NamedTuple):
    """A question about a card, with a correction for each wrong answer and "" for the right."""

    title: str
    paragraphs: tuple[str, ...]
    answers: Mapping[Card, str]
    hint: str


class Others(NamedTuple):
    """Moves that Ann and Bob make."""

    moves: tuple[i.GameMove, ...]


LessonStep = Read | Do | CrossOut | Quiz | Others

RIG = Rig(
    envelope=("plum", "rope", "lounge"),
    hands=(
        ("scarlett", "mustard", "white", "dagger", "hall", "study"),
        ("peacock", "candlestick", "wrench", "ballroom", "kitchen", "library"),
        ("green", "lead_pipe", "revolver", "billiard_room", "conservatory", "dining_room"),
    ),
    dice=((5, 3), (4, 4), (6, 2), (3, 2)),
    first=YOU,
)


def how_to_cross_out(card: Card, controls: Controls) -> str:
    return {
        "keys": msg("Press n, move to its row with the arrows, and press x."),
        "typing": msg("Type: mark {card:lower} no", card=label(card)),
        "taps": msg("Open your sheet, and tap the last box in its row until it shows ×."),
    }[controls]


_GREEN, _PEACOCK, _PLUM = label("green"), label("peacock"), label("plum")
_ROPE, _DAGGER, _LOUNGE = the("rope"), the("dagger"), the("lounge")
_ROLL = msg_in("typed", "roll")

# fmt: off
STEPS: tuple[LessonStep, ...] = (
    Read(msg("Be a detective"), (
        msg("Three cards are hidden in an envelope: who did it, with what, and where."),
        msg("You, Ann and Bob hold all the other cards. Find the three that nobody holds!"),
    )),
    Do(i.Roll(), msg("It is your turn. Roll the dice."), _ROLL),
    Do(i.Move("lounge"), msg("You can walk up to 8 steps. Go into {room}.", room=_LOUNGE),
       msg_in("typed", "go {room:lower}", room=_LOUNGE),
       msg("You can ask questions only in a room, and {room} is near enough.", room=_LOUNGE)),

    Read(msg("Ask a question"), (
        msg("In a room you can suggest who did it there, and with what. It is only a question."),
        msg("If someone holds one of those three cards, they must show it to you."),
    )),
    Do(i.Suggest("green", "rope", "lounge"),
       msg("Suggest {suspect} with {weapon}.", suspect=_GREEN, weapon=_ROPE),
       msg_in("typed", "suggest {suspect:lower} {weapon:lower}", suspect=_GREEN, weapon=_ROPE),
       msg("That is a good question for a real game. For now, choose {suspect} and {weapon}.",
           suspect=_GREEN, weapon=_ROPE)),
    Others((i.Show("green"),)),
    Read(msg("Bob shows you a card"), (
        msg("Bob holds {card}, so that card cannot be in the envelope.", card=_GREEN),
        msg("Ann holds none of the three, so she passed."),
    ), "green"),
    CrossOut("green"),
    Read(msg("Well done!"), (
        msg("Your sheet remembers what you see. Your own marks say what it means."),
    )),
    Do(i.EndTurn(), msg("You get one question in each turn. End your turn."),
       msg_in("typed", "end")),

    Others((i.Roll(), i.Move("ballroom"), i.Suggest("plum", "dagger"))),
    Read(msg("Now Ann asks"), (
        msg("Ann suggests {suspect} with {weapon} in {room}. Bob passes.",
            suspect=_PLUM, weapon=_DAGGER, room=the("ballroom")),
        msg("You hold {card}, so you must show it. Only Ann will see it.", card=_DAGGER),
    )),
    Do(i.Show("dagger"), msg("Show Ann {card}.", card=_DAGGER),
       msg_in("typed", "show {card:lower}", card=_DAGGER)),

    Others((i.EndTurn(), i.Roll(), i.Move("lounge"), i.Suggest("peacock", "rope"),
            i.Show("peacock"), i.EndTurn())),
    Read(msg("Now Bob asks"), (
        msg("Bob suggests {suspect} with {weapon} in {room}.",
            suspect=_PEACOCK, weapon=_ROPE, room=_LOUNGE),
        msg("Ann shows him a card. You cannot see it, but a detective can work it out!"),
    )),
    Quiz(msg("Which card did Ann show?"), (
        msg("It was {suspect}, {weapon} or {room}.", suspect=_PEACOCK, weapon=_ROPE, room=_LOUNGE),
        msg("Think back: when you asked about {suspect}, {weapon} and {room}, Ann passed.",
            suspect=_GREEN, weapon=_ROPE, room=_LOUNGE),
    ), {
        "rope": msg("Ann passed when you asked about {card}, so she does not hold it.", card=_ROPE),
        "peacock": "",
        "lounge": msg("Ann passed when you asked about {card}, so she does not hold it.",
                      card=_LOUNGE),
    }, msg("A player passes only if they hold none of the three. So which card is left?")),
    Read(msg("You worked it out!"), (
        msg("Ann holds {card}, and you never even saw it. That is how games are won.",
            card=_PEACOCK),
    )),
    CrossOut("peacock"),

    Do(i.Roll(), msg("Good. It is your turn again: roll the dice."), _ROLL),
    Do(i.Stay(), msg("You need not walk. Stay in {room}.", room=_LOUNGE), msg_in("typed", "stay"),
       msg("Nobody has shown you {room} yet, so it is worth asking there again.", room=_LOUNGE)),
    Do(i.Suggest("plum", "rope", "lounge"),
       msg("Only one suspect is left on your sheet. Suggest that one, with {weapon}.",
           weapon=_ROPE), msg_in("typed", "suggest SUSPECT {weapon:lower}", weapon=_ROPE),
       msg("You hold three suspects, and have crossed out two. Choose the sixth, and {weapon}.",
           weapon=_ROPE)),
    Read(msg("Nobody could answer!"), (
        msg("Ann and Bob hold none of those three cards, and nor do you. So where are they?"),
        msg("When you are sure, you accuse. In a real game you get only one try."),
    )),
    Do(i.Accuse("plum", "rope", "lounge"), msg("Accuse: name the three cards in the envelope."),
       msg_in("typed", "accuse SUSPECT WEAPON ROOM"),
       msg("Nobody holds {suspect}, {weapon} or {room}. Those are the three to name.",
           suspect=_PLUM, weapon=_ROPE, room=_LOUNGE)),
    Read(msg("You solved it!"), (
        msg("Walk, ask, cross out, and accuse when you are sure. Now you know how to play."),
    )),
)
# fmt: on
