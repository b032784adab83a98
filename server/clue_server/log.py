"""The server's log, which never holds a card, a seed or a token."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

log = logging.getLogger("clue.server")

LOG_FORMAT = "%(asctime)s %(levelname)s %(message)s"
_MOST_FILE_BYTES = 1_000_000


def log_bug(doing: str, error: BaseException) -> None:
    """Logs a traceback without the exception's text, which might name a card or a token."""
    where = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s while %s\n%s", type(error).__name__, doing, where.rstrip())


class _LogFile(RotatingFileHandler):
    """A log file that stays small, and fails in silence."""

    def handleError(self, record: logging.LogRecord) -> None:
        """Does nothing. On a full disk, the default prints a traceback over a player's screen."""


@contextmanager
def logging_to(path: Path) -> Iterator[None]:
    """Also writes the log to this file, for as long as the context lasts."""
    file = _LogFile(path, maxBytes=_MOST_FILE_BYTES, backupCount=1, encoding="utf-8", delay=True)
    file.setFormatter(logging.Formatter(LOG_FORMAT))
    log.setLevel(logging.INFO)
    log.addHandler(file)
    try:
        yield
    finally:
        log.removeHandler(file)
        with suppress(OSError):
            file.close()
