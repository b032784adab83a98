"""Puts each update of the table model into sentences, for line mode."""

from collections.abc import Iterator

from clue_client.actions import turn_alerts
from clue_client.actions.catalogue import your_move
from clue_client.actions.options import VALUES
from clue_client.connection.table import seat_of
from clue_client.invitations.invitation import message_to_paste, terminal_invites
from clue_client.practice.lesson import is_new
from clue_client.table.clock import MoveClock
from clue_client.table.host_news import HostUpdate
from clue_client.table.model import TableModel, Update
from clue_client.table.recap import recap
from clue_client.table.sheet.spoken import mark_in_words
from clue_client.table.slow import events_seen_before, has_become_slow, warning_for_host
from clue_client.text import people, story
from clue_client.text.names import seat_names
from clue_client.text.turns import TurnTeller
from clue_client.ui.lines.console import numbered
from clue_protocol.phrases import derived, joined, msg, plural
from clue_protocol.text import listed
from clue_protocol.view import View
from clue_protocol.wire.events import Abandoned, Ended, Event, Hand, Started, Turn
from clue_protocol.wire.messages import (
    Audit,
    CaughtUp,
    Error,
    Lobby,
    Message,
    Prompt,
    Renamed,
    TeamMark,
    Waiting,
)


class Narrator:
    """Tells each update: in full or, if the person has chosen brief, a turn in a line."""

    def __init__(self, model: TableModel, *, ascii_only: bool = False) -> None:
        self._model, self._turn = model, TurnTeller()
        self._tick = "" if ascii_only else "✓"
        self._held: list[str] = []  # the turn in play at a slow table, to follow the recap
        self._deadlines_told: set[tuple[int, int]] = set()  # by turn and seat

    def tell(self, update: Update) -> list[str]:
        """Returns the lines to print for an update."""
        message = update.message
        if isinstance(message, Started):
            self._held, self._deadlines_told = [], set()
        if self._is_old_news(message):
            self._hold(update)
            return []
        held: list[str] = []
        if isinstance(message, CaughtUp):
            held, self._held = self._held, []
        return [*self._narrate(update), *self._deadline(message), *held]

    def _is_old_news(self, message: Message) -> bool:
        """Returns whether a message is part of a slow game's past, which the recap sums up."""
        view = self._model.view
        if self._model.caught_up or not view.options.is_slow or view.you is None:
            return False
        if isinstance(message, Started):
            return bool(events_seen_before(view, seat_of(self._model.joined.table)))
        is_told_anyway = isinstance(message, Hand | Abandoned | Ended)
        return isinstance(message, Event | Waiting | Prompt) and not is_told_anyway

    def _hold(self, update: Update) -> None:
        """Keeps what the person needs in order to go on: her own turn so far, and what is asked."""
        model, message = self._model, update.message
        if isinstance(message, Turn):
            self._held.clear()
        is_hers = model.view.turn == model.view.you
        if (is_hers and model.phase == "playing") or not isinstance(message, Event):
            brief = model.notepad.settings.brief
            self._held += [*narrate(model, update, brief=brief), *self._deadline(message)]

    def _deadline(self, message: Message) -> list[str]:
        """Returns the time that is left. In a slow game, that is told once a turn."""
        model, view = self._model, self._model.view
        if model.coach or not (isinstance(message, Waiting) and model.clock.seconds_left):
            return []
        if model.notepad.settings.brief and message.seat != view.you:
            return []
        if view.options.is_slow:
            key = view.turns, message.seat
            if key in self._deadlines_told or _is_answered_for(view, message.seat):
                return []
            self._deadlines_told.add(key)
        return [_time_left(view, message.seat, model.clock)]

    def _narrate(self, update: Update) -> list[str]:
        model, message = self._model, update.message
        if model.coach:
            return [*narrate_practice(model, update)]
        if not model.notepad.settings.brief:
            return [*self._turn.take(model.view), *narrate(model, update, tick=self._tick)]
        lines = self._turn.take(model.view) if self._ends_a_line(message) else []
        if isinstance(message, Event) and not isinstance(message, Started | Hand | Ended):
            self._turn.add(message, model.view)
            return lines
        if isinstance(message, Prompt):  # on one line, for a screen reader to say at once
            return [joined([*lines, *narrate(model, update, brief=True)])]
        return [*lines, *narrate(model, update, brief=True, tick=self._tick)]

    def _ends_a_line(self, message: Message) -> bool:
        """Returns whether to print the brief line that has been gathered of this turn.

        It is held back while a suggestion is being answered, but not while a player thinks.
        """
        view = self._model.view
        if isinstance(message, Waiting) and message.seat != view.you:
            return self._turn.has_news and view.turn in (message.seat, view.you)
        return isinstance(message, Turn | Prompt | Started | Ended | CaughtUp)


