"""Works out how the cards were dealt, from `sizes`, `face up`, `face down` and `hand`."""

import re
from dataclasses import replace
from functools import partial
from itertools import combinations

from clue_client.detective import CARDS_IN_ROOMS, Fact, Knowledge, dealt
from clue_client.logbook.grammar import phrases
from clue_client.logbook.grammar.events import read_card_list
from clue_client.logbook.grammar.lines import LogLine
from clue_client.logbook.grammar.players import Players
from clue_client.logbook.grammar.readings import TableSetup
from clue_protocol.cards import KINDS, Card
from clue_protocol.errors import Unreadable
from clue_protocol.phrases import joined, msg, plural
from clue_protocol.text import listed, quoted

Splits = tuple[tuple[int, ...], ...]


def every_split(seats: int, cards: int) -> Splits:
    """Lists each way to deal so many cards as evenly as they go."""
    each, over = divmod(cards, seats)
    return tuple(
        tuple(each + 1 if seat in larger else each for seat in range(seats))
        for larger in combinations(range(seats), over)
    )


def read_deal(found: dict[str, LogLine], setup: TableSetup, spare_face_down: bool) -> Knowledge:
    """Returns all that is known before the first turn, except which seat is yours."""
    players, deck = setup.players, setup.deck
    seats = len(players.names)
    face_up = _distinct_cards(found, "face_up", setup)
    facts = [Fact("revealed", "face_up", face_up, line=found["face_up"].number)] if face_up else []
    left = len(deck.cards) - len(KINDS) - len(face_up)
    sizes = found["sizes"].read(partial(_sizes, players)) if "sizes" in found else ()
    if "face_down" in found:
        face_down = found["face_down"].read(_number)
    elif sum(sizes) == left:
        face_down = 0
    elif seats == 2:
        face_down = CARDS_IN_ROOMS
    else:
        face_down = left % seats if spare_face_down else 0
    if left - face_down < seats:
        to_blame = found.get("face_down") or found.get("face_up") or found["players"]
        raise to_blame.refusal(
            msg("That leaves too few cards to deal to {players} players.", players=seats)
        )
    splits = every_split(seats, left - face_down)
    if line := found.get("sizes"):
        if sizes not in splits:
            raise line.refusal(_wrong_sizes(line.text, splits, left - face_down - sum(sizes)))
        splits = (sizes,)
    if hand := _distinct_cards(found, "hand", setup):
        if len(hand) not in (right := {split[players.you] for split in splits}):
            cause = _wrong_hand(len(hand), right, found["face_up"] if face_up else None)
            raise found["hand"].refusal(cause)
        facts += dealt(players.you, hand, found["hand"].number, deck)
    in_rooms = seats == 2 and face_down == CARDS_IN_ROOMS and "face_down" not in found
    return Knowledge(
        players.names,
        None,
        splits,
        tuple(facts),
        deck=deck,
        face_up=len(face_up),
        face_down=None if in_rooms or (seats > 2 and not face_down) else face_down,
        everyone_answers=setup.everyone_answers,
    )


def with_hand_size(knowledge: Knowledge, line: LogLine, seat: int, size: int) -> Knowledge:
    """Keeps only the splits in which the seat holds so many cards, as the line says."""
    splits = tuple(split for split in knowledge.splits if split[seat] == size)
    if not splits:
        right = listed(map(str, sorted({split[seat] for split in knowledge.splits})), "or")
        raise line.refusal(
            msg(
                '{name} holds {sizes} cards, and not {size}, if the other sizes and any "face'
                ' up" and "face down" are right.',
                name=knowledge.names[seat],
                sizes=right,
                size=size,
            )
        )
    return replace(knowledge, splits=splits)


def _number(text: str) -> int:
    word = re.sub(r"\s?cards?$", "", text.lower().rstrip("."))
    words = ["none", *phrases.NUMBERS]
    if word not in words and not re.fullmatch("[0-9]{1,2}", word):
        raise Unreadable(
            msg('Say how many cards lie face down, as in "2", and not {typed}.', typed=quoted(text))
        )
    return words.index(word) if word in words else int(word)


def _sizes(players: Players, text: str) -> tuple[int, ...]:
    seats = len(players.names)
    if re.search(r"(?i)\b(?!cards|each|and)[^\W\d]", text):
        named = re.findall(r"([^,;]+?)[\s:=]+([0-9]+)\s?(?:[,;]|$)", text)
        by_seat = {players.seat(name): int(size) for name, size in named}
        return tuple(by_seat.get(seat, 0) for seat in range(seats))
    sizes = tuple(map(int, re.findall("[0-9]+", text)))
    return sizes * seats if len(sizes) == 1 else sizes


def _wrong_sizes(text: str, splits: Splits, left_over: int) -> str:
    values = {
        "players": len(splits[0]),
        "sizes": listed(map(str, splits[0])),
        "typed": quoted(text),
    }
    if splits[1:]:
        wrong = msg(
            "{players} players hold {sizes} cards, in any order, and not {typed}.", **values
        )
    else:
        wrong = msg("{players} players hold {sizes} cards, and not {typed}.", **values)
    spare = msg('Are some cards "face up" or "face down"?') if left_over > 0 else ""
    return joined([wrong, spare])


def _distinct_cards(found: dict[str, LogLine], heading: str, setup: TableSetup) -> tuple[Card, ...]:
    """Reads the cards of the hand, or those that lie face up, if the log names any."""
    line = found.get(heading)
    if not (line and re.search(r"[^\W_]", line.text)) or line.text.casefold() == "none":
        return ()
    cards = line.read(partial(read_card_list, setup=setup))
    if twice := [setup.deck.label(card) for card in cards if cards.count(card) > 1]:
        if heading == "hand":
            raise line.refusal(msg("Your hand has {card} twice.", card=twice[0]))
        raise line.refusal(msg("The face-up cards have {card} twice.", card=twice[0]))
    return cards


def _wrong_hand(size: int, right: set[int], face_up: LogLine | None) -> str:
    wrong = plural(
        "Your hand has {count} card, and should have {sizes}.",
        "Your hand has {count} cards, and should have {sizes}.",
        size,
        sizes=listed(map(str, sorted(right)), "or"),
    )
    if not face_up:
        return wrong
    return joined([wrong, msg("Are the face-up cards of line {line} right?", line=face_up.number)])
