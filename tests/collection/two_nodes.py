"""Index on a Ray cluster of two nodes, and kill one of its workers midway.

    python two_nodes.py INPUTS COLLECTION

Ray probes outside addresses, so this refuses to run where there is any network but loopback.
"""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from pomander.collection import Collection
from pomander.errors import CollectionError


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
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("This must run in a network namespace that has only loopback.")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    from ray.cluster_utils import Cluster

    command = [sys.executable, "-m", "pomander", "index", inputs, "--collection", folder, "--ray"]
    unanswered = subprocess.run([*command, "127.0.0.1:9"], capture_output=True, text=True)
    cluster = Cluster()
    try:
        for _ in range(2):
            cluster.add_node(num_cpus=1, object_store_memory=300 * 2**20, include_dashboard=False)
        run = subprocess.Popen([*command, cluster.address], stdout=subprocess.PIPE, text=True)
        while run.poll() is None and not (stored(folder) and len(workers()) == 2):
            time.sleep(0.1)
        nodes = {worker.ppid() for worker in workers()}
        saved = stored(folder)
        workers()[-1].kill()
        printed, _ = run.communicate(timeout=400)
    finally:
        cluster.shutdown()
    outcome = {"nodes": len(nodes), "saved": saved, "exit": run.returncode, "stdout": printed}
    print(json.dumps(outcome | {"unanswered": unanswered.stderr}))


if __name__ == "__main__":
    main(*sys.argv[1:])
