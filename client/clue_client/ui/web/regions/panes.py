"""The page's smaller panes: the players, the hand, the cards to name, the story and the chat."""

from collections.abc import Mapping
from functools import partial
from itertools import islice
from typing import NamedTuple

from clue_client.table.audience import (
    AUDIENCE_LABELS,
    WHY_UNREACHABLE,
    audiences,
    choose_audience,
    opening_audience,
    say,
)
from clue_client.table.model import TableModel
from clue_client.table.recap import Recap
from clue_client.table.sheet.cells import HEADINGS
from clue_client.table.sheet.live import LiveSheet
from clue_client.table.situation import fairness_flag, seat_states
from clue_client.table.story import Paragraph, Story
from clue_client.text.names import own_name
from clue_client.text.story import who
from clue_client.text.tone import TonedText
from clue_client.ui.web.actions import SEEN, Actions, Button
from clue_client.ui.web.rendering import Part, fragment, lines_of, part
from clue_client.ui.web.table_state import CardChoice, TableState
from clue_protocol.cards import KIND_OF, Card, Suspect, label, the
from clue_protocol.phrases import joined, msg
from clue_protocol.view import View

_RECENT_SUGGESTIONS = 8
_RECENT_PARAGRAPHS = 100  # of the story, so that a long game costs no more to draw
_PARAGRAPHS_DROPPED = 25  # at a time, so that the story seldom shifts under a reader
_SHOW_EARLIER = msg("Show the story from the start")


class DrawnPlayer(NamedTuple):
    """A seat in the row of players."""

    name: str
    character: Suspect
    cards: int
    states: str
    has_turn: bool
    awaited: bool


class DrawnAudience(NamedTuple):
    """One choice of who reads a line of chat."""

    name: str
    label: str
    key: str
    why_unreachable: str  # empty if a line can go to them now


def draw_players(view: View, warned: bool) -> Part:
    players = [
        DrawnPlayer(
            who(view, seat),
            character,
            view.hand_sizes[seat],
            joined(seat_states(view, seat)),
            seat == view.turn,
            seat == view.waiting,
        )
        for seat, character in enumerate(view.characters)
    ]
    flag = fairness_flag(view, warned)
    names = tuple(player.name for player in players), tuple(own_name(view))
    lines = lines_of("player", ((seat, player, *names) for seat, player in enumerate(players)))
    return part("players", players=lines, flag=flag)


def draw_hand(view: View, story: Story, recap: Recap | None = None) -> Part:
    """Draws the hand, with the latest news for a phone, where the story is out of sight."""
    hand = tuple(
        (card, joined((who(view, seat) for seat in sorted(view.has_seen[card])), ", "))
        for card in view.hand
    )
    latest = (paragraph for paragraph in reversed(story.paragraphs) if paragraph.brief != "")
    news = [_in_brief(paragraph) for paragraph in islice(latest, 3)]
    if recap:
        learnt = [(None, joined(recap.learnt), "good")] if recap.learnt else []
        news = [*learnt, *((line.number, line.text, line.tone) for line in reversed(recap.lines))]
    heading = recap.title if recap else ""
    cards = fragment("hand_cards", hand=hand, face_up=tuple(view.face_up))
    return part("hand", cards=cards, heading=heading, news=lines_of("paragraph", news))


def draw_story(state: TableState, story: Story, actions: Actions) -> Part:
    """Draws the story. A long one's early part is left out until the person asks for it."""
    count = len(story.paragraphs)
    left_out = 0 if state.shows_whole_story else max(0, count - _RECENT_PARAGRAPHS)
    left_out -= left_out % _PARAGRAPHS_DROPPED
    latest = islice(reversed(story.paragraphs), count - left_out)
    paragraphs = [(p.number, p.text, p.tone, p.cards) for p in latest][::-1]
    show_all = partial(setattr, state, "shows_whole_story", True)
    earlier = left_out and actions.button(_SHOW_EARLIER, "whole-story", show_all, "quiet")
    return part("story", paragraphs=lines_of("paragraph", paragraphs), earlier=earlier)


