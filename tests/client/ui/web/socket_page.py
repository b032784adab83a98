"""A page with no browser: it speaks page.js's side of the socket, and keeps the HTML."""

import asyncio
import html
import json
import re
import secrets
import zlib
from collections import defaultdict
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from clue_client.ui.web import noise
from clue_client.ui.web.encrypted_socket import BLOCK_BYTES
from clue_client.ui.web.page_socket import TAP_BYTES

PATIENCE_SECONDS = 60  # only so that a hang says where


def new_secret():
    return secrets.token_hex(24)


async def shake_hands(socket):
    """Returns the page's ciphers, for sending and for receiving."""
    own = X25519PrivateKey.generate()
    await socket.send_bytes(own.public_key().public_bytes_raw())
    theirs = X25519PublicKey.from_public_bytes((await socket.receive_bytes())[: noise.KEY_BYTES])
    chaining_key, _ = noise.derive_keys(noise.PROTOCOL_NAME, own.exchange(theirs))
    return map(noise.CipherState, noise.derive_keys(chaining_key, b""))


class UpdateReader:
    """Reads the updates out of one socket's frames, as changes.js does."""

    def __init__(self):
        self.streams = defaultdict(lambda: zlib.decompressobj(-zlib.MAX_WBITS))
        self.lines, self.waiting = defaultdict(list), b""

    def read(self, frame):
        end, updates = 4 + int.from_bytes(frame[:4]), []
        self.waiting += frame[4:end]
        while end <= len(frame) and self.waiting:
            update, names = self._chunk("")
            regions = {name: self._region(name) for name in names}
            updates.append({**update, "regions": regions} if regions else update)
        return updates

    def _chunk(self, stream):
        end = 4 + int.from_bytes(self.waiting[:4])
        chunk, self.waiting = self.waiting[4:end], self.waiting[end:]
        return json.loads(self.streams[stream].decompress(chunk))

    def _region(self, name):
        old, edits = self.lines[name], self._chunk(name)
        runs = ([edit] if isinstance(edit, str) else old[slice(*edit)] for edit in edits)
        self.lines[name] = [line for run in runs for line in run]
        return "\n".join(self.lines[name])


class SocketPage:
    def __init__(self, socket, secret, sending, receiving):
        self.socket, self.secret, self.sending, self.receiving = socket, secret, sending, receiving
        self.regions, self.updates, self.screen = {}, [], ""
        self.frame_sizes, self.unpadded_sizes = [], []  # one for each frame
        self._reader, self._unread = UpdateReader(), []

    @classmethod
    async def open(cls, http, link, secret=None, hello=None, **headers):
        """`hello` holds more fields for the first message."""
        parts = urlsplit(link)
        origin = f"{parts.scheme}://{parts.netloc}"
        socket = await http.ws_connect(f"{origin}/socket", headers={"Origin": origin, **headers})
        page = cls(socket, secret or new_secret(), *await shake_hands(socket))
        first = {"secret": page.secret, "link": parts.fragment, **(hello or {})}
        await page.send_text(json.dumps(first))
        return page

    async def send_text(self, text):
        data = text.encode()
        await self.socket.send_bytes(self.sending.encrypt(data + b" " * (-len(data) % TAP_BYTES)))

    def text(self, region=None):
        markup = self.regions.get(region, "") if region else " ".join(self.regions.values())
        markup = re.sub('<bdi translate="no">([^<]*)</bdi>', r"\1", markup)
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())

    def key(self, start):
        """Of the first button or form whose key begins so, if there is one."""
        keys = re.findall('data-(?:do|form)="([^"]*)"', "".join(self.regions.values()))
        return next((key for key in map(html.unescape, keys) if key.startswith(start)), None)

    @property
    def next_step(self):
        found = re.search('id="next"[^>]*data-do="([^"]*)"', self.regions.get("ask", ""))
        return found and found[1]

    async def _read_frame(self):
        frame, size = (await self.socket.receive()).data, BLOCK_BYTES + noise.TAG_BYTES
        assert isinstance(frame, bytes), f"the socket closed, showing: {self.text()}"
        blocks = (frame[at : at + size] for at in range(0, len(frame), size))
        padded = b"".join(map(self.receiving.decrypt, blocks))
        self.frame_sizes.append(len(frame))
        self.unpadded_sizes.append(4 + int.from_bytes(padded[:4]) + len(frame) - len(padded))
        return self._reader.read(padded)

    async def read(self):
        while not self._unread:
            self._unread = await self._read_frame()
            if not self._unread:
                await self.send("")  # page.js would ping after three seconds
        update = self._unread.pop(0)
        self.updates.append(update)
        self.regions |= update.get("regions", {})
        self.screen = update.get("screen", self.screen)
        return update

    async def until(self, holds):
        while not (found := holds()):
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self.read()
            except TimeoutError:
                showing = {name: self.text(name)[:300] for name in ("stage", "ask", "dialog")}
                raise AssertionError(f"the page stays at {showing}") from None
        return found

    async def sees(self, text, region=None):
        await self.until(lambda: text in self.text(region))

    async def send(self, key, **values):
        await self.send_text(json.dumps({"key": key, "values": values}))

    async def tap(self, start, **values):
        await self.send(await self.until(lambda: self.key(start)), **values)

    async def sit(self, name, choice="play"):
        await self.tap("answer", name=name, choice=choice)
        await self.until(lambda: self.screen != "entry")
        return self

    def unchosen(self):
        """The key that leads to the first room or card of a list where none is chosen yet."""
        if self.key("all-rooms") and not self.key("go@"):
            rooms = re.search('data-do="(aim:(?!here)[^"]*)"', "".join(self.regions.values()))
            return rooms[1] if rooms else self.key("all-rooms:open")
        for cards in self.regions.get("picker", "").split('role="group"')[1:]:
            if 'aria-pressed="true"' not in cards:
                return re.search('data-do="([^"]*)"', cards)[1]
        return None

    async def play(self, until=lambda key: False):
        """Takes each next step, to the end of the game or to one that `until` picks."""
        while True:
            await self.until(
                lambda: self.next_step or self.unchosen() or self.screen == "game_over"
            )
            if not self.next_step and (card := self.unchosen()):
                await self.send(card)
                await self.until(lambda card=card: self.unchosen() != card)
                continue
            if self.screen == "game_over" or until(key := self.next_step):
                return
            await self.send(key)
            if key.startswith("check-accusation"):
                await self.tap("confirm")
            await self.until(lambda key=key: self.next_step != key)
