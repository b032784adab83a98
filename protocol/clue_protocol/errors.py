"""The tree of errors. The text of each is a sentence for the person who met it.

ClueError
├── Refusal       the referee said no, and nothing has changed
├── Unreadable    input that means nothing
│   └── Ambiguous input that could mean two things
└── Misbehaved    the other end broke the protocol
"""

from typing import Literal

ErrorCode = Literal[
    "malformed",
    "unknown_type",
    "too_long",
    "too_fast",
    "not_your_turn",
    "illegal",
    "stale",
    "paused",
    "not_now",
    "not_owner",
    "watching",
    "bad_options",
    "bad_name",
    "no_such_person",
    "character_taken",
    "name_taken",
    "no_such_table",
    "table_full",
    "table_started",
    "table_locked",
    "wrong_password",
    "not_allowed",
    "limit",
    "removed",
    "replaced",
    "seat_moved",
    "wrong_code",
    "owner_asked",
    "nobody_to_ask",
    "away",
    "too_old",
    "storage",
    "internal",
]


class ClueError(Exception):
    """Anything that goes wrong for a reason that a player can be told."""

    def __str__(self) -> str:
        """Returns the message itself and not a copy, so that a phrase can still be translated."""
        text = self.args[0] if len(self.args) == 1 else None
        return text if isinstance(text, str) else super().__str__()


class Refusal(ClueError):
    """The referee said no. `code` is for programs, and the text for people."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Unreadable(ClueError):
    """Typed or stored input that means nothing."""


class Ambiguous(Unreadable):
    """Input that could mean more than one thing."""


class Misbehaved(ClueError):
    """The other end broke the protocol."""
