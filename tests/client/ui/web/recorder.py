"""A proxy on loopback that keeps all that passes through it, as a recording of the Wi-Fi would."""

import asyncio
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from websockets.frames import DATA_OPCODES, Frame
from websockets.streams import StreamReader


class Connection(NamedTuple):
    """The bytes of one TCP connection, in each direction."""

    request: bytearray
    response: bytearray

    @property
    def path(self):
        return self.request.split(b" ")[1].decode().partition("?")[0]

    @property
    def is_socket(self):
        return self.response.startswith(b"HTTP/1.1 101")

    def frames(self, *, from_page):
        """The data of each WebSocket frame, without the mask that a browser puts on it."""
        stream, frames = StreamReader(), []
        stream.feed_data((self.request if from_page else self.response).partition(b"\r\n\r\n")[2])
        stream.feed_eof()
        while self.is_socket:
            try:
                next(Frame.parse(stream.read_exact, mask=from_page))
            except StopIteration as parsed:
                if parsed.value.opcode in DATA_OPCODES:
                    frames.append(bytes(parsed.value.data))
            except EOFError:
                break
        return frames

    def everything(self):
        return b"\n".join([self.request, self.response, *self.frames(from_page=True)])


@asynccontextmanager
async def recording(port):
    """Yields a URL that leads to this port of 127.0.0.1, and the list of its connections."""
    connections = []

    async def copy(reader, writer, kept):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                kept += data
                writer.write(data)
        writer.close()

    async def relay(from_page, to_page):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        connections.append(kept := Connection(bytearray(), bytearray()))
        await asyncio.gather(
            copy(from_page, to_server, kept.request), copy(from_server, to_page, kept.response)
        )

    proxy = await asyncio.start_server(relay, "127.0.0.1", 0)
    try:
        yield f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}", connections
    finally:
        proxy.close()
