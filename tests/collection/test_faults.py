import os
import runpy
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from collection.looking import picture, rows

from pomander.collection import Collection, Filters, indexing

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or permissions")
POMANDER = [sys.executable, "-m", "pomander"]


@pytest.fixture
def many_books(tmp_path):
    (folder := tmp_path / "many").mkdir()
    for number in range(300):
        text = f"Room {number} had a strong smell of {'roses' if number % 2 else 'tobacco'}.\n\n"
        (folder / f"{number}.txt").write_text(text * 5)
    return folder


def test_kills_do_no_harm(tmp_path):
    kills = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/kills.py"))
    assert kills["measure"](tmp_path, kills=3, books=24, pictures=1).total() == 3


@posix
def test_ctrl_c_keeps_what_was_saved(many_books, tmp_path):
    collection = Collection(tmp_path / "c")

    def interrupt(task, done, total):
        if done == 280:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        collection.index(many_books, progress=interrupt)
    saved = collection.summary().documents
    assert 0 < saved <= 280
    assert Collection(collection.folder).index(many_books).added == 300 - saved


def test_two_runs_take_turns(many_books, tmp_path):
    command = [*POMANDER, "index", many_books, "--collection", tmp_path / "c"]
    runs = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    alone = Collection(tmp_path / "alone")
    alone.index(many_books)
    assert rows(Collection(tmp_path / "c")) == rows(alone)


def test_readers_and_verdicts_go_on_while_indexing(collection, many_books, monkeypatch):
    monkeypatch.setattr(indexing, "BATCH_WORKS", 5)
    cat = picture(collection, "cat.jpg")

    def client(_):
        for _ in range(5):
            found = collection.search(source="rose", filters=Filters(kind="passage"), limit=None)
            assert found.total == len(found.hits)
            collection.judge_source(cat.id, "musk", "accepted")

    with ThreadPoolExecutor(21) as pool:
        run = pool.submit(collection.index, many_books)
        list(pool.map(client, range(20)))
        assert run.result().added == 300
    assert collection.source_counts()["musk"].images == 1


def in_own_mounts(script, *arguments):
    """Run a shell script that may mount things which no other process sees."""
    unshare = ["unshare", "--map-root-user", "--mount"]
    trial = [*unshare, "mount", "-t", "tmpfs", "none", arguments[0]]
    if not shutil.which("unshare") or subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("needs a Linux mount namespace")
    prelude = f'pomander() {{ "{sys.executable}" -m pomander "$@"; }};'
    command = [*unshare, "sh", "-c", prelude + script, "sh", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_a_full_disk_loses_nothing(many_books, tmp_path):
    (tmp_path / "disk").mkdir()
    script = """
        mount -t tmpfs -o size=400k none "$1"
        pomander index "$2" --collection "$1/c"; echo "exit $?"
        mount -t tmpfs -o remount,size=50m none "$1"
        pomander index "$2" --collection "$1/c"; echo "exit $?"
    """
    result = in_own_mounts(script, tmp_path / "disk", many_books)
    assert result.stdout.splitlines() == ["exit 2", "exit 0"]
    assert "disk is full" in result.stderr
    assert "documents 300" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_read_only_collection_can_be_searched(library, master):
    script = """
        mount --bind "$1" "$1" && mount -o remount,ro,bind "$1"
        pomander search --source rose --collection "$1"
        pomander index "$2" --collection "$1"; echo "exit $?"
    """
    result = in_own_mounts(script, library.folder, master / "books")
    assert "Rosen" in result.stdout
    assert result.stdout.endswith("exit 2\n")
    assert "cannot be written" in result.stderr
