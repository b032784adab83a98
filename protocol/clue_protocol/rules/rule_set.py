"""Turns a table's options into the `RuleSet` that the rules read, and refuses those that clash."""

from msgspec import UNSET, Struct, structs

from clue_protocol.cards import CARDS, ROOMS, Room
from clue_protocol.errors import Refusal
from clue_protocol.options import OPTIONS, OptionChanges, Options, SuggestOnStay
from clue_protocol.phrases import joined, msg
from clue_protocol.wire.fields import MOST_SEATS

CORNERS: tuple[Room, ...] = ("conservatory", "kitchen", "lounge", "study")


class RuleSet(Struct, frozen=True):
    """The rules that a table's options and size lead to."""

    board: bool  # without one, a turn is a suggestion of any room and nothing else
    clue_cards: bool
    cards_in_rooms: int
    hiding_rooms: tuple[Room, ...]  # where those cards may lie
    hand_cards: int  # in all the hands together
    face_up_cards: int
    everyone_answers: bool
    dice: int
    scarlett_starts: bool
    accuse_anywhere: bool
    suggest_on_stay: SuggestOnStay


def rule_set(options: Options, seats: int) -> RuleSet:
    cards_in_rooms = 4 if seats == 2 else 0
    pack = len(CARDS) - 3 - cards_in_rooms
    face_up_cards = pack % seats if options.spare_cards == "face_up" else 0
    return RuleSet(
        board=options.rules != "speed",
        clue_cards=options.clue_cards,
        cards_in_rooms=cards_in_rooms,
        hiding_rooms=CORNERS if options.room_cards == "corners" else ROOMS,
        hand_cards=pack - face_up_cards,
        face_up_cards=face_up_cards,
        everyone_answers=options.answers == "all",
        dice=options.dice,
        scarlett_starts=options.first_turn == "scarlett",
        accuse_anywhere=options.accuse_from == "anywhere",
        suggest_on_stay=options.suggest_on_stay,
    )


# Pairs of options that cannot both differ from their defaults, and why.
_CLASHES = {
    ("rules", "clue_cards"): msg("The speed rules have no dice, so no Clue cards can be drawn."),
    ("rules", "teams"): msg("The speed rules need three to six seats, and a team game has two."),
    ("rules", "room_cards"): (
        msg("The speed rules have no board, so no cards can lie in the corner rooms.")
    ),
    ("rules", "dice"): msg("The speed rules have no dice, so one die cannot be rolled."),
    ("rules", "accuse_from"): msg("The speed rules have no board, so no corridor to accuse from."),
    ("rules", "suggest_on_stay"): msg("The speed rules have no board, so nobody stays in a room."),
    ("turn_seconds", "move_hours"): msg("A slow game gives hours for a move, so it has no timer."),
}


def _clashes(options: Options) -> list[tuple[str, str]]:
    changed = {name for name, it in OPTIONS.items() if it.value_in(options) != it.default}
    return [pair for pair in _CLASHES if changed.issuperset(pair)]


def clash_in(options: Options) -> str | None:
    """Returns why these options make no sense together, or None if they do."""
    return next((_CLASHES[pair] for pair in _clashes(options)), None)


def check_options(options: Options) -> None:
    if reason := clash_in(options):
        raise Refusal("bad_options", joined([reason, msg("Choose one or the other.")]))


def in_the_way(options: Options, changes: OptionChanges) -> list[str]:
    """Returns the other options that must go back to their defaults to allow `changes`.

    The list is empty if there is no clash, or if the changes clash among themselves.
    """
    given = {name for name, value in structs.asdict(changes).items() if value is not UNSET}
    clashes = _clashes(changes.applied_to(options))
    if any(given.issuperset(pair) for pair in clashes):
        return []
    return [name for name in OPTIONS if name not in given and any(name in pair for pair in clashes)]


def check_seats(options: Options, seats: int) -> None:
    if options.rules == "speed" and seats < 3:
        reason = msg(
            "The speed rules need three to six players. Add one, or use the standard rules."
        )
    elif seats < 2:
        reason = msg("A game needs at least two players. Add a friend or a bot.")
    elif seats > MOST_SEATS:
        reason = msg(
            "A game has at most {most} players. More than that can play in teams.", most=MOST_SEATS
        )
    elif options.teams and seats != 2:
        reason = msg("A team game has exactly two teams.")
    elif options.room_cards == "corners" and seats != 2:
        reason = msg("Cards lie in the corner rooms only with two players or two teams.")
    else:
        return
    raise Refusal("bad_options", reason)
