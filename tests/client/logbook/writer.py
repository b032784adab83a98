"""Writes random facts in the forms that a log accepts, with what each should be read as."""

from clue_protocol.boxes import BOXES

ARROWS = [" -> ", "->", " => ", " → ", " --> ", ", ", " - ", "; "]
LISTS = ["{}, {}, {}", "{} {} {}", "{} with the {} in the {}", "{}/{}/{}", "{}; {} and {}"]
SUGGESTS = ["{}: ", "{} suggests ", "{} asked for ", "{}: guesses ", "{} ", "{}\t"]
PASSES = ["passes", "passed", "can't", "has none", "could not show"]
NOBODY = ["nobody", "no one", "None.", "everyone passes", "no-one could show a card", "pass"]
SEEN = [
    "{who} shows {card}", "{who} showed the {card}", "{who} {card}", "{who}: {card}",
    "{who} ({card})", "{who} has {card}", "{card} shown by {who}", "{who} shows {asker} the {card}",
    "{who} revealed {card} to {asker}",
]  # fmt: skip
UNSEEN = [
    "{who} shows", "{who}", "{who} showed a card", "{who} disproved", "{who} answers ?",
    "shown by {who}", "{who} showed something to {asker}", "{who} did",
]  # fmt: skip
HOLDINGS = {
    "has": [
        "has {}",
        "holds the {} and the {}",
        "revealed {}, {}, {}",
        "showed me {}",
        "had {} {}",
    ],
    "lacks": ["lacks {}", "doesn't have {} or {}", "has no {}, {}", "does not hold {} nor {}"],
}
NEW_HOLDINGS = {
    "has": ["showed her the {}", "has both {} and {}"],
    "lacks": ["has neither {} nor {}", "has none of {}, {}, {}"],
    "passed": ["passed on {}, {}, {}", "could not disprove {} {} {}"],
    "answered": [
        "has {} or {}", "has {}, {} or {}", "holds one of {}, {}", "has either {} or {} or {}",
        *(f"{verb} {{}}, {{}}, {{}}" for verb in ("disproved", "showed", "answered", "refuted")),
    ],
}  # fmt: skip


class Writer:
    def __init__(self, chance, names, box="classic", everyone_answers=False):
        self.chance, self.pick, self.names = chance, chance.choice, names
        self.kinds, self.everyone_answers = BOXES[box].cards, everyone_answers

    def line(self):
        """A line, and its facts as (verb, holder, cards)."""
        text, facts = self.pick([self._suggestion] * 3 + [self._holding] * 2 + [self._accusation])()
        text = (
            self.pick(["", "", "7. ", "- ", "Turn 3: "]) + text + self.pick(["", "", ".", " # x"])
        )
        return self.pick([str, str, str.lower, str.upper])(text), facts

    def _cards(self):
        return [self.pick(cards) for cards in self.kinds.values()]

    def _name(self, card):
        return self.pick([card.label, card.label, *card.other_names])

    def _triple(self, cards):
        return self.pick(LISTS).format(*map(self._name, self.chance.sample(cards, 3)))

    def _suggestion(self):
        seats, cards = len(self.names), self._cards()
        asker, ids = self.chance.randrange(seats), tuple(card.id for card in cards)
        order = [(asker + step) % seats for step in range(1, seats)]
        showing = self.chance.randint(0, min(3, seats - 1) if self.everyone_answers else 1)
        showers = sorted(self.chance.sample(order, showing), key=order.index)
        asked = order if self.everyone_answers or not showers else order[: order.index(showers[0])]
        passed = [seat for seat in asked if seat not in showers]
        facts = [("passed", seat, ids) for seat in passed]
        said = []
        if passed and self.pick([True, False]):
            who = self.pick([", ", " and "]).join(self.names[seat] for seat in passed)
            said.append(f"{who} {self.pick(PASSES)}")
        for seat, card in zip(showers, self.chance.sample(cards, 3), strict=False):
            seen = self.pick([True, False])
            words = {"who": self.names[seat], "card": self._name(card), "asker": self.names[asker]}
            said.append(self.pick(SEEN if seen else UNSEEN).format(**words))
            facts.append(("showed", seat, (card.id,)) if seen else ("answered", seat, ids))
        answer = self.pick([", ", "; ", " and "]).join(said) or self.pick(NOBODY)
        arrow = self.pick([*ARROWS, " "])
        return self.pick(SUGGESTS).format(self.names[asker]) + self._triple(
            cards
        ) + arrow + answer, facts

    def _holding(self):
        verb, forms = self.pick([*HOLDINGS.items(), *NEW_HOLDINGS.items()])
        form, seat = self.pick(forms), self.chance.randrange(len(self.names))
        cards = self.chance.sample(self._cards(), form.count("{}"))
        text = f"{self.names[seat]} {form.format(*map(self._name, cards))}"
        return text, [(verb, seat, tuple(card.id for card in cards))]

    def _accusation(self):
        cards = self._cards()
        verdict, verb = self.pick(
            [("wrong", "accused"), ("incorrect", "accused"), ("right", "has")]
        )
        text = f"{self.pick(self.names)} accuses {self._triple(cards)}{self.pick(ARROWS)}{verdict}"
        return text, [(verb, "envelope", tuple(card.id for card in cards))]
