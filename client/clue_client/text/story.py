"""Words each message and event, in full and in brief.

The story, the recap, the alerts and line mode all arrange these sentences.
"""

from collections.abc import Iterable, Iterator, Sequence

from clue_client.text.names import names_of_sides, seat_names
from clue_protocol.board import Place, distances
from clue_protocol.cards import ROOMS, Card, Triple, full_name, label, the
from clue_protocol.fairness.audit import missing_shares
from clue_protocol.options import MENU_ORDER, Options
from clue_protocol.phrases import msg
from clue_protocol.rules.deck import worded
from clue_protocol.text import counted, listed
from clue_protocol.view import Suggestion, View
from clue_protocol.wire import events as e
from clue_protocol.wire import messages as m
from clue_protocol.wire.intents import Accuse

NOBODY_ANSWERED = "Nobody could answer."


def crime(cards: Triple) -> str:
    """Returns three cards as in "Plum with the Rope in the Hall"."""
    suspect, weapon, room = cards
    return f"{label(suspect)} with {the(weapon)} in {the(room)}"


def the_crime_told(envelope: Triple) -> str:
    suspect, weapon, room = envelope
    return f"It was {full_name(suspect)}, with {the(weapon)}, in {the(room)}."


def card_list(cards: Iterable[Card]) -> str:
    return ", ".join(map(label, cards))


def where(place: Place) -> str:
    """Returns a place as in "in the Hall" or, for a corridor, "near the Lounge"."""
    if isinstance(place, str):
        return f"in {the(place)}"
    return f"near {the(min(ROOMS, key=distances(place).__getitem__))}"


def describe_options(options: Options) -> str:
    """Returns a list such as "standard rules, Clue cards, 30 seconds to move"."""
    phrases = []
    for option in MENU_ORDER:
        value = option.value_in(options)
        if option.phrase and (option.always_described or value != option.default):
            phrases.append(option.phrase.format(value))
    return ", ".join(phrases)


def who(view: View, seat: int, *, first: bool = True) -> str:
    """Returns a seat's name, or "You" to begin a sentence and "you" inside one."""
    if seat == view.you:
        return "You" if first else "you"
    return seat_names(view)[seat]


def shown_card(view: View, card: Card | None) -> str:
    """Returns "the Rope", "a card" if unseen, or "the Plum card" if a player is called Plum."""
    if card is None:
        return "a card"
    return f"the {label(card)} card" if label(card) in seat_names(view) else the(card)


def is_your_token(view: View, piece: Card) -> bool:
    return view.you is not None and view.characters[view.you] == piece


def is_called_in(view: View, piece: Card) -> bool:
    """Returns whether a piece that a suggestion moves is your token, on another player's turn."""
    return is_your_token(view, piece) and view.turn != view.you


def everyone_passed(view: View, asked: Suggestion) -> bool:
    return len(asked.passed) == len(view.names) - 1


def sentences(message: m.Message, view: View) -> list[str]:
    """Returns the lines that tell a message which the view has just applied. Many have none."""
    match message:
        case e.Started():
            return [*_start(message, view)]
        case e.Ended():
            return [*_end(message, view)]
        case m.Audit():
            return [proof(message)]
        case m.Chat(name, text, channel):
            return [f"<{name}{'' if channel == 'table' else f', to the {channel}'}> {text}"]
        case m.Error(_, text) | m.DealFailed(_, text) | m.Link(_, text):
            return [text]
        case m.Notice(text):
            return [f"Warning: {text}"]
        case e.Suggested():
            return [f"{len(view.suggestions)}. {tell(message, view)}"]
    return [text] if (text := tell(message, view)) else []


