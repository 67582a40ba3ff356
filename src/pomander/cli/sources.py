"""`pomander sources`: the vocabulary, as a tree or as JSON."""

import argparse
import json
from collections import defaultdict
from dataclasses import asdict

from pomander.cli import options
from pomander.records import Source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print every field, as a JSON list")
    options.add_language(parser, help="the language of the names in the tree (default: en)")
    options.add_vocabulary(parser)
    options.add_encoding(parser)


def run(args: argparse.Namespace) -> int:
    vocabulary = options.vocabulary(args)
    if args.json:
        sources = (json.dumps(asdict(source), ensure_ascii=False) for source in vocabulary)
        print("[", ",\n".join(sources), "]", sep="\n")
        return 0
    children: defaultdict[str | None, list[Source]] = defaultdict(list)
    for source in vocabulary:
        children[source.parent].append(source)
    waiting = children[None][::-1]
    while waiting:
        source = waiting.pop()
        indent = "  " * (len(vocabulary.lineage(source.id)) - 1)
        names = source.names.get(args.language or "en")
        print(f"{indent + source.id:<27} {', '.join(names.names[:4]) if names else ''}".rstrip())
        waiting += children[source.id][::-1]
    return 0
