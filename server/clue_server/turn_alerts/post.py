"""Makes one request to an alert service. aiohttp is slow to import, so this is imported late."""

import ssl
from typing import NamedTuple

import aiohttp
import truststore

from clue_server.turn_alerts.services import Destination


class Response(NamedTuple):
    status: int | None  # None if the service gave no answer
    retry_after: float = 0  # in seconds


async def post(destination: Destination, text: str, timeout: float) -> Response:
    """Sends the text. It follows no redirect, uses no proxy, and reads only the headers."""
    content_type, data = destination.service.body(text)
    try:
        async with (
            aiohttp.ClientSession(auto_decompress=False) as session,
            session.post(
                destination.url,
                data=data,
                headers={"Content-Type": content_type},
                allow_redirects=False,
                timeout=aiohttp.ClientTimeout(timeout),
                ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            ) as response,
        ):
            return Response(response.status, _seconds(response.headers.get("Retry-After", "")))
    except (aiohttp.ClientError, OSError):  # never logged, since their text can quote the URL
        return Response(None)


def _seconds(header: str) -> float:
    """Reads a Retry-After. All three services give seconds, and never a date."""
    try:
        return max(0, float(header))
    except ValueError:
        return 0