def tell(event: m.Message, view: View) -> str:
    """Returns the text of an event between the deal and the end, or "" for any other message."""
    match event:
        case e.Hand(_, cards):
            return your_hand(cards)
        case e.Turn(seat):
            name, character = seat_names(view)[seat], label(view.characters[seat])
            whose = "Your" if seat == view.you else f"{name}'s"
            return f"{whose} turn." if whose == f"{character}'s" else f"{whose} turn ({character})."
        case e.Rolled(seat, (die,)):
            return f"{who(view, seat)} rolled {die}{' (a magnifying glass)' if die == 1 else ''}."
        case e.Rolled(seat, dice):
            faces = " and ".join("a magnifying glass" if die == 1 else str(die) for die in dice)
            return f"{who(view, seat)} rolled {sum(dice)} ({faces})."
        case e.Moved(piece, tuple() as square):
            mover = who(view, view.characters.index(piece)) if piece in view.characters else None
            return f"{mover or label(piece)} stopped {where(square)}."
        case e.Moved(piece, str(to), how):
            if how == "suggestion" or piece not in view.characters:
                is_you = view.place == to and is_your_token(view, piece)
                yours = " Your token has moved." if is_you else ""
                return f"{the(piece)[0].upper()}{the(piece)[1:]} comes into {the(to)}.{yours}"
            verb = {"walk": "walked", "passage": "took the secret passage"}.get(how, "moved")
            return f"{who(view, view.characters.index(piece))} {verb} to {the(to)}."
        case e.Stayed(seat):
            return f"{who(view, seat)} stayed."
        case e.Peeked(seat, room, card):
            seen = f": {label(card)}" if card else ""
            return f"{who(view, seat)} saw the card in {the(room)}{seen}."
        case e.Suggested(seat):
            return f"{who(view, seat)} suggested {crime(event.cards)}."
        case e.Passed(seat) if everyone_passed(view, view.suggestions[-1]):
            return f"{passed(view, [seat])} {NOBODY_ANSWERED}"
        case e.Passed(seat):
            return passed(view, [seat])
        case e.Shown(seat, to, card) if seat == view.you:
            return f"You showed {who(view, to)} {shown_card(view, card)}."
        case e.Shown(seat, to, card) if to == view.you:
            return f"{who(view, seat)} showed you {shown_card(view, card)}."
        case e.Shown(seat, to, card):
            return f"{who(view, seat)} showed {who(view, to)} {shown_card(view, card)}."
        case e.ClueDrawn(seat):
            return f'{who(view, seat)} drew a Clue card: "{worded(event).text}"'
        case e.Revealed(None, card) if card in view.face_up:
            return f"Nobody holds {the(card)}: that card lies face up."
        case e.Revealed(None, card):
            return f"Nobody holds {the(card)}."
        case e.Revealed(int(seat), card):
            return f"{who(view, seat)} revealed {shown_card(view, card)}."
        case e.Challenged(seat, to):
            return f"{who(view, seat)} picked {who(view, to, first=False)}."
        case e.PassageOpened(_, room, rooms):
            return f"Secret passages now join {the(room)} with {listed(map(the, rooms))}."
        case e.Accused(seat, right=right):
            verdict = "Right!" if right else "Wrong: no more turns, but cards must still be shown."
            return f"{who(view, seat)} accused {crime(event.cards)}. {verdict}"
        case e.Envelope(_, cards):
            return f"You alone see the envelope: {crime(cards)}."
        case e.HandedOver(_, name, to) if name == to:
            return f"{name}'s seat has moved to another device."
        case e.HandedOver(seat, name, to):
            return f"{to} takes over from {_name_as_dealt(view, seat, name)}."
        case e.Abandoned(by) if by:
            return f"{by} ended the game."
        case e.Abandoned():
            return "The game reached the server's limit on moves."
    return ""


def your_hand(cards: Iterable[Card]) -> str:
    return f"Your hand: {card_list(cards)}."


def passed(view: View, seats: Sequence[int]) -> str:
    """Returns one sentence for all the seats that passed."""
    if [*seats] == [view.you]:
        return "You passed."
    return f"{listed(who(view, seat, first=not at) for at, seat in enumerate(seats))} passed."


