"""A player made of `websockets` and `msgpack` alone: python bare_client.py INVITE

It gives no share and audits nothing. Nor does it check the invite's fingerprint, which takes a
certificate parser, so use it only on a server on your own computer.
"""

import random
import ssl
import sys

import msgpack
from websockets.sync.client import connect

SUSPECTS = ["scarlett", "mustard", "peacock", "plum", "green", "white"]
WEAPONS = ["candlestick", "dagger", "lead_pipe", "revolver", "rope", "wrench"]


def answer(may):
    """Wander from room to room, asking at random. `may` is all the rules that it needs."""
    if "show" in may:
        return {"type": "show", "card": may["show"][0]}
    if "choose" in may:
        return {"type": "choose", "value": may["choose"][0]}
    if "move" in may:
        rooms = [place for place in may["move"] if isinstance(place, str)]
        return {"type": "move", "to": random.choice(rooms or may["move"])}
    if "suggest" in may:
        cards = {"suspect": random.choice(SUSPECTS), "weapon": random.choice(WEAPONS)}
        return {"type": "suggest", "room": random.choice(may["suggest"]), **cards}
    return {"type": next(move for move in ("roll", "stay", "end_turn") if move in may)}


tls = ssl.create_default_context()
tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
url = "wss://" + sys.argv[1].partition("@")[2]
with connect(url, ssl=tls, subprotocols=["clue.v1"], proxy=None) as server:
    server.send(msgpack.packb({"type": "hello", "name": "Bare", "share": False}))
    for message in (message for frame in server for message in msgpack.unpackb(frame)):
        if message["type"] == "prompt":
            server.send(msgpack.packb({**answer(message["may"]), "prompt": message["id"]}))
        elif message["type"] == "error":
            sys.exit(message["message"])
        elif message["type"] == "ended":
            print("It was", *message["envelope"])
            break
