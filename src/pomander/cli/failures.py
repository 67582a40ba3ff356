"""Tell which records failed, and choose the exit code."""

import sys
from collections.abc import Sequence

SHOWN = 10


def report_failures(failures: Sequence[str], total: int) -> int:
    """Print the first few causes. Return 0 if none failed, 1 if some did, and 2 if all did."""
    if not failures:
        return 0
    for failure in failures[:SHOWN]:
        print(f"pomander: {failure}", file=sys.stderr)
    if total > 1:
        more = f" The first {SHOWN} are shown." if len(failures) > SHOWN else ""
        print(f"pomander: {len(failures):,} of {total:,} failed.{more}", file=sys.stderr)
    return 1 if len(failures) < total else 2
