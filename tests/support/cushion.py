"""A loopback forwarder that turns a killed client's reset into a clean end of input.

The embedded ClickHouse aborts now and then when a native client is killed, and does not behind this.
"""

import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


def pour(source, sink):
    """Reads `source` to its end even when `sink` is gone, because a close with unread bytes is a reset."""
    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with suppress(OSError):
        while data := source.recv(65536):
            with suppress(OSError):
                sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_WR)


@contextmanager
def cushion(port):
    """Gives an address that leads to `port`."""

    class Forwarder(BaseRequestHandler):
        def handle(self):
            with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)) as server:
                requests = threading.Thread(target=pour, args=[self.request, server], daemon=True)
                requests.start()
                pour(server, self.request)
                requests.join()

    with ThreadingTCPServer(("127.0.0.1", 0), Forwarder) as front:
        front.daemon_threads = True
        threading.Thread(target=front.serve_forever, daemon=True).start()
        try:
            yield f"127.0.0.1:{front.server_address[1]}"
        finally:
            front.shutdown()
