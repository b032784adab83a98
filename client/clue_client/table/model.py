"""One seat's messages, folded into all that a person is shown or offered.

A front end reads `updates()`, draws the model, and sends intents through it. What needs no state
of its own is a function of the model, in a module beside this one: `situation`, `question`,
`pickers`, `lobby`, `audience` and `recap`.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Literal

from clue_client.connection.table import seat_of
from clue_client.detective import Holder
from clue_client.table.alerts import Alert, AlertChoice, Alerts
from clue_client.table.chat import ChatHistory
from clue_client.table.clock import MoveClock, ReadersZone
from clue_client.table.coach import Coach, Controls
from clue_client.table.detour import Detour
from clue_client.table.effects import Effects
from clue_client.table.joined import JoinedTable
from clue_client.table.jump import Jump
from clue_client.table.options import CLASH_TITLE, option_clash
from clue_client.table.request_alerts import RequestAlerts
from clue_client.table.sheet.live import LiveSheet, Spawn
from clue_client.table.sheet.new_marks import NewMarks
from clue_client.table.slow import events_seen_before, see_you_later, warning_for_host
from clue_client.table.story import Story
from clue_client.table.walk import Walk, rooms_worth_visiting
from clue_client.text.people import changes, describe_rename, others_are_here, people, with_new_name
from clue_client.text.story import describe_options, proof
from clue_protocol.cards import Card
from clue_protocol.options import OptionChanges
from clue_protocol.phrases import msg
from clue_protocol.seat_code import SEAT_CODE_MINUTES
from clue_protocol.wire import messages as m
from clue_protocol.wire.events import Ended, Event, Started, Suggested
from clue_protocol.wire.intents import (
    Allow,
    Configure,
    Deny,
    GameMove,
    Hurry,
    Intent,
    OfferSeat,
    Pause,
    Rematch,
    Remove,
    Resign,
    Resume,
    ShareMark,
    Start,
)

Stage = Literal["waiting", "lobby", "game", "game_over"]

# A second of these would be refused, because the first has been carried out.
_SENT_ONCE = (Start, Rematch, Remove, Allow, Deny)


@dataclass
class Update:
    """What a front end must do at once about one message. Lasting state is in the model."""

    message: m.Message
    lobby_before: m.Lobby | None
    new_stage: bool = False  # also when one game follows straight after another
    asks: bool = False  # a prompt has come that the person can answer
    bell: bool = False
    alerts: Sequence[Alert] = ()  # those that are new, or have grown
    refusal: str | None = None  # why the referee refused what the person sent


class TableModel:
    """All that one person is shown or offered at one table, with no terminal in it."""

    def __init__(
        self,
        joined: JoinedTable,
        spawn: Spawn = asyncio.create_task,
        *,
        gives_tips: bool = True,
        controls: Controls = "keys",
        zone: ReadersZone = lambda: None,
    ) -> None:
        """Makes the model, before any message has been read.

        `spawn` starts slow work, such as counting deals. Draw again when its task is done.
        A front end that shows no alerts must ask for no tips, since a first game waits for one.
        """
        self.joined, self._table = joined, joined.table
        self.view, self.notepad = joined.table.view, joined.notepad
        self.controls = controls
        self.stage: Stage = "waiting"
        self.story, self.chat = Story(), ChatHistory(seat_of(joined.table))
        self.alerts = Alerts(self.view, self.notepad.settings)
        self.effects, self.new_marks = Effects(self.view), NewMarks(self.view, spawn)
        self.jump = Jump(self.view, self.send)
        self.is_skipping = False  # to the end of the game
        self.waits_for_a_tip = False  # the game is paused until the person has read it
        self._gives_tips = gives_tips
        self.ended: Ended | None = None  # in the stage "game_over"
        # Called when the person changes the stage. Any other change comes as an `Update`.
        self.on_new_stage: Callable[[], object] = lambda: None
        # Whether the last game's ending stays on show once the table is in its next lobby.
        self._looks_back = False
        self.outage: str | None = None  # what to say while the connection is down
        self.warned = False  # about this game's fairness
        self.has_new_rules = False  # the owner has changed them since the last key or tap
        self.caught_up = False  # with all that happened before the person came
        # At a slow table, how many of the game's events the person had seen before this visit.
        # It is None once play has moved on.
        self.seen_before: int | None = None
        self._lobby: m.Lobby | None = None
        self._last_prompts: deque[m.Prompt | None] = deque([None, None], maxlen=2)
        self._answered: int | None = None  # the latest prompt that this person sent a move for
        self._on_its_way: Intent | None = None  # until a lobby or a refusal answers it
        self._stage_event: Event | None = None  # the one that began this stage
        self._rejoining = False
        self.clock = MoveClock(self.view, zone)
        self._request_alerts = RequestAlerts(self.view, self.alerts, self.send)
        self._is_idle = False  # a stand-in plays until the person shows that they are there
        self._waited_for: int | None = None
        self._waited_for_before: int | None = None
        self._audit_lines: list[str] = []
        self._sheet = LiveSheet(spawn)
        self._walk: Walk | None = None
        self._seat_offer: OfferSeat | None = None
        self._seat_offer_ends = 0.0
        self._changes_sent = OptionChanges()  # the latest, kept in case they are refused
        self.notepad.on_mark = self._share_mark
        self.coach, self.detour = joined.coach, Detour(spawn)
        if self.coach:
            self.coach.begin(controls)

    # What is shown

    @property
    def name(self) -> str:
        return self._table.name

    @property
    def phase(self) -> m.Phase | None:
        return self.view.lobby.phase if self.view.lobby else None

    @property
    def is_player(self) -> bool:
        return self.view.lobby is not None and self.view.lobby.you is not None

    @property
    def has_stand_in(self) -> bool:
        person = people(self.view.lobby).get(self.name) if self.view.lobby else None
        return person is not None and person.stand_in

    @property
    def is_owner(self) -> bool:
        return self.view.lobby is not None and self.view.lobby.owner_name == self.name

    @property
    def has_team_chat(self) -> bool:
        return bool(self.is_player and self.view.lobby and self.view.lobby.options.teams)

    @property
    def sheet(self) -> LiveSheet:
        """Returns the sheet, brought up to date. A game must have started."""
        self._sheet.follow(self.view, self.notepad.level, self.notepad.marks)
        return self._sheet

    @property
    def prompt(self) -> m.Prompt | None:
        """Returns the prompt to answer now: none in a pause, or once an answer is on its way."""
        prompt, lobby = self.view.prompt, self.view.lobby
        if prompt is None or (lobby and lobby.paused) or self._table.answers.is_answered(prompt):
            return None
        return prompt

    @property
    def follows_team_mate(self) -> bool:
        """Returns whether the open prompt follows from a move that a team-mate made."""
        before, latest = self._last_prompts
        if not (self.prompt and before and latest and latest.id == before.id + 1):
            return False
        return self.has_team_chat and before.id != self._answered

    @property
    def may(self) -> m.May:
        return self.prompt.may if self.prompt else m.May()

    @property
    def walk(self) -> Walk | None:
        """Returns, after a roll, where the person can go and where they are aiming."""
        if not (self.may.stay and self.view.place):
            return None
        if not self._walk or self._walk.prompt is not self.prompt:
            goals = rooms_worth_visiting(self.view, self.sheet)
            proposes = self.sheet.concludes or self.coach is not None
            self._walk = Walk(self.view, goals, self.send, proposes=proposes)
        return self._walk

    @property
    def closing_lines(self) -> list[str]:
        """Returns what to print after leaving: each game's verdict, code and record."""
        view = self.view
        if self.coach:
            return [*self.coach.closing_lines]
        if goodbye := see_you_later(self.joined):
            return [*self._audit_lines, goodbye]
        if view.started and not view.audit and view.you is not None:
            return [*self._audit_lines, msg("The unfinished game is saved.")]
        return [*self._audit_lines]

    # What is sent

    def send(self, intent: Intent) -> None:
        """Sends an intent without waiting. A refusal comes as an update.

        A button stays until the referee answers, so a second press before then is dropped.
        """
        if isinstance(intent, _SENT_ONCE):
            if intent == self._on_its_way:
                return
            self._on_its_way = intent
        if isinstance(intent, GameMove) and self.view.prompt:
            self._answered, self.seen_before = self.view.prompt.id, None
        if isinstance(intent, OfferSeat):
            self._seat_offer, self._seat_offer_ends = intent, monotonic() + SEAT_CODE_MINUTES * 60
        self._table.post(intent)

    def note_activity(self) -> None:
        """Notes that the person is there. Call it for every key, click or tap."""
        self.has_new_rules = False
        if self._is_idle:
            self._is_idle = False
            self.send(Resign(False))

    def configure(self, changes: OptionChanges) -> None:
        self._changes_sent = changes
        self.send(Configure(changes))

    def skip_to_the_end(self) -> None:
        """Lets the bots play on without pausing, while a stand-in shows your cards."""
        self.is_skipping = True
        if self.view.you is not None:
            self.send(Resign())
        self.send(Hurry())

    def look_back(self, at_the_last_game: bool) -> None:
        """Goes from the lobby to the last game's ending, or back to the lobby."""
        self._looks_back = at_the_last_game
        if self._advance_stage():
            self.on_new_stage()

    def _share_mark(self, card: Card, holder: Holder, mark: str) -> None:
        """Sends a mark to the person's team, and to a device that may be about to take the seat."""
        started = self.view.started
        # It is sent even if the team-mates are bots, since a watcher can be handed a bot's place.
        if started and self.has_team_chat and self.phase == "playing":
            self.send(ShareMark(started.attempt, card, holder, mark))
        if started and self.is_player and self._seat_offer and monotonic() < self._seat_offer_ends:
            # The referee keeps the marks with the seat code, for the device that will use it.
            marks = seat_of(self._table).marks(started.attempt)
            self._table.post(OfferSeat(self._seat_offer.code, marks))

    # What is received

    async def updates(self) -> AsyncIterator[Update]:
        """Yields an update for each message. Raises `ClueError` if the person is sent away."""
        try:
            async for update in self._updates():
                if update.new_stage or update.alerts:
                    await self.detour.end()
                yield update
        finally:
            await self.detour.end()

    async def _updates(self) -> AsyncIterator[Update]:
        async for message in self._table:
            update = Update(message, self._lobby)
            is_news = self.caught_up or isinstance(message, m.CaughtUp)
            self._find_question(update)
            self._apply(update)
            self._stage_effects(update)
            update.new_stage = self._advance_stage()
            update.alerts = self._alerts_for(update, is_news)
            update.bell |= any(alert.urgent for alert in update.alerts)
            yield update

    def _find_question(self, update: Update) -> None:
        """Sets `asks` and `bell` if the message brings a prompt that the person can answer.

        A prompt that was already waiting when they came rings no bell.
        """
        if self.prompt is None or self.is_skipping:
            return
        if isinstance(update.message, m.Prompt) and self.caught_up:
            update.asks = True
            update.bell = self._waited_for_before != self.view.you  # not for each step of a turn
        elif isinstance(update.message, m.CaughtUp) and not self.caught_up:
            update.asks = True

    def _apply(self, update: Update) -> None:
        message = update.message
        if not (self.coach and isinstance(message, Started)):
            self.story.apply(message, self.view)
        self.clock.apply(message)
        self.jump.apply(message)
        if isinstance(message, m.Lobby | m.Error):
            self._on_its_way = None
        if isinstance(message, m.Waiting) and self._waited_for is None:
            self.notepad.record_level()  # once a game, and again whenever it is changed
        match message:
            case m.CaughtUp():
                if not self.caught_up:
                    self.seen_before = events_seen_before(self.view, seat_of(self._table))
                self.caught_up, self._rejoining = True, False
                if self.coach:
                    self.new_marks.forget()
            case Started():
                self.warned, self.seen_before = False, None
                # Chat opens on the team even beside a bot, whose place a watcher may be handed.
                self.chat.to_team |= self.has_team_chat and self.phase != "lobby"
                self._waited_for = self._waited_for_before = None
            case Suggested():
                self.seen_before = None
            case Ended():
                self._looks_back, self.is_skipping = True, False
                if self.view.you is not None and not self.notepad.settings.knows_the_game:
                    self.notepad.settings.remember(knows_the_game=True)
            case m.Waiting(seat):
                self._waited_for_before, self._waited_for = self._waited_for, seat
            case m.Prompt() if message != self._last_prompts[-1]:
                self._last_prompts.append(message)
            case m.Notice():
                self.warned = True
            case m.Chat():
                self.chat.add(message, is_own=message.name == self.name)
            case m.Link(connected, text):
                self.outage = None if connected else text
                self._rejoining |= not connected
                self.is_skipping = False  # a restarted server has forgotten it
                self.story.add_news(text)
            case m.Error(intent="accuse") if self.view.ended:
                pass  # a team-mate was quicker, and the end says so
            case m.Error(text=text, intent="say"):
                update.refusal, self.chat.on_its_way = text, None
            case m.Error(text=text):
                update.refusal = text
            case m.Renamed() if self._lobby:
                self._lobby = with_new_name(self._lobby, message)
                self.chat.add_news(describe_rename(message))
            case m.Lobby():
                self._is_idle = self.name in people(message) and people(message)[self.name].idle
                was_over = update.lobby_before and update.lobby_before.phase == "ended"
                starts_over = message.phase == "lobby" and self.is_owner  # she called the rematch
                if message.phase == "dealing" or (was_over and starts_over):
                    self._looks_back = False
                self._report_changes(message)
            case m.Audit(code=code, record=record):
                self._audit_lines.append(proof(message))
                if code:
                    self._audit_lines.append(msg("Game code: {code}", code=code))
                if record:
                    self._audit_lines.append(msg("Record: {file}", file=record))

    def _stage_effects(self, update: Update) -> None:
        if isinstance(event := update.message, Event):
            is_hurried = self.is_skipping or self.jump.is_under_way
            is_live = self.caught_up and not (self._rejoining or is_hurried)
            self.effects.apply(event, play=is_live and self.notepad.settings.effects)
            self.new_marks.apply(event)
        elif update.asks:
            self.effects.give_way_to_a_prompt()

    def _report_changes(self, lobby: m.Lobby) -> None:
        before, self._lobby = self._lobby, lobby
        if lobby.phase != "lobby":
            self.has_new_rules = False
        elif before and describe_options(before.options) != describe_options(lobby.options):
            self.has_new_rules = not self.is_owner
        if self.waits_for_a_tip and before and before.paused != lobby.paused:
            # The model paused the game itself, for the tip, so that is not told as news.
            self.waits_for_a_tip = lobby.paused
            return
        for change in changes(before, lobby) if before else ():
            if lobby.phase == "playing":
                self.story.add_news(change)
            elif self.joined.invites:  # the setting up of a game against bots is not shown
                self.chat.add_news(change)

    def _advance_stage(self) -> bool:
        """Moves to the stage that is due, and returns whether it is new."""
        # A lobby comes just before the events that go with it, so a stage waits for both.
        view, lobby = self.view, self._lobby
        stage: Stage
        event: Event | None = None
        if lobby is None or (lobby.phase == "dealing" and not self.joined.invites):
            stage = "waiting"
        elif view.ended and lobby.phase == "lobby" and self._looks_back:
            stage, event = "game_over", view.ended
        elif lobby.phase in ("lobby", "dealing"):
            stage = "lobby"
        elif view.ended and lobby.phase == "ended":
            stage, event = "game_over", view.ended
        elif view.started and not view.ended:
            stage, event = "game", view.started
        else:
            return False
        if stage == self.stage and event is self._stage_event:
            return False
        self.stage, self._stage_event = stage, event
        self.ended = event if isinstance(event, Ended) else None
        return True

    def _alerts_for(self, update: Update, is_news: bool) -> list[Alert]:
        message = update.message
        if self.coach:
            return self._coachs_alerts(self.coach, message)
        if offer := self._offer_to_settle_clash(message) or self._offer_to_start_anyway(message):
            update.refusal = None  # the offer gives the reason
            return [offer]
        if isinstance(message, m.Lobby) and (
            warning := warning_for_host(self.joined, update.lobby_before, message)
        ):
            return [self.alerts.raise_advice(msg("A slow game on this computer"), warning)]
        # Of all that happened before the person came, only these still deserve an alert.
        if not (is_news or isinstance(message, m.Audit | m.Notice | m.Notified)):
            return []
        if isinstance(message, Ended):
            self.alerts.keep_only_warnings()
        raised = [self.alerts.raise_warning(message)]
        if self.view.you is not None and not self.is_skipping:
            raised.append(self.alerts.raise_news(message))
            raised += [self._raise_tip(name) for name in self._tips_due(update)]
        if isinstance(message, m.Lobby | m.CaughtUp | m.Waiting | Ended) and not self._rejoining:
            questions = self._request_alerts.update(self.name)
            raised += questions
            update.bell |= bool(questions)
        return [alert for alert in raised if alert]

    def _coachs_alerts(self, coach: Coach, message: m.Message) -> list[Alert]:
        """Keeps only the coach's latest alert, and none once there is something else to do."""
        alerts = [*filter(None, [coach.alert_for(message)])]
        for alert in alerts:
            alert.turn = self.view.turns
        if alerts or isinstance(message, m.Waiting):
            self.alerts.pending = [*alerts]
        return alerts

    def _raise_tip(self, name: str) -> Alert | None:
        """Raises a tip. For the tip "goal" it pauses the game, unless others would have to wait."""
        alert, lobby = self.alerts.raise_tip(name) if self._gives_tips else None, self.view.lobby
        can_pause = self.is_owner and lobby and not lobby.paused
        if alert and name == "goal" and can_pause and not others_are_here(lobby, self.name):
            self.waits_for_a_tip, alert.when_dismissed = True, self._go_on_after_the_tip
            self.send(Pause())
        return alert

    def _go_on_after_the_tip(self) -> None:
        if self.waits_for_a_tip:
            self.send(Resume())

    def _offer_to_settle_clash(self, message: m.Message) -> Alert | None:
        match message, self._lobby:
            case m.Error("bad_options", intent="configure"), m.Lobby(options=options):
                clash = option_clash(options, self._changes_sent)
                self._changes_sent = OptionChanges()
                if clash:
                    yes = AlertChoice(msg("Yes"), partial(self.configure, clash.changes))
                    no = AlertChoice(msg("No, leave things as they are"))
                    return self.alerts.raise_question(CLASH_TITLE, clash.question, yes, no)
        return None

    def _offer_to_start_anyway(self, message: m.Message) -> Alert | None:
        is_due = isinstance(message, m.Error) and message.code == "away"
        return self._request_alerts.ask_about_absences() if is_due else None

    def _tips_due(self, update: Update) -> list[str]:
        view, tips = self.view, []
        arrived = isinstance(update.message, m.CaughtUp) and self.phase == "playing"
        if arrived or isinstance(update.message, Started):
            tips.append("goal")
        if update.asks and self.may.suggest:
            asked_before = any(asked.seat == view.you for asked in view.suggestions)
            tips.append("own_cards" if asked_before else "suggesting")
        return tips
