"""Print commands that the user can paste."""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from shutil import which


def shell_word(word: str | Path) -> str:
    """A path or other argument, quoted for this system's shell if it needs to be."""
    return subprocess.list2cmdline([str(word)]) if os.name == "nt" else shlex.quote(str(word))


def program() -> str:
    """How to run this Pomander again, even if its environment is not the active one."""
    own = which("pomander", path=str(Path(sys.executable).parent))
    if own is None:
        return f"{shell_word(sys.executable)} -m pomander"
    return "pomander" if own == which("pomander") else shell_word(own)
