"""Listen on a port, and run the explorer there."""

import errno
import socket

import uvicorn
from fastapi import FastAPI

from pomander.errors import InputError

DEFAULT_PORT = 8765

# A link holds its view, a pasted passage included. Browsers stop at this length themselves.
_LONGEST_ADDRESS = 2 * 1024 * 1024


def listen(host: str, port: int | None = None) -> socket.socket:
    """A listening socket. With no `port`: the usual one, or any other if that is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    number = DEFAULT_PORT if port is None else port
    try:
        listener = socket.create_server((host, number), family=family)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) != errno.EADDRINUSE:
            raise InputError(f"Cannot listen on {host}: {error}") from error
        if port is None:
            return listen(host, 0)
        raise InputError(f"Port {port} is in use. Choose another with --port.") from error
    # asyncio leaves this unset on a socket that it did not make, and each answer then waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    """Where a browser on this machine finds the explorer."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def create_server(app: FastAPI) -> uvicorn.Server:
    """A quiet server. `.run([listener])` answers until it is interrupted."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        ws="none",
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        h11_max_incomplete_event_size=_LONGEST_ADDRESS,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)
