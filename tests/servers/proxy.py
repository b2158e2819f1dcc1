"""A proxy to a server on loopback, which breaks a connection in the middle of a chosen command.

with proxy_to(box.server) as proxy:         # give gm `proxy.server` in place of `box.server`
    proxy.cuts.append(Cut(rb"BODY", in_answer=True, share=0.5))
"""

import re
import select
import socket
import socketserver
import struct
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import msgspec

from tests.servers.loopback import HOST


@dataclass
class Cut:
    command: bytes
    """A pattern for what the client sends."""
    in_answer: bool
    """Whether the server gets the whole command, and its answer is cut."""
    share: float
    """How much of the command, or of the answer, gets through."""
    reset: bool = False
    """End with a reset, and not as if all had been said."""


class Proxy(socketserver.ThreadingTCPServer):
    """Each of `cuts` happens once, at the next command that it matches, and moves to `made`."""

    daemon_threads = True

    def __init__(self, target):
        super().__init__((HOST, 0), _Relay)
        self.target = (HOST, target.port)
        self.server = msgspec.structs.replace(target, port=self.server_address[1])
        self.cuts, self.made = [], []

    def cut_for(self, sent):
        return next((cut for cut in list(self.cuts) if re.search(cut.command, sent)), None)


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(self.server.target) as upstream:
            for end in (self.request, upstream):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._relay(self.request, upstream)

    def _relay(self, client, upstream):
        cut = None
        while True:
            source = select.select([client, upstream], [], [])[0][0]
            answering = source is upstream
            sink = client if answering else upstream
            if not (data := source.recv(1 << 20)):
                return
            if not answering:
                cut = self.server.cut_for(data)
            if cut and cut.in_answer == answering and cut in self.server.cuts:
                break
            sink.sendall(data)
        self.server.cuts.remove(cut)
        self.server.made.append(cut)
        sink.sendall(data[: int(len(data) * cut.share)])
        if cut.reset:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            client.close()


@contextmanager
def proxy_to(server):
    with Proxy(server) as proxy:
        thread = threading.Thread(target=proxy.serve_forever, args=(0.02,))
        thread.start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
            thread.join()
