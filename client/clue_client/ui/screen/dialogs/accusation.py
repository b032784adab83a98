"""The dialog that shows an accusation to the whole table."""

from clue_client.text.story import crime
from clue_client.ui.screen.panes.cards import card_rows
from clue_client.ui.screen.table_ui import TableUI
from clue_client.ui.screen.widgets.banner import Banner
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.display import Dialog
from clue_client.ui.screen.widgets.keys import ANY_KEY, Key
from clue_client.ui.screen.widgets.spans import BLANK, plain
from clue_protocol.phrases import msg, msg_in


class AccusationDialog(Dialog):
    """Stages an accusation. It covers the whole screen, whose panes would give the outcome away."""

    def __init__(self, ui: TableUI) -> None:
        super().__init__(ui.display)
        self._effects = ui.model.effects

    def still_applies(self) -> bool:
        scene = self._effects.now().scene
        return scene is not None and scene.stops_the_table

    def draw(self, canvas: Canvas) -> None:
        if not (scene := self._effects.now().scene):
            return
        canvas.fill()
        page = Banner("alarm" if scene.finished else "telling", scene.outcome[1]).draw(canvas)
        lines = [
            plain(scene.title, "bad"),
            BLANK,
            *card_rows(
                canvas.translate, scene.cards, page.width - 2, 7 if page.height >= 16 else 1
            ),
            BLANK,
            *page.wrapped([plain(msg('"It was {crime}."', crime=crime(scene.cards)))], page.width),
            BLANK,
            *page.wrapped([(scene.outcome,)], page.width),
        ]
        middle = page.middle(page.width, len(lines))
        for y, line in enumerate(lines):
            middle.centre(y, line)

    def keys(self) -> list[Key]:
        return [Key("space", msg_in("key", "skip"), self._effects.skip, ANY_KEY)]
