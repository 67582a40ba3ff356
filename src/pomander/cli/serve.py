"""`pomander serve`: open the explorer."""

import argparse
import ipaddress
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from pomander.cli import options
from pomander.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--collection",
        type=Path,
        metavar="DIR",
        help="the collection to explore (without one, only comparing works)",
    )
    parser.add_argument(
        "--port", type=int, metavar="N", help="the port (default: 8765, or any if that is taken)"
    )
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on (default: 127.0.0.1, this computer only)",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument(
        "--profile", type=Path, metavar="DIR", help="compare with a profile from `pomander train`"
    )
    options.add_vocabulary(parser)
    options.add_encoding(parser)


def run(args: argparse.Namespace) -> int:
    from pomander.collection import Collection
    from pomander.web import create_app
    from pomander.web.server import address, create_server, listen

    collection = None
    if args.collection:
        if args.vocabulary:
            raise InputError("A collection keeps its own sources. Give --vocabulary to `index`.")
        collection = Collection(args.collection)
        collection.check()
    vocabulary = options.vocabulary(args)
    app = create_app(collection, vocabulary=vocabulary, profile=args.profile, host=args.host)

    with listen(args.host, args.port) as listener, suppress(KeyboardInterrupt):
        url = address(listener)
        print(f"The explorer is at {url} (Ctrl-C stops it)", file=sys.stderr, flush=True)
        if not ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
            warning = "There is no login: whoever can reach this port can browse and judge."
            print(warning, file=sys.stderr, flush=True)
        if sys.stderr.isatty() and not args.no_browser:
            # Some browsers do not return until the page has loaded.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        create_server(app).run([listener])
    return 0
