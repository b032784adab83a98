"""How the page tells a referee in its own process which address a browser came from.

A browser's client connects from this computer. Without this, all browsers and the host would count
against the limits for one address.
"""

import hmac
import secrets
from collections.abc import Iterable

BROWSER_HEADER = "Clue-Browser"
_KEY = secrets.token_bytes(32)  # it never leaves this process


def vouch_for(address: str) -> str:
    """Returns the header's value for a browser at this address."""
    return f"{address} {hmac.digest(_KEY, address.encode(), 'sha256').hex()}"


def vouched_address(values: Iterable[str]) -> str | None:
    """Returns the address in a header that this process wrote, or None if it wrote none."""
    for value in filter(str.isascii, values):
        address = value.rpartition(" ")[0]
        if hmac.compare_digest(value, vouch_for(address)):
            return address
    return None
