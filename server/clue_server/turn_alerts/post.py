"""Makes one request to an alert service. aiohttp is slow to import, so this is imported late."""

import ssl
import sys
from typing import NamedTuple

import aiohttp
import truststore

from clue_server.turn_alerts.services import Endpoint

# Without truststore, python.org's build for macOS trusts nobody. On Linux it reads every authority
# again for each connection, which would hold up all the tables.
_TLS = (
    truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if sys.platform == "darwin"
    else ssl.create_default_context()
)


class Response(NamedTuple):
    """All that is read of a service's answer."""

    status: int | None  # None if the service gave no answer
    retry_after: float = 0  # in seconds


async def post(endpoint: Endpoint, text: str, timeout: float) -> Response:
    """Sends the text. It follows no redirect, uses no proxy, and reads only the headers."""
    content_type, data = endpoint.service.body(text)
    try:
        async with (
            aiohttp.ClientSession(auto_decompress=False) as session,
            session.post(
                endpoint.url,
                data=data,
                headers={"Content-Type": content_type},
                allow_redirects=False,
                timeout=aiohttp.ClientTimeout(timeout),
                ssl=_TLS,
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
