import json
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from collection.looking import READ, rows
from PIL import Image

from pomander.collection import Collection

# Only loopback, and whatever is started inside ends with the script.
ISOLATED = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]


def test_two_nodes_and_a_killed_worker_give_the_local_collection(shelf, cat, tmp_path):
    if not find_spec("ray"):
        pytest.skip("needs the extra [ray]")
    trial = [*ISOLATED, "ip", "link", "set", "lo", "up"]
    if not shutil.which("unshare") or subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("needs a Linux network namespace, since Ray probes outside addresses")
    for number in range(60):
        Image.open(cat).rotate(number % 56).save(shelf / f"pictures/turned {number:02d}.jpg")
    (shelf / "pictures/broken.jpg").write_bytes(b"<html>")
    script = Path(__file__).with_name("two_nodes.py")
    command = [*ISOLATED, sys.executable, script, shelf, tmp_path / "ray"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600)
    assert result.returncode == 0, result.stderr
    outcome = json.loads(result.stdout.splitlines()[-1])
    assert (outcome["nodes"], outcome["exit"], outcome["stdout"]) == (2, 1, ""), result.stderr
    assert "No Ray cluster answers" in outcome["unanswered"]
    local = Collection(tmp_path / "local")
    assert 0 < outcome["saved"] < local.index(shelf).added
    assert rows(Collection(tmp_path / "ray"), *READ, "skipped") == rows(local, *READ, "skipped")
