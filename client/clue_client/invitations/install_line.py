"""Works out how a friend can install this program, from how it was installed here."""

import json
import re
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

_DISTRIBUTION = "clue-table"
_ORIGIN = re.compile(r'^\[remote "origin"\][^\[]*?^\s*url\s*=\s*(\S+)', re.MULTILINE)
_BY_SSH = re.compile(r"(?:ssh://)?git@([\w.-]+)[:/](\S+)")


@cache
def install_source() -> str | None:
    """Returns what to give `uv tool install`, or None if only we have this copy's source."""
    with suppress(metadata.PackageNotFoundError, OSError, ValueError):
        return source_from(metadata.distribution(_DISTRIBUTION).read_text("direct_url.json"))
    return None


def source_from(direct_url: str | None) -> str | None:
    """Reads the source from the installer's record (PEP 610). An index leaves no record."""
    if direct_url is None:
        return _DISTRIBUTION
    record = json.loads(direct_url)
    if "archive_info" in record:
        return _public(record["url"])
    url = record["url"]
    if url.startswith("file:"):
        config = Path(url2pathname(urlsplit(url).path), ".git", "config")
        origin = _ORIGIN.search(config.read_text("utf-8")) if config.is_file() else None
        url = origin[1] if origin else ""
    if by_ssh := _BY_SSH.fullmatch(url):
        url = f"https://{by_ssh[1]}/{by_ssh[2]}"
    return f"git+{public}" if (public := _public(url)) else None


def _public(url: str) -> str | None:
    """Returns an https URL without any password or token that it holds, and None for others."""
    parts = urlsplit(url)
    if parts.scheme != "https":
        return None
    return f"https://{parts.netloc.rpartition('@')[2]}{parts.path}"
