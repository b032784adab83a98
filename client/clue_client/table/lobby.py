"""The lobby and the table's settings, as rows to read and change."""

from collections.abc import Iterator
from typing import Literal

from clue_client.storage.settings import Settings
from clue_client.table.model import TableModel
from clue_client.table.options import ABOUT_HELP, BOT_LEVELS, HELP, mid_game_rows
from clue_client.table.permissions import may_send
from clue_client.table.rows import ON_OFF, Row, choice_row
from clue_client.table.ways_to_play import Circumstances, game_rows
from clue_client.text.catalogues import languages
from clue_client.text.people import people
from clue_client.text.translator import native_name
from clue_protocol.cards import SUSPECTS, Suspect, full_name
from clue_protocol.options import Level
from clue_protocol.phrases import joined, msg, msg_in, plural
from clue_protocol.wire.intents import AddBot, Configure, Pick, Remove, Start, WantSeat
from clue_protocol.wire.messages import Lobby, Person

_TEAMS: dict[Literal[0, 1], str] = {0: "1", 1: "2"}


class LobbyForm:
    """What one person can set before the deal. It remembers the level of the next bot."""

    def __init__(self, model: TableModel) -> None:
        self._model = model
        self._bot_level: Level = "normal"

    @property
    def lobby(self) -> Lobby:
        assert self._model.view.lobby
        return self._model.view.lobby

    @property
    def flags(self) -> str:
        """Returns what is unusual about this table, if anything."""
        flags = {
            msg("RIGGED, for testing"): self.lobby.rigged,
            msg_in("table", "locked"): self.lobby.locked,
            msg("on a big screen"): self.lobby.screens,
        }
        return joined((flag for flag, holds in flags.items() if holds), ", ")

    def rows(self) -> list[Row]:
        model = self._model
        change = model.configure if may_send(model, Configure) else None
        return [
            *self._owner_rows(),
            *self._seat_rows(),
            *self._wish_rows(),
            help_row(model),
            *game_rows(self._setup, change),
        ]

    def describe(self, person: Person) -> str:
        """Returns the facts that go beside a person's name."""
        facts = {
            msg_in("person", "away"): person.away,
            plural("{count} win", "{count} wins", person.wins): person.wins > 0,
            msg_in("beside a name", "you"): person.name == self._model.name,
            msg("owner"): person.name == self.lobby.owner_name,
            msg("auto-answer"): person.answered_for,
        }
        held = [fact for fact, holds in facts.items() if holds]
        if person.bot:  # in the lobby it is called "A bot", so its level is enough
            level = BOT_LEVELS[person.bot]
            held.append(level if self.lobby.phase == "lobby" else msg("{level} bot", level=level))
        return joined(held, ", ")

    def start(self) -> None:
        self._model.send(Start(if_away="refuse"))  # if anyone is away, the model asks what to do

    def add_bot(self) -> None:
        self._model.send(AddBot(self._bot_level))

    def remove_last_bot(self) -> None:
        if bots := [name for name, person in people(self.lobby).items() if person.bot]:
            self._model.send(Remove(bots[-1]))

    def _setup(self) -> Circumstances:
        lobby = self.lobby
        has_bots = any(person.bot for person in people(lobby).values())
        return Circumstances(lobby.options, len(lobby.seats), has_bots)

    def _owner_rows(self) -> Iterator[Row]:
        if may_send(self._model, Start):
            yield Row(msg("Start the game"), self.start, name="start")
        if may_send(self._model, AddBot):
            row = choice_row(msg("Add a bot"), self._bot_level, BOT_LEVELS, self._pick_bot_level)
            yield row._replace(choose=self.add_bot, name="bot")

    def _seat_rows(self) -> Iterator[Row]:
        lobby, send = self.lobby, self._model.send
        if lobby.you is None or not may_send(self._model, Pick):
            return
        yours = lobby.seats[lobby.you].character
        taken = {chair.character for chair in lobby.seats} - {yours}
        free: dict[Suspect | None, str] = {s: full_name(s) for s in SUSPECTS if s not in taken}
        row = choice_row(msg("Character"), yours, free, lambda character: send(Pick(character)))
        row = row._replace(name="character")
        yield row if yours else row._replace(value=msg_in("character", "any"))
        if lobby.options.teams:
            row = choice_row(
                msg("Your team"), 1 if lobby.you else 0, _TEAMS, lambda team: send(Pick(team=team))
            )
            yield row._replace(about=msg("Pick a side."), name="team")

    def _wish_rows(self) -> Iterator[Row]:
        model = self._model
        if not model.is_player and not wants_to_play(model):  # a player has this in the menu
            yield Row(seat_label(model), lambda: model.send(WantSeat()), name="sit")

    def _pick_bot_level(self, level: Level) -> None:
        self._bot_level = level


def wants_to_play(model: TableModel) -> bool:
    """Returns whether this person has a seat in the next game, or waits for one."""
    lobby = model.view.lobby
    if lobby is None or model.name in lobby.would_watch:
        return False
    return model.is_player or model.name in lobby.would_play


def seat_label(model: TableModel) -> str:
    """Returns the label that changes this person from playing to watching, or back."""
    if model.phase != "lobby":
        return msg("Watch the next game") if wants_to_play(model) else msg("Play in the next game")
    return msg("Just watch") if wants_to_play(model) else msg("Sit down to play")


def help_row(model: TableModel) -> Row:
    notepad = model.notepad
    allowed = {level: HELP[level] for level in notepad.allowed_levels}
    about = ABOUT_HELP[notepad.level]
    row = choice_row(msg("Your help"), notepad.level, allowed, notepad.choose_level, about)
    return row._replace(name="help")


def _effects_row(model: TableModel) -> Row:
    settings = model.notepad.settings
    about = msg("Walking tokens, staged suggestions, and the opening of the envelope.")
    row = choice_row(
        msg("Effects"), settings.effects, ON_OFF, lambda on: settings.remember(effects=on), about
    )
    return row._replace(name="effects")


def language_row(settings: Settings) -> Row:
    """Returns the row that changes the language. Each is shown under its own name."""
    names = {code: native_name(code) for code in languages()}
    row = choice_row(
        msg("Language"),
        settings.current_language,
        names,
        lambda code: settings.remember(language=code),
        msg("Each person at the table reads their own."),
    )
    return row._replace(name="language")


def settings_rows(model: TableModel) -> list[Row]:
    """Returns what can change at any time: help, effects, language and, for the owner, the pace."""
    rows, lobby = [help_row(model), _effects_row(model)], model.view.lobby
    rows.append(language_row(model.notepad.settings))
    if lobby and may_send(model, Configure):
        rows += mid_game_rows(lobby.options, model.configure)
    return rows
