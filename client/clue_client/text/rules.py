"""Explains how to play, in sentences that are true of one table's options."""

from clue_protocol.options import OPTIONS, Options
from clue_protocol.phrases import msg
from clue_protocol.view import View

_HOUSE_RULES = {
    "spare_cards": "Hands are equal, and any cards left over lie face up for all to see.",
    "answers": "Every other player answers a suggestion: each passes, or shows a card.",
    "dice": "You roll one die.",
    "first_turn": "Scarlett starts; or else Mustard, White, Green, Peacock or Plum, in that order.",
    "accuse_from": "You may accuse from a corridor too.",
    "suggest_on_stay": "Staying lets you suggest only if a suggestion brought you to the room.",
}
_TEAMS = (
    msg("You play in two teams. A team shares one token, one hand and a chat of its own."),
    msg(
        "Any of you can make your team's move, and the first to move decides. "
        "You win together, and one wrong accusation puts the whole team out."
    ),
)
_CLUE_CARDS = (
    msg("A 1 on a die is a magnifying glass. If you roll one, you draw a Clue card after moving."),
    msg("A Clue card can make players reveal cards, move everyone, or open a new secret passage."),
)


def who_shows(options: Options) -> str:
    first = "the next" if options.answers == "first" else "every other"
    return f"{first} player who holds one of the three cards"


def how_to_play(view: View) -> list[str]:
    """Returns the rules, and then this table's teams, Clue cards and house rules."""
    options = view.lobby.options if view.lobby else view.options
    answer = f"Then {who_shows(options)} shows you one, so that card is not in the envelope."
    if options.rules == "speed":
        turn = [f"On your turn, suggest any suspect, weapon and room. {answer}"]
    else:
        turn = [
            "On your turn, roll; then walk, take a secret passage, or stay.",
            f"In a room you can suggest a suspect and a weapon. {answer}",
        ]
    return [
        "One suspect, one weapon and one room are hidden in an envelope. "
        "Be the first to name them.",
        *turn,
        "You may name your own cards, to narrow the answer or to mislead.",
        f"When you are sure, accuse, {_when_to_accuse(options)}. "
        "Right wins. Wrong ends your turns for good.",
        *(_TEAMS if options.teams else ()),
        *(_CLUE_CARDS if options.clue_cards else ()),
        *house_rules(options),
    ]


def why_no_accusation(view: View) -> str:
    """Returns the reason that the person cannot accuse now."""
    if not view.started or view.ended:
        return "No game is being played."
    if view.you is None:
        return "You are watching, so you cannot accuse."
    if view.you in view.out:
        return "You accused wrongly, so you take no more turns."
    return f"You can accuse only on your own turn, {_when_to_accuse(view.options)}."


def _when_to_accuse(options: Options) -> str:
    if options.rules == "speed":
        return "after your suggestion"
    return "when nobody is answering" if options.accuse_from == "anywhere" else "from a room"


def house_rules(options: Options) -> list[str]:
    """Returns a sentence for each house rule that is in force."""
    return [
        f"House rule: {_HOUSE_RULES[name]}"
        for name, option in OPTIONS.items()
        if option.house_rule and option.value_in(options) != option.default
    ]
