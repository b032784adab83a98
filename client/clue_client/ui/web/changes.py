"""Writes a page's updates in few bytes. static/changes.js reads them.

A region is sent as edits: the lines that the page lacks, and between them the ranges of those that
it has. Each region has a deflate stream of its own for as long as the socket lasts, so a line that
is like an earlier one of that region costs a few bytes.

An update is a run of chunks, each four bytes of length and then deflated JSON. The first holds all
but the HTML, and names the regions. One follows for each of those, with its edits.

Compressed lengths tell much about what was compressed. frames.py keeps them off the wire.
"""

import zlib
from collections.abc import Mapping

import msgspec

from clue_protocol.phrases import as_plain_text

Edit = str | list[int]  # a new line, or the start and the end of a range of old ones


def line_edits(old: list[str], new: list[str]) -> list[Edit]:
    """Returns the edits that make the new lines out of the old."""
    places = dict(zip(old, range(len(old)), strict=True))
    edits: list[Edit] = []
    kept: list[int] = []  # the last edit, if it is a range
    for line in new:
        if kept and kept[1] < len(old) and old[kept[1]] == line:
            kept[1] += 1
        elif (place := places.get(line)) is not None:
            edits.append(kept := [place, place + 1])
        else:
            edits.append(line)
            kept = []
    return edits


class _Stream:
    """One deflate stream of JSON values."""

    def __init__(self) -> None:
        self._deflater = zlib.compressobj(wbits=-zlib.MAX_WBITS, memLevel=6)

    def chunk(self, value: object) -> bytes:
        data = self._deflater.compress(msgspec.json.encode(value, enc_hook=as_plain_text))
        data += self._deflater.flush(zlib.Z_SYNC_FLUSH)
        return len(data).to_bytes(4) + data


class ChangeWriter:
    """Writes the updates of one socket. Each depends on all those before it."""

    def __init__(self) -> None:
        self._head = _Stream()
        self._regions: dict[str, tuple[_Stream, list[str]]] = {}  # with the lines that the page has

    def write(self, head: object, regions: Mapping[str, str]) -> bytes:
        chunks = [self._head.chunk([head, [*regions]])]
        for name, html in regions.items():
            stream, old = self._regions.get(name) or (_Stream(), [])
            self._regions[name] = stream, (lines := html.split("\n"))
            chunks.append(stream.chunk(line_edits(old, lines)))
        return b"".join(chunks)