def narrate(
    model: TableModel, update: Update, *, brief: bool = False, tick: str = ""
) -> Iterator[str]:
    """Yields the lines that tell one update. The verdict on a fair game ends with `tick`."""
    view, message = model.view, update.message
    if isinstance(message, Error) and message.intent == "share_mark":
        yield from filter(None, [update.refusal])
        return
    if isinstance(message, Audit) and message.verdict == "fair":
        # Last, so that a screen reader and a script both meet the words first.
        yield joined([story.proof(message), tick])
    else:
        yield from story.sentences(message, view)
    match message:
        case TeamMark(_, card, holder, mark):
            yield msg("Your team marked {mark}", mark=mark_in_words(view, card, holder, mark))
        case CaughtUp():
            yield from _on_arriving(model)
        case Renamed():
            yield people.describe_rename(message)
        case Lobby():
            yield from _lobby_news(model, update.lobby_before, message)
            yield from _advice_on_hours(model, update.lobby_before, message)
            yield from warning_for_host(model.joined, update.lobby_before, message)
        case Prompt():
            if (news := recap(model)) and news.learnt:  # the rest has just been told
                yield msg("New on your sheet: {news}", news=joined(news.learnt))
            yield your_move(model, brief=brief)
        case Waiting(seat) if seat not in (view.turn, view.you) and not brief:
            yield msg("Waiting for {name}.", name=seat_names(view)[seat])
        case Audit() if not view.ended:
            if view.lobby and view.lobby.phase == "lobby":
                yield msg("The table is in its lobby, where its owner can start a new game.")
        case Audit() if model.phase == "playing":
            pass  # it is the last game's, and the next is about to be told
        case Audit() if model.is_owner and model.phase == "ended":
            yield msg(
                "Type review to learn from this game, proof to see how it was checked, "
                "rematch to play again, or quit to leave."
            )
        case Audit():
            yield msg(
                "Type review to learn from this game, proof to see how it was checked, "
                "or quit to leave."
            )
    if _brings_a_slow_table(update, model) and turn_alerts.is_missing(model):
        yield msg("Type notify to be told on your phone when it is your move.")
    if model.caught_up:
        model.chat.mark_read()
    for alert in update.alerts:
        if commands := [choice.command for choice in alert.choices if choice.command]:
            advice = msg("Type {commands}.", commands=listed(commands, "or"))
            yield joined([_as_a_sentence(alert.title), advice])


def _on_arriving(model: TableModel) -> Iterator[str]:
    """Yields a summary of what the person missed, after the whole game so far has been told."""
    if model.seen_before is not None and (news := recap(model)) and news.lines:
        yield msg("{title}: {news}", title=news.title, news=joined(it.text for it in news.lines))
    if unread := model.chat.unread:
        yield plural(
            "{count} line of chat, above, came while you were away.",
            "{count} lines of chat, above, came while you were away.",
            unread,
        )


def _brings_a_slow_table(update: Update, model: TableModel) -> bool:
    """Returns whether the person has just come to a slow table, or hers has just become one."""
    message, before = update.message, update.lobby_before
    if isinstance(message, Lobby):
        return model.caught_up and has_become_slow(before, message)
    return isinstance(message, CaughtUp)


