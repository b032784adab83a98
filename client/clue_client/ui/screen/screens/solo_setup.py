"""Setting up a game against bots."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict

from clue_client.launch.launcher import Launcher, WayToTable
from clue_client.launch.solo_questions import ANY
from clue_client.table.options import ABOUT_HELP, BOT_LEVELS, CLASH_TITLE, HELP, option_clash
from clue_client.table.rows import Row, choice_row
from clue_client.table.ways_to_play import Circumstances, game_rows
from clue_client.ui.screen.widgets.dialogs import Confirm, Menu, if_yes
from clue_client.ui.screen.widgets.display import Display
from clue_client.ui.screen.widgets.spans import plain
from clue_protocol.cards import SUSPECTS, full_name
from clue_protocol.options import SOLO_BOT_SECONDS, Level, OptionChanges, Options
from clue_protocol.phrases import msg, msg_in
from clue_protocol.wire.fields import MOST_SEATS


class SoloSetup(Menu):
    """The form that sets up a game against bots."""

    choosing, columns = msg_in("key", "deal"), 52

    def __init__(
        self, display: Display, launcher: Launcher, take: Callable[[WayToTable], None]
    ) -> None:
        super().__init__(display, msg("Play against bots"), self._rows)
        self._launcher, self._take = launcher, take
        self._options, self._players = Options(bot_seconds=SOLO_BOT_SECONDS), 4
        self._level: Level = "normal"

    def _rows(self) -> list[Row]:
        settings, counts = self._launcher.settings, range(2, MOST_SEATS + 1)
        return [
            Row(
                msg("Deal the cards"),
                self._deal,
                about=msg("Press Enter to begin, or change what you like."),
            ),
            choice_row(
                msg("Players"),
                self._players,
                {count: str(count) for count in counts},
                partial(setattr, self, "_players"),
                msg("You and the bots."),
            ),
            choice_row(
                msg("Bots"),
                self._level,
                BOT_LEVELS,
                partial(setattr, self, "_level"),
                msg("How well they play."),
            ),
            choice_row(
                msg("Character"),
                settings.character or ANY,
                {
                    ANY: msg_in("character", "any"),
                    **{suspect: full_name(suspect) for suspect in SUSPECTS},
                },
                lambda character: settings.remember(character=character),
                msg("Who you play."),
            ),
            choice_row(
                msg("Your help"),
                settings.help_level,
                HELP,
                lambda level: settings.remember(help_level=level),
                ABOUT_HELP[settings.help_level],
            ),
            *game_rows(self._setup, self._change),
        ]

    def _setup(self) -> Circumstances:
        return Circumstances(self._options, self._players, has_bots=True, is_solo=True)

    def _change(self, changes: OptionChanges) -> None:
        clash = option_clash(self._options, changes)
        if clash is None:
            self._options = changes.applied_to(self._options)
            return
        question, answered = [plain(clash.question)], if_yes(partial(self._change, clash.changes))
        self.display.open(Confirm(self.display, CLASH_TITLE, question, answered, True))

    def _deal(self) -> None:
        settings = self._launcher.settings
        settings.remember(character=settings.character or ANY)  # this form has asked already
        options = OptionChanges(**asdict(self._options))
        self._take(
            partial(Launcher.play, players=self._players, level=self._level, options=options)
        )
