"""The `pomander` command: one module per subcommand, each with `add_arguments` and `run`."""

from pomander.cli.main import main

__all__ = ["main"]
