"""Writes what was tapped as a line of the typed log, and reads such a line back."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, Self

from clue_client.detective import Deck, Holder
from clue_client.logbook.grammar.reader import read_lines
from clue_client.logbook.grammar.readings import Reading, Show
from clue_protocol.cards import Card
from clue_protocol.errors import Unreadable
from clue_protocol.phrases import msg
from clue_protocol.text import quoted

EntryKind = Literal["suggestion", "no_suggestion", "wrong", "right", "has", "lacks"]

_NEIGHBOUR = "Zq9"  # the other player while a name is tried out. Nobody is called this.


class Entry(NamedTuple):
    """A turn, or a card that someone was seen to have or to lack."""

    kind: EntryKind  # an accusation is "wrong" or "right"
    who: Holder
    cards: tuple[Card, ...] = ()
    shows: tuple[Show, ...] = ()  # by seat

    @classmethod
    def of(cls, reading: Reading) -> Self | None:
        """Returns the entry that a line means, or None if only typing can say such a thing."""
        facts, seat = reading.facts, reading.turn
        if seat is None:
            if len(facts) == 1 and facts[0].verb in ("has", "lacks"):
                kind: EntryKind = "has" if facts[0].verb == "has" else "lacks"
                return cls(kind, facts[0].holder, facts[0].cards)
            return None
        if reading.suggested:
            return cls("suggestion", seat, reading.suggested, reading.shows)
        if not facts:
            return cls("no_suggestion", seat) if reading.won is None else None
        return cls("wrong" if facts[0].verb == "accused" else "right", seat, facts[0].cards)

    def line(self, names: Sequence[str], labels: Mapping[Card, str]) -> str:
        who = names[self.who] if isinstance(self.who, int) else self.who
        cards = ", ".join(labels[card] for card in self.cards)
        match self.kind:
            case "suggestion":
                shows = (
                    f"{names[seat]} shows {labels[card]}" if card else f"{names[seat]} shows"
                    for seat, card in self.shows
                )
                return f"{who}: {cards} -> {', '.join(shows) or 'nobody'}"
            case "no_suggestion":
                return f"{who} makes no suggestion"  # after "Me:" it would name a player
            case "wrong" | "right":
                return f"{who} accuses {cards} -> {self.kind}"
        return f"{who} {self.kind} {cards}"


def labels_of(deck: Deck) -> dict[Card, str]:
    return {card: deck.label(card) for card in deck.cards}


def check_names(names: Sequence[str], rules: list[str], deck: Deck) -> None:
    """Refuses the first name that the log would not read back as it is, in every kind of line.

    `rules` are the log's lines above its players.
    """
    labels, samples = labels_of(deck), [*_samples(deck)]

    def reads_back(players: Sequence[str], entries: list[Entry]) -> bool:
        lines = [*rules, f"players: {', '.join(players)}", "face down: 0"]
        lines += [entry.line(players, labels) for entry in entries]
        try:
            log = read_lines(lines, search_seconds=0)  # the samples need not fit one deal
        except Unreadable:
            return False
        read = [*log.knowledge.names], [*map(Entry.of, log.readings.values())]
        return read == ([*players], entries)

    refused = [name for name in names if not reads_back((name, _NEIGHBOUR), samples)]
    if not refused and not reads_back(names, []):
        refused = [names[-1]]  # an "and" in the list's last name reads as two names
    if refused:
        name = quoted(refused[0])
        raise Unreadable(msg("A player cannot be called {name}. Choose another name.", name=name))


def _samples(deck: Deck) -> Iterator[Entry]:
    """Yields each kind of entry that can name the first of two players."""
    cards = tuple(of_kind[0] for of_kind in deck.kinds.values())
    yield Entry("suggestion", 1, cards, ((0, None),))
    yield Entry("suggestion", 0, cards, ((1, None),))
    yield Entry("suggestion", 1, cards, ((0, cards[0]),))
    yield Entry("no_suggestion", 0)
    yield Entry("wrong", 0, cards)
    yield Entry("has", 0, cards[:1])
    yield Entry("lacks", 0, cards[:1])
