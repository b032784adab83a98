import pytest
from prompt_toolkit.layout.screen import Screen

from clue_client.detective import Sheet
from clue_client.table.sheet.live import LiveSheet
from clue_client.text.names import knowledge_of
from clue_client.ui.screen.panes.sheet import draw_sheet
from clue_client.ui.screen.widgets.canvas import Canvas, Frame
from tests.client.text.test_seat_names import table


@pytest.mark.parametrize(
    ("columns", "you", "headings"),
    [
        (42, None, ["Gm", "Gp", "Dad", "Wil"]),  # as on their tokens
        (42, 0, ["You", "Gp", "Dad", "Wil"]),
        (56, None, ["Gr…ma", "Gr…pa", "Dad", "Wilhe"]),
    ],
)
def test_a_heading_is_never_cut_to_another_players_name(columns, you, headings):
    view = table("Grandma", "Grandpa", "Dad", "Wilhelmina", "Eve", "Flo", you=you)
    sheet, screen = LiveSheet(print), Screen()
    sheet.deduced = Sheet.blank(knowledge_of(view))
    draw_sheet(Canvas(Frame(screen, ascii_only=False), 0, 0, columns, 22), view, sheet)
    assert "".join(screen.data_buffer[0][x].char for x in range(columns)).split()[1:5] == headings
