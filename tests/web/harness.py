"""A real server on loopback, and a headless Chromium that makes no requests of its own."""

import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

from pomander.web.server import address, create_server, listen

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


def find_chromium(playwright):
    if chosen := os.environ.get("POMANDER_BROWSER"):
        return shutil.which(chosen)
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if installed := shutil.which(name):
            return installed
    own = playwright.chromium.executable_path
    return own if Path(own).is_file() else None


def launch(playwright, executable):
    return playwright.chromium.launch(executable_path=executable, args=QUIET)


@contextmanager
def serving(app):
    with listen("127.0.0.1", 0) as listener:
        server = create_server(app)
        url = address(listener)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()
