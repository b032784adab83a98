"""How the launcher asks a person a question, through any front end."""

from collections.abc import Mapping
from typing import Protocol


class Asker(Protocol):
    """How a front end asks the person a question. Asking may raise `Cancelled`."""

    async def ask(self, question: str, default: str = "", *, secret: bool = False) -> str: ...

    async def confirm(self, question: str, default: bool) -> bool: ...

    async def choose(self, question: str, choices: Mapping[str, str]) -> str:
        """Lists the labels of the choices, and returns the key of one. The first is the default."""

    def tell(self, text: str) -> None:
        """Shows what the person is waiting for, until they are asked more or reach the table."""


class Cancelled(Exception):
    """The person backed out of a question."""