def _is_answered_for(view: View, seat: int) -> bool:
    """Returns whether the game waits for an answer that a stand-in is about to give."""
    members = view.lobby.seats[seat].members if view.lobby else ()
    return seat != view.turn and any(member.answered_for for member in members)


def _time_left(view: View, seat: int, clock: MoveClock) -> str:
    name, seconds = seat_names(view)[seat], clock.seconds_left
    if until := clock.until:
        if seat == view.you:
            return msg("You have {until}.", until=until)
        return msg("{name} {name:has|many=have} {until}.", name=name, until=until)
    if seat == view.you:
        return plural("You have {count} second.", "You have {count} seconds.", seconds)
    return plural(
        "{name} {name:has|many=have} {count} second.",
        "{name} {name:has|many=have} {count} seconds.",
        seconds,
        name=name,
    )


def _as_a_sentence(title: str) -> str:
    """Returns the title with a full stop, unless it is a question."""
    return derived(lambda t: t(title) if t(title).endswith("?") else f"{t(title)}.")


def narrate_practice(model: TableModel, update: Update) -> Iterator[str]:
    """Yields the events of a lesson or a puzzle, and all that its coach says."""
    if not isinstance(update.message, Started):
        yield from story.sentences(update.message, model.view)
    if isinstance(update.message, Prompt):
        yield your_move(model)
    for alert in update.alerts:
        yield from ("", alert.title, *(line for lines in alert.paragraphs for line in lines))
        yield from numbered(choice.label for choice in alert.choices)
        if alert.choices:
            yield msg("Type a number.")
        elif alert.when_dismissed:
            yield msg("Press Enter to go on.")
        else:
            model.alerts.dismiss(alert)


def _lobby_news(model: TableModel, before: Lobby | None, lobby: Lobby) -> Iterator[str]:
    # Against bots, the table was set before the person saw it.
    preset = not model.joined.invites and not model.view.started
    if before and (before.phase, lobby.phase) != ("ended", "lobby"):
        if not preset:
            yield from people.changes(before, lobby)
        return
    yield msg(
        "You are {name}. Type help for the commands, or rules for how to play.", name=model.name
    )
    if not model.notepad.settings.brief:
        yield msg("With a screen reader, type brief to hear each turn in one line.")
    if lobby.phase != "lobby" or not preset:
        yield from people.roll_call(lobby)
    if lobby.phase != "lobby" or preset:
        return
    if model.is_owner:
        yield from terminal_invites(model.joined)
        yield msg("Type bot to add a bot, pick CHARACTER to choose yours, and start when ready.")
    else:
        yield msg(
            "Type pick CHARACTER to choose yours. {owner} will start the game.",
            owner=lobby.owner_name,
        )
        if is_new(model.notepad.settings):
            yield msg("New to Clue? Type learn for a short lesson while you wait.")


def _advice_on_hours(model: TableModel, before: Lobby | None, lobby: Lobby) -> Iterator[str]:
    if model.is_owner and has_become_slow(before, lobby):
        yield msg(
            "To change the time for a move, type set move_hours and a number, such as {hours}.",
            hours=listed(VALUES["move_hours"], "or"),
        )


def narrate_for_host(model: TableModel, update: HostUpdate) -> Iterator[str]:
    """Yields news of the router or the tunnel, and what the host can type next."""
    yield update.news.text
    internet = model.joined.internet
    if update.alert and internet and update.news.route is internet.tunnel:
        yield msg("Type tunnel to try another provider.")
    elif update.alert:
        yield msg("Type tunnel to let friends in without the router.")
    if update.has_new_message:
        yield msg("Paste this to your friends:")
        yield from (joined(["  ", line], "") for line in message_to_paste(model.joined))
        if internet and not internet.tunnel.is_running:
            yield msg("If they cannot get in, or would rather use a browser, type tunnel.")
