"""The first run, against a hub on loopback that refuses or is not there."""

import os
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


@pytest.fixture
def hub():
    class Refusing(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(403)

        do_HEAD = do_GET

        def log_message(self, *arguments):
            pass

    requests = []
    with ThreadingHTTPServer(("127.0.0.1", 0), Refusing) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()


@pytest.fixture
def no_hub():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{deaf.getsockname()[1]}", []


@pytest.mark.parametrize("which", ["hub", "no_hub"])
def test_a_model_that_cannot_be_had_is_explained(request, which, run, cat, tmp_path):
    endpoint, requests = request.getfixturevalue(which)
    fresh = {"HF_HUB_CACHE": str(tmp_path / "hub"), "POMANDER_CACHE": str(tmp_path / "cache")}
    done = run("tag", cat, env=os.environ | fresh | {"HF_ENDPOINT": endpoint})
    assert done.returncode == 2
    assert "Cannot download the model" in done.stderr
    assert "Traceback" not in done.stderr
    assert all("siglip2" in path for path in requests)


def test_with_the_model_downloaded_the_hub_is_never_asked(hub, run, cat, tmp_path, image_reader):
    image_reader.encode(cat)
    endpoint, requests = hub
    done = run(
        "tag", cat, env=os.environ | {"HF_ENDPOINT": endpoint, "POMANDER_CACHE": str(tmp_path)}
    )
    assert '"cat"' in done.stdout
    assert requests == []
