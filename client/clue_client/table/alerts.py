"""What stays in front of a person until they have seen it: news, tips and warnings."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from clue_client.storage.settings import HelpLevel, Settings
from clue_client.table.options import ABOUT_HELP
from clue_client.table.sheet.notepad import capped
from clue_client.text.names import seat_names
from clue_client.text.rules import who_shows
from clue_client.text.story import TURN_ALERT_NEWS, everyone_passed, proof, result, tell
from clue_protocol.cards import Card
from clue_protocol.fairness.plain_words import plainly
from clue_protocol.options import Options
from clue_protocol.phrases import joined, msg, msg_in
from clue_protocol.view import View
from clue_protocol.wire import events as e
from clue_protocol.wire import messages as m

TIPS = ("goal", "suggesting", "own_cards")


class AlertChoice(NamedTuple):
    """A button on an alert. A front end dismisses the alert, and then calls `take`."""

    label: str
    take: Callable[[], object] | None = None  # without it, the button only dismisses
    command: str = ""  # what does the same in line mode, if anything
    card: Card | None = None  # to picture on the button


@dataclass(eq=False)
class Alert:
    """One thing to read and dismiss. Each paragraph is a list of lines."""

    title: str
    paragraphs: list[list[str]]
    card: Card | None = None  # to show face up
    is_secret: bool = False  # it names cards that the others have not seen
    urgent: bool = False  # a warning: it rings, and outlasts the game
    tip: str | None = None  # its name among the `TIPS`
    when_dismissed: Callable[[], object] | None = None
    choices: tuple[AlertChoice, ...] = ()  # the first is the one to offer first
    turn: int = 0  # the turn on which it was last added to


class Alerts:
    """The alerts that a person has not yet dismissed.

    Each `raise_` method adds an alert and returns it, or returns None if none is called for.
    """

    def __init__(self, view: View, settings: Settings) -> None:
        self.pending: list[Alert] = []  # warnings first, and otherwise the oldest
        self._view, self._settings = view, settings
        self._clue_cards: Alert | None = None
        self._tips_given: set[str] = set()

    @property
    def due(self) -> list[Alert]:
        """Returns the alerts to show now.

        While the game waits for this person, news from earlier turns is held back.
        """
        view = self._view
        if view.you is None or view.waiting != view.you:
            return self.pending
        return [
            alert
            for alert in self.pending
            if alert.urgent or alert.choices or alert.tip or alert.turn == view.turns
        ]

    def dismiss(self, alert: Alert) -> None:
        if alert not in self.pending:
            return
        self.pending.remove(alert)
        if alert.when_dismissed:
            alert.when_dismissed()
        if alert.tip:
            self._settings.remember(tips_seen=self._settings.tips_seen | {alert.tip})

    def keep_only_warnings(self) -> None:
        """Drops all alerts but the warnings, since the end of a game shows every card anyway."""
        self.pending = [alert for alert in self.pending if alert.urgent]

    def raise_warning(self, message: m.Message) -> Alert | None:
        match message:
            case m.Notice():
                title, text = msg("Fairness warning"), plainly(message.message)
            case m.DealFailed(text=text):
                title = msg("The deal failed")
            case m.Audit() if not self._is_at_the_end():
                text = proof(message)
                title = msg("The last game")
                if ended := self._view.ended:
                    paragraphs = [[result(ended, self._view)], [text]]
                    return self._add(Alert(title, paragraphs, urgent=not message.ok))
            case m.Notified(status) if status in TURN_ALERT_NEWS:
                return self._add(Alert(msg("Turn alerts"), [[TURN_ALERT_NEWS[status]]]))
            case m.Error("storage" | "internal", text=text, intent=None):
                title = msg("Trouble on the server")
            case _:
                return None
        return self._add(Alert(title, [[text]], urgent=True))

    @property
    def _help_level(self) -> HelpLevel:
        """Returns the person's level of help, as far as this table allows it."""
        return capped(self._settings.help_level, self._view.options.max_help)

    @property
    def _deduces_alone(self) -> bool:
        """Returns whether the person's level of help leaves every conclusion to them."""
        return self._help_level in ("manual", "facts")

    def raise_news(self, event: m.Message) -> Alert | None:
        """Raises an alert for an event that a player must not miss."""
        view = self._view
        match event:
            case e.ClueDrawn():
                return self._clue_card(event, follows=False)
            case e.Revealed() | e.PassageOpened() if self._clue_cards in self.pending:
                return self._clue_card(event, follows=True)
            case e.Revealed(seat) if seat != view.you:
                return self._clue_card(event, follows=False)
            case e.Shown(seat, to, card) if to == view.you:
                return self._show_privately(
                    msg("{name} {name:shows|many=show} you", name=seat_names(view)[seat]), card
                )
            case e.Peeked(_, _, card) if card and view.events.count(event) == 1:  # the first look
                return self._show_privately(tell(event, view), card)
            case e.Passed() if self._nobody_answered_you():
                if self._deduces_alone:
                    text = msg("Everyone passed. What does that tell you?")
                else:
                    text = _what_no_answer_means(view)
                return self._add(Alert(msg("Nobody could answer"), [[text]]))
            case e.Envelope():
                out = msg("You take no more turns, but still show cards.")
                return self._add(Alert(msg("Wrong!"), [[tell(event, view)], [out]], is_secret=True))
        return None

    def raise_question(self, title: str, text: str, *choices: AlertChoice) -> Alert:
        """Raises a question, in place of any unanswered one with the same title."""
        self.pending = [alert for alert in self.pending if alert.title != title]
        return self._add(Alert(title, [[text]], choices=choices))

    def raise_advice(self, title: str, paragraphs: list[str]) -> Alert:
        return self._add(Alert(title, [[text] for text in paragraphs]))

    def raise_tip(self, name: str) -> Alert | None:
        if name in self._settings.tips_seen | self._tips_given:
            return None
        self._tips_given.add(name)
        paragraphs = [[text] for text in tip_paragraphs(name, self._view.options, self._help_level)]
        return self._add(Alert(msg_in("title", "Tip"), paragraphs, tip=name))

    def _show_privately(self, text: str, card: Card | None) -> Alert:
        return self._add(Alert(msg("For your eyes only"), [[text]], card, is_secret=True))

    def _is_at_the_end(self) -> bool:
        """Returns whether the screen for a game's end is there to show the audit's verdict."""
        lobby = self._view.lobby
        return bool(self._view.ended) and (lobby is None or lobby.phase in ("ended", "lobby"))

    def _nobody_answered_you(self) -> bool:
        asked = self._view.suggestions[-1]
        return asked.seat == self._view.you and everyone_passed(self._view, asked)

    def _clue_card(self, event: e.Event, *, follows: bool) -> Alert:
        """Adds an event to the one alert that gathers unread Clue cards, to be dismissed together.

        An event that `follows` from the latest card goes into that card's paragraph.
        """
        alert, lines = self._clue_cards, [tell(event, self._view)]
        if alert is None or alert not in self.pending:
            alert = self._clue_cards = self._add(Alert(msg("Clue card"), [lines]))
        elif follows:
            alert.paragraphs[-1] += lines
        else:
            alert.paragraphs.append(lines)
        alert.turn = self._view.turns
        return alert

    def _add(self, alert: Alert) -> Alert:
        """Queues an alert. A warning goes ahead of all but earlier warnings."""
        alert.turn = self._view.turns
        self.pending.append(alert)
        self.pending.sort(key=lambda it: not it.urgent)
        return alert


def tip_paragraphs(name: str, options: Options, level: HelpLevel) -> list[str]:
    """Returns the paragraphs of one of the `TIPS`, for a person with this level of help."""
    ruled_out = msg("The other cards are dealt out, so each one that you see is ruled out.")
    return {
        "goal": [
            msg(
                "One suspect, one weapon and one room are hidden in the envelope. "
                "Be first to name them."
            ),
            joined([ruled_out, ABOUT_HELP[level]]),
        ],
        "suggesting": [
            msg(
                "To suggest is to ask, and costs nothing: {who} must show you one.",
                who=who_shows(options),
            ),
            msg("To accuse is your final answer. Right wins, and wrong puts you out."),
        ],
        "own_cards": [
            msg(
                "You may name cards that you hold. Nobody else can show those, so the answer must "
                "be about the card that you really want to test."
            )
        ],
    }[name]


def _what_no_answer_means(view: View) -> str:
    if view.face_up:  # then there are too many players for any cards to lie in rooms
        return msg("So each of the three that is neither yours nor face up is in the envelope.")
    if view.room_cards:
        return msg("So each of the three that you do not hold is in the envelope or a room.")
    return msg("So each of the three that you do not hold is in the envelope.")
