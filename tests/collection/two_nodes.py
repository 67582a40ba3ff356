"""Index on a Ray cluster of two nodes, and kill one of its workers midway.

    python two_nodes.py INPUTS COLLECTION

Ray probes outside addresses, so this refuses to run where there is any network but loopback.
It is the first process of its namespace, so the cluster ends with it.
"""

import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from pomander.collection import Collection
from pomander.errors import CollectionError

HEAD = "127.0.0.1:6379"


def workers():
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if process.cmdline()[:1] and process.cmdline()[0].startswith("ray::MapWorker"):
                found.append(process)
    return found


def stored(folder):
    with suppress(CollectionError):
        size = Collection(folder).summary()
        return size.images + size.documents
    return 0


def main(inputs, folder):
    if [name for _, name in socket.if_nameindex()] != ["lo"] or os.getpid() != 1:
        sys.exit("This must run in its own process and network namespaces, with only loopback.")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    command = [sys.executable, "-m", "pomander", "index", inputs, "--collection", folder, "--ray"]
    unanswered = subprocess.run([*command, HEAD], capture_output=True, text=True)
    start = [Path(sys.executable).with_name("ray"), "start", "--disable-usage-stats"]
    start += ["--num-cpus=1", "--object-store-memory=300000000", "--node-ip-address=127.0.0.1"]
    for role in (["--head", "--port=6379", "--include-dashboard=false"], ["--address", HEAD]):
        subprocess.run([*start, *role], check=True, stdout=sys.stderr)
    run = subprocess.Popen([*command, HEAD], stdout=subprocess.PIPE, text=True)
    while run.poll() is None and not (stored(folder) and len(workers()) == 2):
        time.sleep(0.2)
    nodes, saved = {worker.ppid() for worker in workers()}, stored(folder)
    workers()[-1].kill()
    printed, _ = run.communicate()
    outcome = {"nodes": len(nodes), "saved": saved, "exit": run.returncode, "stdout": printed}
    print(json.dumps(outcome | {"unanswered": unanswered.stderr}))


if __name__ == "__main__":
    # Ray's sockets need a short path.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_TMPDIR=scratch)
        os.environ.update(RAY_AUTH_MODE="token", RAY_AUTH_TOKEN=secrets.token_hex())
        main(*sys.argv[1:])
