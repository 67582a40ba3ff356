import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import pomander
from pomander.cache import cache_folder
from pomander.vocabulary import builtin_vocabulary

PICTURES = Path(pomander.__file__).with_name("demo") / "pictures"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")

# A run in the background inherits an ignored SIGINT, and the tests of Ctrl-C need it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests start with nothing encoded or downloaded, but share the slow-to-build graphs."""
    graphs, folder = cache_folder("graphs"), tmp_path_factory.mktemp("cache")
    (folder / "graphs").symlink_to(graphs, target_is_directory=True)
    os.environ["POMANDER_CACHE"] = str(folder)
    return folder


@pytest.fixture(scope="session")
def image_reader():
    from pomander.vision import ImageReader

    return ImageReader(builtin_vocabulary())


@pytest.fixture(scope="session")
def text_reader():
    from pomander.text import TextReader

    return TextReader(builtin_vocabulary())


@pytest.fixture(scope="session")
def coffee():
    return PICTURES / "coffee.jpg"


@pytest.fixture(scope="session")
def cat():
    return PICTURES / "cat.jpg"


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is not here")
    return folder


@pytest.fixture(scope="session")
def run():
    def run(*arguments, **options):
        command = [sys.executable, "-m", "pomander", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", **options)

    return run
