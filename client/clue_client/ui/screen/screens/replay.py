"""The screen that steps through a finished game."""

from functools import partial

from clue_client.review.replay import Replay
from clue_client.table.sheet.cells import Cell
from clue_client.ui.screen.dialogs.help import help_dialog
from clue_client.ui.screen.dialogs.sheet import SheetDialog
from clue_client.ui.screen.panes.layout import GameLayout
from clue_client.ui.screen.panes.story import StoryPane, whole_story
from clue_client.ui.screen.widgets.banner import Banner
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.display import Display, Screen
from clue_client.ui.screen.widgets.keys import Act, Key
from clue_protocol.phrases import msg, msg_in
from clue_protocol.wire import events as e
from clue_protocol.wire.messages import Audit


class ReplayScreen(Screen):
    """Draws a `Replay`, and has the keys that move through it."""

    title = msg("Clue: replay")

    def __init__(
        self, display: Display, events: list[e.Event], audit: Audit, seat: int | None, leave: Act
    ) -> None:
        super().__init__(display)
        self.replay, self._leave = Replay(events, audit, seat, display.spawn), leave
        self._story_pane = StoryPane(self.replay.story)

    def layout(self) -> GameLayout:
        replay = self.replay
        if self._story_pane.story is not replay.story:  # each moment has its own
            self._story_pane = StoryPane(replay.story)
        banner = Banner("asking", replay.caption)
        return GameLayout(
            replay.view, replay.sheet, self._story_pane, banner, hands=replay.hands_face_up
        )

    def draw(self, canvas: Canvas) -> None:
        self.layout().draw(canvas, self._open_sheet)

    def keys(self) -> list[Key]:
        display, replay = self.display, self.replay
        return [
            Key("right space enter", msg_in("key", "step"), partial(replay.step, 1), "←→"),
            Key("left backspace", "", partial(replay.step, -1)),
            Key("down", msg_in("key", "turn"), partial(replay.turn, 1), "↑↓"),
            Key("up", "", partial(replay.turn, -1)),
            Key("tab", msg("whose eyes"), partial(replay.change_eyes, 1)),
            Key("s-tab", "", partial(replay.change_eyes, -1)),
            Key("n", msg_in("key", "sheet"), self._open_sheet),
            Key(
                "t",
                msg_in("key", "story"),
                lambda: display.open(whole_story(display, replay.story)),
            ),
            Key("end", msg_in("key", "last"), replay.last),
            Key("home", msg_in("key", "first"), replay.first),
            Key("?", "", lambda: display.open(help_dialog(display, replay.view))),
            *self.layout().story_pane.scroll.page_keys(),
            Key("q escape", msg_in("key", "leave"), self._leave),
        ]

    def _open_sheet(self, cell: Cell | None = None) -> None:
        self.display.open(SheetDialog(self.display, self.layout, None, cell))
