"""Show long work on stderr: a bar on a terminal, a line now and then in a log."""

import sys
import time
from typing import Any, Self

QUIET_SECONDS = 1.0
SECONDS_BETWEEN_LINES = 5.0


class Progress:
    """A `records.Progress` to use in a `with` block. Quick work shows nothing."""

    def __init__(self) -> None:
        self._terminal = sys.stderr.isatty()
        self._due = time.monotonic() + (QUIET_SECONDS if self._terminal else SECONDS_BETWEEN_LINES)
        self._task = ""
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __call__(self, task: str, done: int, total: int | None) -> None:
        if time.monotonic() < self._due:
            return
        if self._terminal:
            self._draw(task, done, total)
        else:
            self._due = time.monotonic() + SECONDS_BETWEEN_LINES
            print(f"{task}: {done:,}" + (f" of {total:,}" if total else ""), file=sys.stderr)

    def say(self, message: str) -> None:
        """Print a message on stderr, clear of the bar."""
        if self._bar is None:
            print(message, file=sys.stderr)
        else:
            self._bar.write(message, file=sys.stderr)

    def close(self) -> None:
        """Take the bar away."""
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def _draw(self, task: str, done: int, total: int | None) -> None:
        if self._bar is None or task != self._task:
            from tqdm import tqdm

            self.close()
            self._task = task
            self._bar = tqdm(desc=task, total=total, initial=done, unit="", leave=False)
        self._bar.total = total
        self._bar.update(done - self._bar.n)
