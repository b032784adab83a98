"""A table's house rules, in sentences."""

from clue_protocol.options import OPTIONS, Options

_RULES = {
    "spare_cards": "Hands are equal, and any cards left over lie face up for all to see.",
    "answers": "Every other player answers a suggestion: each passes, or shows a card.",
    "dice": "You roll one die.",
    "first_turn": "Scarlett starts; or else Mustard, White, Green, Peacock or Plum, in that order.",
    "accuse_from": "You may accuse from a corridor too.",
    "suggest_on_stay": "Staying lets you suggest only if a suggestion brought you to the room.",
}


def house_rules(options: Options) -> list[str]:
    """A sentence for each that is in force."""
    return [
        f"House rule: {_RULES[name]}"
        for name, option in OPTIONS.items()
        if option.house_rule and option.value_in(options) != option.default
    ]
