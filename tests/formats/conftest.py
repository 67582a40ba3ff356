import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO

import pytest
from PIL import Image


class Server(ThreadingHTTPServer):
    """A loopback server. A route is a body, or a function that answers a request itself."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.routes, self.requests = {}, []
        self.closing = threading.Event()

    def url(self, path, route=None):
        if route is not None:
            self.routes[path] = route
        return f"http://127.0.0.1:{self.server_port}{path}"

    def handle_error(self, request, client_address):
        """Clients hang up on purpose here."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        route = self.server.routes.get(self.path)
        if callable(route):
            route(self)
        else:
            self.answer(200 if route is not None else 404, route or b"")

    def answer(self, status, body=b"", headers=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        """Keep the test output clean."""


@pytest.fixture
def server(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("POMANDER_CACHE", str(tmp_path_factory.mktemp("downloads")))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def jpeg():
    def jpeg(colour="red"):
        buffer = BytesIO()
        noise = Image.effect_noise((64, 48), 20).convert("RGB")
        Image.blend(Image.new("RGB", (64, 48), colour), noise, 0.1).save(buffer, "JPEG")
        return buffer.getvalue()

    return jpeg


@pytest.fixture
def write(tmp_path):
    def write(name, content=b"x"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
