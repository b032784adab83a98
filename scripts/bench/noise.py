"""Bad neighbours, in a process of their own so that they do not slow the clients being timed."""

import asyncio
import sys
from contextlib import suppress
from types import SimpleNamespace

import msgpack
import uvloop
from players import sit
from servers import Server
from websockets.exceptions import ConnectionClosed


async def bot_games(server: Server, level: str, bots: int, games: float, **options: object) -> None:
    while (games := games - 1) >= 0:
        owner, _ = await sit(server, "W", watch=True)
        try:
            owner.post(type="configure", options={"bot_seconds": 0, **options})
            for _ in range(bots):
                owner.post(type="add_bot", level=level)
            owner.post(type="start")
            await owner.next("ended")
        finally:
            owner.transport.abort()


async def flood(server: Server, reading: bool) -> None:
    """Sends all that the socket will take, and comes back whenever it is thrown out."""
    frame = msgpack.packb({"type": "chat", "text": "x" * 400})
    while True:
        client, _ = await sit(server, "F")
        client.heard = lambda *_: None
        try:
            if not reading:
                client.transport.pause_reading()
            with suppress(ConnectionClosed):
                while True:
                    await client.send(frame)
                    await asyncio.sleep(0)
        finally:
            client.transport.abort()


async def main(server: Server, pause: float) -> None:
    games = [bot_games(server, "hard", 4, float("inf"), bot_seconds=pause) for _ in range(5)]
    await asyncio.gather(*games, flood(server, reading=True), flood(server, reading=False))


if __name__ == "__main__":
    uvloop.run(main(SimpleNamespace(port=int(sys.argv[1])), float(sys.argv[2])))
