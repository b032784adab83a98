"""A stand-in for ntfy, on loopback, which keeps what it is sent."""

import asyncio
from collections import defaultdict, deque

from aiohttp import web


class AlertService:
    """Start a server with `notify_hosts=(service.host,)`, and give it `service.url(topic)`.

    Each request takes the next of `replies`: a `web.Response`, or an event to wait for first.
    """

    def __init__(self, tls=None):
        self._tls = tls
        self.requests, self.replies = [], deque()
        self._texts, self._unread = defaultdict(list), defaultdict(asyncio.Queue)

    async def __aenter__(self):
        self._runner = web.ServerRunner(
            web.Server(self._receive, access_log=None, handler_cancellation=True)
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self._tls).start()
        self.host = self._runner.addresses[0]
        self.address = "{}:{}".format(*self.host)  # for --notify-host
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def url(self, topic):
        return f"{'https' if self._tls else 'http'}://{self.address}/{topic}"

    def texts(self, topic):
        return self._texts[topic]

    async def next(self, topic):
        return await self._unread[topic].get()

    async def _receive(self, request):
        topic, text = request.path[1:], await request.text()
        self.requests.append(request)
        self._texts[topic].append(text)
        self._unread[topic].put_nowait(text)
        reply = self.replies.popleft() if self.replies else web.Response()
        if isinstance(reply, asyncio.Event):
            await reply.wait()
            return web.Response()
        return reply
