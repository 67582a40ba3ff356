"""Choose the subcommand, run it, and turn whatever goes wrong into a message and an exit code."""

import argparse
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import pomander
from pomander.errors import PomanderError

COMMANDS = {
    "demo": "Show Pomander at work on a few passages and pictures.",
    "match": "Tell whether passages and pictures evoke the same smell.",
    "tag": "List the smell sources in pictures, documents or records.",
    "sources": "List the smell sources that Pomander knows.",
    "evaluate": "Score answers against labelled pairs.",
    "train": "Fit the matcher and its threshold to labelled pairs.",
    "index": "Read pictures and books into a collection.",
    "info": "Show what a collection holds.",
    "search": "Search a collection by smell, word, passage or picture.",
    "link": "Find the best passages for a collection's pictures, or the reverse.",
    "export": "Write a collection as a table, Web Annotations or Turtle.",
    "serve": "Open the explorer, a local web page.",
}

NOTHING_DONE = 2
# What a shell reports for a program that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit code."""
    _prepare_streams()
    # Word lists are many small objects that all stay, and collecting often would find nothing.
    gc.set_threshold(50_000)
    # Pillow calls any large scan a possible attack. Pomander has its own limits.
    warnings.filterwarnings("ignore", "Image size .* exceeds limit")
    try:
        try:
            return _run(sys.argv[1:] if arguments is None else arguments)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        print("\npomander: interrupted.", file=sys.stderr, flush=True)
        # Files are closed by now, and a normal exit would wait for every download in flight.
        os._exit(INTERRUPTED)
    except BrokenPipeError:
        _discard_output()
        return PIPE_CLOSED
    except PomanderError as error:
        return _fail(str(error))
    except OSError as error:
        _discard_output()
        return _fail(
            ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
        )
    except MemoryError:
        return _fail("There is not enough memory for this work.")


def _run(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="pomander",
        description=pomander.__doc__,
        epilog="Exit codes: 0 all done; 1 some records failed, the rest are written; "
        "2 nothing could be done.",
    )
    parser.add_argument("--version", action="version", version=f"pomander {pomander.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        # Only the chosen command is imported, which keeps every start quick.
        if name in arguments[:1]:
            module = import_module(f"pomander.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(arguments)
    if "run" not in args:
        parser.print_help(sys.stderr)
        return NOTHING_DONE
    return int(args.run(args))


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # Closed by the caller, as `2>&-` does.
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _fail(message: str) -> int:
    print(f"pomander: {message}", file=sys.stderr)
    return NOTHING_DONE


def _discard_output() -> None:
    # Python flushes stdout again on exit, and would complain of the same fault.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
