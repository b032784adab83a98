"""How others can join, as a page shows it."""

from functools import lru_cache
from typing import NamedTuple

from clue_client.invitations.browser_link import page_link, qr_modules
from clue_client.ui.web.table_state import TableState
from clue_protocol.invite import read_invite


class QrCode(NamedTuple):
    """A link, and its dark modules as an SVG path."""

    link: str
    path: str
    size: int


def table_code(state: TableState) -> str:
    return read_invite(state.model.joined.table.invite).code


def table_link(state: TableState) -> str:
    return page_link(state.origin.urls[0], table_code(state))


def terminal_invite(state: TableState) -> str | None:
    """Returns the invite for terminals to an owner on a server's page, who has no other source."""
    model = state.model
    return model.joined.table.invite if model.is_owner and state.origin.stays_on else None


def invitation(state: TableState) -> QrCode:
    return qr_code(table_link(state))


@lru_cache(maxsize=64)
def qr_code(link: str) -> QrCode:
    modules = qr_modules(link, border=4)
    dark = ((x, y) for y, row in enumerate(modules) for x, module in enumerate(row) if module)
    return QrCode(link, "".join(f"M{x} {y}h1v1h-1z" for x, y in dark), len(modules))
