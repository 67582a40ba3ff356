import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from pomander.cli.main import COMMANDS

POMANDER = [sys.executable, "-m", "pomander"]
PAIR = {"text": "Die Stube roch ſuͤß nach Kaffee.", "image": "coffee.jpg", "subtask1_label": "NO"}

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def assert_refused(result, cause):
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_help_loads_no_heavy_library(command):
    arguments = [sys.executable, "-X", "importtime", "-m", "pomander", command, "--help"]
    result = subprocess.run(arguments, capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert result.stdout.startswith(f"usage: pomander {command}")
    assert imported.isdisjoint({"numpy", "onnxruntime", "torch", "PIL", "fastapi", "httpx"})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "usage"),
        ("match", "--text and --image"),
        ("match pairs.json --text a", "--text and --image"),
        ("match gone.json", "gone.json"),
        ("match cat.jpg", "cat.jpg"),
        ("match --text coffee --image gone.jpg --language en", "gone.jpg"),
        ("match pairs.json --language es", "not supported"),
        ("match pairs.json --encoding rot13", "rot13"),
        ("match pairs.json --threshold 470", "scale"),
        ("match pairs.json --profile gone", "pomander train"),
        ("match pairs.json --images gone", "gone"),
        ("match pairs.json -o out.docx", ".xlsx"),
        ("match pairs.json -o gone/out.json", "gone"),
        ("match pairs.json -o ./pairs.json", "also an input"),
        ("tag pairs.json -o pairs.json", "also an input"),
        ("tag cat.jpg --min-score 50", "between 0 and 1"),
        ("evaluate pairs.json pairs.json --report pairs.json", "also an input"),
        ("train pairs.json -o pairs.json", "pairs.json"),
    ],
)
def test_a_mistake_gets_a_message_and_harms_no_file(run, pairs_file, folder, arguments, cause):
    pairs_file([PAIR])
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert_refused(run(*arguments.split(), cwd=folder), cause)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_the_output_is_checked_before_anything_is_fetched(run, pairs_file, folder, server):
    pairs = pairs_file([PAIR | {"image": f"{server.url}/cat.jpg"}])
    assert_refused(run("match", pairs, "-o", folder), "cannot be written")
    assert server.requests == []


def test_when_every_record_fails_the_exit_code_is_2(run, pairs_file):
    result = run("match", pairs_file([PAIR | {"image": "gone.jpg"}] * 2))
    assert result.returncode == 2
    assert all("gone.jpg" in record["error"] for record in json.loads(result.stdout)["pairs"])


def test_output_is_utf8_on_a_console_that_is_not(run, coffee):
    console = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = run("match", "--text", PAIR["text"], "--image", coffee, env=console)
    assert PAIR["text"] in result.stdout


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_on_stdout_is_one_line_of_error():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*POMANDER, "sources"], stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (2, b"pomander: No space left on device\n")


@posix_only
def test_a_write_that_fails_leaves_the_old_output(run, pairs_file, folder):
    import resource

    pairs, output = pairs_file([PAIR] * 50), folder / "out.json"
    assert run("match", pairs, "-o", output).returncode == 0
    before = {path: path.read_bytes() for path in folder.iterdir()}
    small = (4000, 4000)
    result = run(
        "match",
        pairs,
        "-o",
        output,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, small),
    )
    assert_refused(result, "out.json")
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@posix_only
def test_a_passage_that_is_not_utf8_is_refused(run, coffee):
    assert_refused(run("match", "--text", "odeur de caf\udce9", "--image", coffee), "UTF-8")


@posix_only
@pytest.mark.parametrize("descriptor", [1, 2])
def test_a_closed_stream_changes_nothing_else(run, descriptor):
    result = run("match", "gone.json", preexec_fn=lambda: os.close(descriptor))
    assert_refused(result, "gone.json" if descriptor == 1 else "")


@posix_only
def test_a_closed_pipe_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*POMANDER, "sources"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@posix_only
def test_ctrl_c_during_a_download_stops_at_once_and_writes_nothing(pairs_file, folder):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(60)
        pairs = pairs_file([PAIR | {"image": f"http://127.0.0.1:{silent.getsockname()[1]}/a.jpg"}])
        before = set(folder.iterdir())
        process = subprocess.Popen(
            [*POMANDER, "match", pairs, "-o", folder / "out.json"],
            stderr=subprocess.PIPE,
            text=True,
        )
        with silent.accept()[0]:
            process.send_signal(signal.SIGINT)
            _, messages = process.communicate(timeout=20)
    assert (process.returncode, messages.splitlines()[-1]) == (130, "pomander: interrupted.")
    assert set(folder.iterdir()) == before
