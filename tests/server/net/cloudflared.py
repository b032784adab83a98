"""An imitation of cloudflared, which chooses what to publish in the order that the real one does.

It takes a file in which to write its choice, and then cloudflared's own words. It opens no socket.
"""

import argparse
import os
import re
import sys
from pathlib import Path

_OUTPUT = """\
INF Subject to the terms (https://www.cloudflare.com/website-terms/)
ERR Post "https://api.trycloudflare.com/tunnel": timeout
INF |  https://one-two.trycloudflare.com      |
INF Registered tunnel connection connIndex=0"""
# Each of these, from the config file or from a variable, turns it away from --url.
_OTHER_ORIGINS = ("name", "hello-world", "bastion")


def origin(words):
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--config", type=Path)
    parser.add_argument("--no-autoupdate", action="store_true")
    parser.add_argument("--url", default=os.environ.get("TUNNEL_URL"))
    flags = parser.parse_args(words)

    path = flags.config or next(Path.home().glob(".cloudflared/config.y*ml"), None)
    settings = dict(re.findall(r"([\w-]+): +(\S+)", path.read_text() if path else ""))
    if "service" in settings:  # of an ingress rule
        return settings["service"]
    for name in _OTHER_ORIGINS:
        if name in settings or f"TUNNEL_{name.upper().replace('-', '_')}" in os.environ:
            return name
    return flags.url


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(origin(sys.argv[2:]))
    print(_OUTPUT, file=sys.stderr, flush=True)
    sys.stdin.read()
