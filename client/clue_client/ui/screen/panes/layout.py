"""Lays out a whole game on one screen: which panes there are at this size, and where."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from clue_client.table.effects import Picture
from clue_client.table.recap import Recap
from clue_client.table.sheet.cells import Cell
from clue_client.table.sheet.live import LiveSheet
from clue_client.table.situation import fairness_flag
from clue_client.table.walk import Walk
from clue_client.ui.screen.panes import board_geometry, sheet, side
from clue_client.ui.screen.panes.board import draw_board
from clue_client.ui.screen.panes.chat import ChatPane
from clue_client.ui.screen.panes.sheet import draw_sheet
from clue_client.ui.screen.panes.story import StoryPane, draw_recap, recap_rows, split_recap
from clue_client.ui.screen.widgets.banner import Banner
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_protocol.cards import Card
from clue_protocol.view import View

_SIDE, _WIDEST_SIDE, _WIDEST = 22, 30, 140
_UPPER = board_geometry.HEIGHT + 1  # rows for the board and its legend
_LOWER = 6  # at the least, for the story and the chat
_GAP = 2


class Plan(NamedTuple):
    """The part of the screen that each pane gets. A pane with none is not drawn."""

    side: Canvas
    banner: Canvas | None = None  # without a place of their own, these two share the side
    story: Canvas | None = None
    board: Canvas | None = None
    sheet: Canvas | None = None
    chat: Canvas | None = None


def plan(canvas: Canvas, has_board: bool) -> Plan:
    """Shares the screen out among the panes.

    The smallest has only the side. A larger one adds the board, or the sheet in a game with no
    board. A wide one has both, and a tall one has the story and perhaps the chat below them.
    """
    page, main = canvas.middle(_WIDEST), board_geometry.WIDTH if has_board else sheet.WIDTH
    if page.width < main + 1 + _SIDE or page.height < board_geometry.FOLDED_HEIGHT:
        return Plan(page)  # the list of rooms is enough to play by
    wide = page.width >= board_geometry.WIDTH + _SIDE + sheet.WIDTH + 2 * _GAP
    # A narrow banner may take two rows.
    upper = page.above(max(board_geometry.FOLDED_HEIGHT, page.height - (1 if wide else 2)))
    banner = canvas if page.height - upper.height == (1 if wide else 2) else None
    lower = upper.below(_UPPER) if upper.height >= _UPPER + _LOWER else None
    upper = upper.above(_UPPER) if lower else upper
    if not wide:
        left, beside = upper.part(0, 0, main), upper.part(main + 1, 0)
        board, grid = (left, None) if has_board else (None, left)
        return Plan(beside, banner, lower, board, grid)
    columns = min(_WIDEST_SIDE, page.width - board_geometry.WIDTH - sheet.WIDTH - 2 * _GAP)
    third = board_geometry.WIDTH + columns + 2 * _GAP
    left, beside = (
        upper.part(0, 0, board_geometry.WIDTH),
        upper.part(board_geometry.WIDTH + _GAP, 0, columns),
    )
    chat = lower.part(third, 0) if lower else None
    if not has_board:
        story = page.part(0, 0, board_geometry.WIDTH, page.height - 1)
        return Plan(beside, banner, story, None, upper.part(third, 0), chat)
    story_below = lower.part(0, 0, third - _GAP) if lower else None
    return Plan(beside, banner, story_below, left, upper.part(third, 0), chat)


def dialog_area(canvas: Canvas, has_board: bool, width: int) -> Canvas:
    """Returns where a dialog goes: over the board if it fits, and clear of the sheet if it can."""
    places = plan(canvas, has_board)
    if places.board and width <= places.board.width:
        return places.board
    if places.sheet and places.sheet.left > places.side.left:
        left = canvas.middle(_WIDEST).left
        return canvas.part(left, 0, places.sheet.left - left - 1, places.side.height)
    return places.side if places.sheet and width <= places.side.width else canvas


def scene_area(canvas: Canvas, has_board: bool) -> Canvas:
    """Returns where a scene goes: over the board or beside the sheet, and never on the banner."""
    places = plan(canvas, has_board)
    beside_the_sheet = places.story if places.story and places.story.top == 0 else places.side
    area = places.board or beside_the_sheet
    return area if places.banner or places.board else area.above(area.height - 2)


@dataclass
class GameLayout:
    """All that is drawn of a game, live or in a replay."""

    view: View
    sheet: LiveSheet
    story_pane: StoryPane
    banner: Banner
    chat_pane: ChatPane | None = None
    walk: Walk | None = None
    hands: Sequence[Sequence[Card]] = ()  # every seat's, in a replay that shows them all
    warned: bool = False
    picture: Picture = field(default_factory=Picture)
    lit: Mapping[Cell, str] = field(default_factory=dict)  # the style of each cell that stands out
    recap: Recap | None = None
    is_puzzle: bool = False  # if so, a small screen gives the whole side to the story

    def draw(self, canvas: Canvas, open_sheet: Callable[[Cell], object]) -> None:
        places = plan(canvas, bool(self.view.tokens))
        if places.board:
            draw_board(places.board, self.view, self.walk, self.picture)
        if places.sheet:
            draw_sheet(places.sheet, self.view, self.sheet, click=open_sheet, lit=self.lit)
        recap = self.recap
        if places.story and recap and any(line.number for line in recap.lines):
            asked, recap = split_recap(recap)
            draw_recap(places.story, asked)
        elif places.story:
            self.story_pane.draw(places.story)
        if places.chat and self.chat_pane:
            self.chat_pane.draw(places.chat)
            self.chat_pane.chat.mark_read()
        beside = places.side if places.banner else self.banner.draw(places.side)
        self._draw_side(beside, places, recap)
        if places.banner:
            self.banner.draw(places.banner)

    def _draw_side(self, canvas: Canvas, places: Plan, recap: Recap | None) -> None:
        view, roomy = self.view, places.story is not None
        gap = 1 if roomy else 0
        if self.is_puzzle and places.sheet and not roomy:
            self.story_pane.draw(canvas)
            return
        if not (recap and self._recap_hides_players(recap, canvas, roomy)):
            canvas = side.draw_players(canvas, view, self.warned).below(gap)
        if self.hands:
            # On a small screen the story needs the room, and the sheet shows every hand.
            canvas = side.draw_hands(canvas, view, self.hands) if roomy else canvas
        elif view.hand:
            canvas = side.draw_hand(canvas, view, roomy).below(gap)
        if view.face_up and (roomy or not self.walk):
            canvas = side.draw_face_up(canvas, view).below(gap)
        if self.walk and self.walk.destinations:
            most = canvas.height - 2 if roomy else max(3, canvas.height - 6)
            canvas = side.draw_destinations(canvas, self.walk, self.sheet, most)
        if recap:
            canvas = draw_recap(canvas, recap)
        if self.chat_pane and self.chat_pane.chat.unread and canvas.height >= (3 if roomy else 7):
            self.chat_pane.draw(canvas.below(canvas.height - 3))
            canvas = canvas.above(canvas.height - 3)
        if not roomy and canvas.height > 1 and not recap:
            self.story_pane.draw(canvas)

    def _recap_hides_players(self, recap: Recap, canvas: Canvas, roomy: bool) -> bool:
        """Returns whether the recap is so long that the list of players must give way to it."""
        view, gap = self.view, 1 if roomy else 0
        if fairness_flag(view, self.warned):
            return False
        above = len(view.characters) + 1 + side.height_of_cards(canvas, view, roomy)
        return above + gap + 1 + len(recap_rows(canvas, recap)) > canvas.height
