"""Explains how to play, in sentences that are true of one table's options."""

from clue_protocol.options import OPTIONS, Options
from clue_protocol.phrases import joined, msg
from clue_protocol.view import View

_HOUSE_RULES = {
    "spare_cards": msg("Hands are equal, and any cards left over lie face up for all to see."),
    "answers": msg("Every other player answers a suggestion: each passes, or shows a card."),
    "dice": msg("You roll one die."),
    "first_turn": msg(
        "Scarlett starts; or else Mustard, White, Green, Peacock or Plum, in that order."
    ),
    "accuse_from": msg("You may accuse from a corridor too."),
    "suggest_on_stay": msg(
        "Staying lets you suggest only if a suggestion brought you to the room."
    ),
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
    """Returns the subject of a sentence about who answers a suggestion."""
    if options.answers == "first":
        return msg("the next player who holds one of the three cards")
    return msg("every other player who holds one of the three cards")


def how_to_play(view: View) -> list[str]:
    """Returns the rules, and then this table's teams, Clue cards and house rules."""
    options = view.lobby.options if view.lobby else view.options
    answer = msg(
        "Then {who} shows you one, so that card is not in the envelope.", who=who_shows(options)
    )
    if options.rules == "speed":
        turn = [joined([msg("On your turn, suggest any suspect, weapon and room."), answer])]
    else:
        turn = [
            msg("On your turn, roll; then walk, take a secret passage, or stay."),
            joined([msg("In a room you can suggest a suspect and a weapon."), answer]),
        ]
    return [
        msg(
            "One suspect, one weapon and one room are hidden in an envelope. "
            "Be the first to name them."
        ),
        *turn,
        msg("You may name your own cards, to narrow the answer or to mislead."),
        joined([_when_to_accuse(options), msg("Right wins. Wrong ends your turns for good.")]),
        *(_TEAMS if options.teams else ()),
        *(_CLUE_CARDS if options.clue_cards else ()),
        *house_rules(options),
    ]


def why_no_accusation(view: View) -> str:
    """Returns the reason that the person cannot accuse now."""
    if not view.started or view.ended:
        return msg("No game is being played.")
    if view.you is None:
        return msg("You are watching, so you cannot accuse.")
    if view.you in view.out:
        return msg("You accused wrongly, so you take no more turns.")
    if view.options.rules == "speed":
        return msg("You can accuse only on your own turn, after your suggestion.")
    if view.options.accuse_from == "anywhere":
        return msg("You can accuse only on your own turn, when nobody is answering.")
    return msg("You can accuse only on your own turn, from a room.")


def _when_to_accuse(options: Options) -> str:
    if options.rules == "speed":
        return msg("When you are sure, accuse, after your suggestion.")
    if options.accuse_from == "anywhere":
        return msg("When you are sure, accuse, when nobody is answering.")
    return msg("When you are sure, accuse, from a room.")


def house_rules(options: Options) -> list[str]:
    """Returns a sentence for each house rule that is in force."""
    return [
        msg("House rule: {rule}", rule=_HOUSE_RULES[name])
        for name, option in OPTIONS.items()
        if option.house_rule and option.value_in(options) != option.default
    ]
