"""`python -m pomander` is the `pomander` command."""

import sys

from pomander.cli import main

if __name__ == "__main__":
    sys.exit(main())
