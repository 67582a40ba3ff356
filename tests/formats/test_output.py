import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from pomander.errors import OutputError
from pomander.formats.output import atomic_output, check_writable

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and resource limits")


def test_an_interrupted_write_leaves_the_old_file(write, tmp_path):
    path = write("labels.json", "old")
    with pytest.raises(KeyboardInterrupt), atomic_output(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@posix
def test_a_killed_write_leaves_the_old_file(write):
    script = """import os, sys
from pomander.formats.output import atomic_output
with atomic_output(sys.argv[1]) as file:
    file.write(bytes(100_000))
    os.kill(os.getpid(), 9)"""
    path = write("labels.json", "old")
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == -signal.SIGKILL
    assert path.read_text() == "old"


@posix
@pytest.mark.parametrize("suffix", ["csv", "json", "xlsx"])
def test_a_full_disk_is_reported_and_loses_nothing(write, tmp_path, suffix):
    script = """import os, resource, sys
from pomander.errors import OutputError
from pomander.formats.tables import write_table
resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
try:
    write_table(({"text": os.urandom(50).hex()} for _ in range(2000)), sys.argv[1])
except OutputError as error:
    print(error)"""
    path = write(f"labels.{suffix}", "old")
    done = subprocess.run(
        [sys.executable, "-B", "-c", script, path], capture_output=True, text=True
    )
    assert done.stdout.startswith(f"{path}: cannot be written: ")
    assert not done.stderr
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@posix
def test_links_and_modes_are_kept(write, tmp_path):
    path = write("private.csv", "old")
    path.chmod(0o600)
    (tmp_path / "link.csv").symlink_to(path)
    with atomic_output(tmp_path / "link.csv") as file:
        file.write(b"new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


@posix
def test_an_input_is_refused_under_any_name(write, tmp_path):
    path = write("gold.json")
    (tmp_path / "alias.json").symlink_to(path)
    for name in (path, tmp_path / "alias.json", tmp_path / ".." / tmp_path.name / "gold.json"):
        with pytest.raises(OutputError, match="also an input"):
            check_writable(name, ["https://example.invalid/a.jpg", path])


@posix
def test_a_loop_of_links_is_reported(tmp_path):
    (tmp_path / "loop.json").symlink_to(tmp_path / "loop.json")
    with pytest.raises(OutputError, match="cannot be written"):
        check_writable(tmp_path / "loop.json")


def test_unwritable_places_are_refused_early(tmp_path):
    for path in (tmp_path, tmp_path / "missing" / "out.json", tmp_path / ("x" * 300)):
        with pytest.raises(OutputError, match="cannot be written"):
            check_writable(path)
    check_writable(tmp_path / "out.json")
    assert not list(tmp_path.iterdir())


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    check_writable(pipe)
    with atomic_output(pipe) as file:
        file.write(b"rows")
    assert (os.read(reader, 10), Path(pipe).is_fifo()) == (b"rows", True)
    os.close(reader)
