import re
import signal
import socket
import subprocess
import sys
from dataclasses import replace

import httpx
import pytest
from web.harness import serving

from pomander.matching import Matcher
from pomander.web import create_app, server
from pomander.web.server import listen


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_serve_listens_on_loopback_until_ctrl_c(indexed):
    command = [sys.executable, "-m", "pomander", "serve", "--collection", indexed, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", process.stderr.readline())[0]
            about = httpx.get(f"{url}api/about", trust_env=False, timeout=60).json()
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0
        finally:
            process.kill()
        assert process.stderr.read() == ""
    assert about["collection"]["images"] == 3


def test_a_folder_that_is_no_collection_is_refused(run, tmp_path):
    result = run("serve", "--collection", tmp_path / "missing", timeout=60)
    assert result.returncode == 2
    assert "missing" in result.stderr
    assert not (tmp_path / "missing").exists()


def test_a_profile_decides_the_answer(tmp_path, coffee):
    replace(Matcher().profile, threshold=1.0).save(tmp_path / "strict")
    with serving(create_app(profile=tmp_path / "strict")) as url:
        answer = httpx.post(
            f"{url}api/compare",
            data={"text": "The room smelled of fresh coffee."},
            files={"picture": coffee.read_bytes()},
            trust_env=False,
            timeout=120,
        ).json()
    assert answer["label"] == "NO"
    assert answer["score"] > 0.5


def test_a_port_in_use_is_named(run):
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", port, timeout=60)
    assert result.returncode == 2
    assert result.stderr == f"pomander: Port {port} is in use. Choose another with --port.\n"


def test_answers_are_not_held_back_to_fill_a_packet():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_another_port_is_found_when_the_usual_one_is_taken(monkeypatch):
    with listen("127.0.0.1", 0) as taken:
        monkeypatch.setattr(server, "DEFAULT_PORT", taken.getsockname()[1])
        with listen("127.0.0.1") as other:
            assert other.getsockname() != taken.getsockname()