def draw_suggestions(view: View, story: Story) -> Part:
    """Draws the latest suggestions in place of the board, in a game that has none."""
    recent = (paragraph for paragraph in reversed(story.paragraphs) if paragraph.number)
    cards = view.suggestions[-1].cards if view.suggestions else ()
    lines = lines_of("paragraph", map(_with_pictures, islice(recent, _RECENT_SUGGESTIONS)))
    return part("suggestions", cards=cards, lines=lines)


def draw_puzzle(title: str, story: Story) -> Part:
    """Draws a puzzle's whole story in place of the board."""
    return part("puzzle", title=title, lines=[*map(_with_pictures, story.paragraphs)])


def _in_brief(paragraph: Paragraph) -> tuple[int | None, str, str]:
    return paragraph.number, paragraph.brief or paragraph.text, paragraph.tone


def _with_pictures(paragraph: Paragraph) -> tuple[int | None, str, str, tuple[Card, ...]]:
    return *_in_brief(paragraph), paragraph.cards


def card_note(sheet: LiveSheet, card: Card) -> TonedText:
    """Returns what a card's button says beside its name: who has it, or its odds."""
    (tone, gist), holder = sheet.gist(card), sheet.holder(card)
    if isinstance(holder, int) and holder != sheet.knowledge.you:
        return tone, msg("{name} {name:has|many=have} it", name=gist)
    return tone, msg("possible") if gist == "?" else gist


def draw_picker(state: TableState, choice: CardChoice, actions: Actions) -> Part:
    sheet, verb = state.model.sheet, choice.picker.verb

    def button(column: int, card: Card) -> Button:
        tone, note = card_note(sheet, card)
        return actions.button(
            label(card),
            f"{verb}:{card}@{state.scope}",
            partial(choice.name, column, card),
            tone,
            note,
            card == choice.named[column],
        ).picturing(card)

    columns = [
        (HEADINGS[KIND_OF[cards[0]]], [button(column, card) for card in cards])
        for column, cards in enumerate(choice.picker.columns)
        if len(cards) > 1
    ]
    heading = msg("Your suggestion")
    if verb == "accuse":
        heading = msg("Your accusation")
    elif state.view.room:
        heading = msg("In {room}", room=the(state.view.room))
    look = partial(setattr, state.choices, "shows_board", True)
    may_look = state.view.tokens and verb == "suggest"
    board = actions.button(msg("See board"), "look", look, "quiet") if may_look else None
    secret = state.prompt_secret
    return part("picker", heading=heading, verb=verb, columns=columns, board=board, secret=secret)


def draw_chat(model: TableModel, actions: Actions) -> Part:
    """Draws the chat. A line comes back with the audience that the page showed beside it."""
    chat, reachable, opening = model.chat, audiences(model), opening_audience(model)
    you = model.name

    def submit(values: Mapping[str, str]) -> None:
        shown = values.get("to", opening)
        text = values.get("text", "").strip()
        # The line stays in the box until it comes back, so Send may be pressed on it again.
        if text and shown in AUDIENCE_LABELS and chat.on_its_way != (text, shown):
            say(model, text, shown)

    choices = [
        DrawnAudience(
            audience,
            text,
            actions.key(f"audience:{audience}", partial(choose_audience, model, audience)),
            "" if audience in reachable else WHY_UNREACHABLE[audience],
        )
        for audience, text in AUDIENCE_LABELS.items()
    ]
    return part(
        "chat",
        lines=lines_of("chat_line", [(line, line.name == you) for line in chat.lines]),
        say="" if model.coach else actions.form("say", submit),
        audiences=choices,
        opening=opening,
        last_said=chat.last_said,
        seen=actions.key(SEEN, chat.mark_read) if chat.unread else "",
    )