def suggested_in_brief(view: View, asked: Suggestion) -> str:
    if asked.seat == view.you:
        return f"You suggested {card_list(asked.cards)}."
    return f"{who(view, asked.seat)} suggested {card_list(asked.cards)}."


def showed_in_brief(view: View, seat: int, card: Card | None) -> str:
    if seat == view.you:
        return f"You showed {shown_card(view, card)}."
    return f"{who(view, seat)} showed {shown_card(view, card)}."


def suggestion_in_brief(view: View, asked: Suggestion) -> str:
    """Returns a suggestion and its answers so far, in as few words as tell them."""
    told = [suggested_in_brief(view, asked)]
    if asked.passed:
        told.append(NOBODY_ANSWERED if everyone_passed(view, asked) else passed(view, asked.passed))
    return " ".join([*told, *(showed_in_brief(view, seat, card) for seat, card in asked.shows)])


def _name_as_dealt(view: View, seat: int, name: str) -> str:
    sides = view.started.seats if view.started else ()
    if sides and sides[seat].name == name:
        return names_of_sides(sides, tuple(side.name for side in sides))[seat]
    return name


def _start(started: e.Started, view: View) -> Iterator[str]:
    yield f"The game begins: {describe_options(started.options)}."
    if started.rigged:
        yield "This game is RIGGED, for testing."
    for seat, side in enumerate(started.seats):
        you = " (you)" if seat == view.you else ""
        cards = counted(started.hand_sizes[seat], "card")
        name = seat_names(view)[seat]
        plays = full_name(side.character) if name == side.name else "a bot"
        yield f"{name}{you}: {plays}, {cards}."
    yield from missing_shares(started)
    if started.card_rooms:
        yield f"Cards lie face down in {listed(map(the, started.card_rooms))}."
    if started.face_up:
        yield f"Face up, for all to see: {card_list(started.face_up)}."
    yield "The envelope is sealed."


def accused_by_stand_in(ended: e.Ended, seat: int) -> bool:
    return any(
        isinstance(move, e.Played)
        and isinstance(move.intent, Accuse)
        and (move.seat, move.agent) == (seat, "stand_in")
        for move in reversed(ended.moves)
    )


def outcome(ended: e.Ended, view: View) -> str:
    if ended.winner is not None and accused_by_stand_in(ended, ended.winner):
        if ended.winner == view.you:
            return msg("A stand-in won for you!")
        return msg("A stand-in won for {name}!", name=seat_names(view)[ended.winner])
    if ended.winner is not None:
        return f"{who(view, ended.winner)} won!"
    if len(view.out) == len(view.names):
        return "Everyone accused wrongly, and the murderer escapes."
    return "Nobody won."


def result(ended: e.Ended, view: View) -> str:
    """Returns who won, and what the envelope held."""
    return f"{outcome(ended, view)} {the_crime_told(ended.envelope)}"


def _end(ended: e.Ended, view: View) -> Iterator[str]:
    yield result(ended, view)
    for seat, hand in enumerate(ended.hands):
        yield f"{who(view, seat)} held {card_list(hand)}."
    for room, card in ended.room_cards.items():
        yield f"In {the(room)} lay {the(card)}."


def proof(audit: m.Audit) -> str:
    """Returns the audit's verdict, in one line."""
    if not audit.notes:
        return audit.summary
    return f"{audit.summary} The proof has {counted(len(audit.notes), 'note')}."


def proof_details(audit: m.Audit, *, whole_key: bool = True) -> list[str]:
    """Returns the audit's notes, the game's code and the referee's key."""
    lines = ["The envelope matched the hash that sealed it."] if audit.ok else []
    lines += audit.notes
    if audit.code:
        lines.append(f"The game's code, the same for all who were shown this game: {audit.code}")
    if audit.code and (key := audit.referee_key):
        lines.append(
            f"The referee's key: {key}" if whole_key else f"The referee's key begins {key[:8]}."
        )
    return lines
