import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest


@pytest.fixture
def folder(tmp_path, coffee, cat):
    """A folder with an awkward name, holding the two photographs."""
    folder = tmp_path / "Gerüche & more"
    folder.mkdir()
    for picture in (coffee, cat):
        shutil.copy(picture, folder)
    return folder


@pytest.fixture
def pairs_file(folder):
    def write(records, name="pairs.json"):
        (folder / name).write_text(json.dumps({"pairs": records}), encoding="utf-8")
        return folder / name

    return write


@pytest.fixture
def server(folder):
    """Serves the folder on loopback, and lists what it was asked for in `requests`."""

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            server.requests.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
