"""A WebSocket on which everything is encrypted, with keys that are agreed for that connection."""

from aiohttp import WSMsgType, web
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from clue_client.ui.web import noise

# The most plaintext in one Noise message to a page. connection.js has the same number.
BLOCK_BYTES = 40 * 1024


class EncryptedSocket:
    """The server's end. It hides what is sent, but not its length, so its users must pad."""

    def __init__(
        self,
        socket: web.WebSocketResponse,
        receiving: noise.CipherState,
        sending: noise.CipherState,
    ) -> None:
        self._socket, self._receiving, self._sending = socket, receiving, sending

    @classmethod
    async def accept(cls, socket: web.WebSocketResponse) -> "EncryptedSocket":
        """Answers the page's handshake. Raises `ConnectionError` if it sends anything else."""
        try:
            reply, *ciphers = noise.respond(await _next_frame(socket), X25519PrivateKey.generate())
        except ValueError:
            raise ConnectionError("The page did not begin with a handshake.") from None
        await socket.send_bytes(reply)
        return cls(socket, *ciphers)

    @property
    def closed(self) -> bool:
        return self._socket.closed

    async def send(self, data: bytes) -> None:
        """Sends one frame, which holds a Noise message for each block of the data."""
        blocks = (data[at : at + BLOCK_BYTES] for at in range(0, len(data), BLOCK_BYTES))
        # The frame is written before anything is awaited, so frames leave in their nonces' order.
        await self._socket.send_bytes(b"".join(map(self._sending.encrypt, blocks)))

    async def receive(self) -> bytes:
        """Returns the next message. Raises `ValueError` if it was altered, or the socket closed."""
        return self._receiving.decrypt(await _next_frame(self._socket))

    async def close(self) -> None:
        await self._socket.close()


async def _next_frame(socket: web.WebSocketResponse) -> bytes:
    message = await socket.receive()
    return message.data if message.type is WSMsgType.BINARY else b""
