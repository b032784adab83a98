"""An imitation of cloudflared, which chooses what to publish, and fails, as the real one does.

It takes a file in which to write its choice, and then cloudflared's own words. It opens no socket.
Variables describe its world: UDP_BLOCKED, RATE_LIMITED, and REGISTERS_AFTER in seconds.
"""

import argparse
import os
import re
import sys
import time
from pathlib import Path

_OUTPUT = """\
INF Subject to the terms (https://www.cloudflare.com/website-terms/)
ERR Post "https://api.trycloudflare.com/tunnel": timeout
INF |  https://one-two.trycloudflare.com      |"""
_RATE_LIMITED = """\
2026-01-02T03:04:05Z ERR Error unmarshaling QuickTunnel response: error code: 1015 \
error="invalid character 'e' looking for beginning of value" status_code="429 Too Many Requests"
failed to unmarshal quick Tunnel: invalid character 'e' looking for beginning of value"""
# Each of these, from the config file or from a variable, turns it away from --url.
_OTHER_ORIGINS = ("name", "hello-world", "bastion")


def parse(words):
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--config", type=Path)
    parser.add_argument("--no-autoupdate", action="store_true")
    parser.add_argument("--url", default=os.environ.get("TUNNEL_URL"))
    parser.add_argument("--protocol", choices=["quic", "auto", "http2"], default="quic")
    return parser.parse_args(words)


def origin(flags):
    path = flags.config or next(Path.home().glob(".cloudflared/config.y*ml"), None)
    settings = dict(re.findall(r"([\w-]+): +(\S+)", path.read_text() if path else ""))
    if "service" in settings:  # of an ingress rule
        return settings["service"]
    for name in _OTHER_ORIGINS:
        if name in settings or f"TUNNEL_{name.upper().replace('-', '_')}" in os.environ:
            return name
    return flags.url


def main(choice_file, *words):
    flags = parse(words)
    Path(choice_file).write_text(origin(flags))
    if "RATE_LIMITED" in os.environ:
        sys.exit(_RATE_LIMITED)
    print(_OUTPUT, file=sys.stderr, flush=True)
    if "UDP_BLOCKED" in os.environ and flags.protocol == "quic":
        sys.exit("ERR Failed to dial a quic connection")
    time.sleep(float(os.environ.get("REGISTERS_AFTER", 0)))
    Path(f"{choice_file}.registered").write_text(str(time.time()))
    print("INF Registered tunnel connection connIndex=0", file=sys.stderr, flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    main(*sys.argv[1:])
