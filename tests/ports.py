"""Ports for a server that starts late, or that stops and must come back at the same address."""

import socket
import sys

_held = []


def reserved_port():
    """Returns a port of 127.0.0.1 that, on Linux, no test running alongside will be given.

    Linux gives nobody who asks for any port one that is bound. Yet a server that names it can
    listen there, if both set SO_REUSEADDR.
    """
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    if sys.platform == "linux":
        _held.append(holder)
    else:
        holder.close()
    return port
