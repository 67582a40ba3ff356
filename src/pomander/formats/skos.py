"""Read a SKOS thesaurus, in Turtle, N-Triples or RDF/XML."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree
from rdflib import OWL, RDF, SKOS, Graph, Literal, URIRef

from pomander.errors import InputError
from pomander.formats.concepts import Concept
from pomander.formats.files import read_bytes, read_text
from pomander.formats.kinds import suffix
from pomander.formats.languages import language_named
from pomander.formats.limits import MAX_VOCABULARY_BYTES
from pomander.formats.xml_tree import parse_xml
from pomander.records import Names

_LINKS = {
    "odeuropa": "data.odeuropa.eu/",
    "wikidata": "wikidata.org/",
    "iconclass": "iconclass.org/",
}


def read_skos(path: str | Path, encoding: str) -> Iterator[Concept]:
    """The concepts that have a label in one of the six languages, or one without a language."""
    graph = _parse(path, encoding)
    concepts = set(graph.subjects(RDF.type, SKOS.Concept))
    concepts = concepts or set(graph.subjects(SKOS.prefLabel))
    for concept in sorted(concepts, key=str):
        if names := _names(graph, concept):
            above = {*graph.objects(concept, SKOS.broader), *graph.subjects(SKOS.narrower, concept)}
            same = [*graph.objects(concept, OWL.sameAs), *graph.objects(concept, SKOS.exactMatch)]
            addresses = [str(concept), *sorted(map(str, same))]
            yield Concept(
                place=f"{path}, {concept}",
                key=str(concept),
                parents=tuple(sorted(str(parent) for parent in above if parent in concepts)),
                names=names,
                links={key: a for a in addresses[::-1] for key in _LINKS if _LINKS[key] in a},
            )


def _parse(path: str | Path, encoding: str) -> Graph:
    body = read_bytes(path, MAX_VOCABULARY_BYTES)
    if suffix(path) not in (".ttl", ".nt") and re.match(rb"\W*<(\?xml|!|\w+:RDF)", body):
        # rdflib gets it with its entities already expanded, within bounds.
        data, syntax = etree.tostring(parse_xml(body, str(path), encoding, expand=True)), "xml"
    else:
        data, syntax = read_text(path, encoding, MAX_VOCABULARY_BYTES), "turtle"
        data = data.replace("\r\n", "\n").replace("\r", "\n")
    try:
        return Graph().parse(data=data, format=syntax, publicID=URIRef("urn:vocabulary/"))
    except Exception as error:  # Each of rdflib's parsers has exceptions of its own.
        detail = " ".join(str(error).split())[:200]
        raise InputError(f"{path}: this is not valid Turtle or RDF/XML ({detail}).") from error


def _names(graph: Graph, concept: Any) -> dict[str, Names]:
    words: dict[str, list[str]] = {}
    for kind in (SKOS.prefLabel, SKOS.altLabel, SKOS.hiddenLabel):
        for label in sorted(graph.objects(concept, kind), key=str):
            tag = label.language or "en" if isinstance(label, Literal) else ""
            # A thesaurus tells homonyms apart in brackets: "mace (spice)".
            word = re.sub(r"\s*\([^()]*\)$", "", str(label).strip())
            if word and (language := language_named(tag.split("-")[0])):
                words.setdefault(language, []).append(word)
    return {language: Names(tuple(found)) for language, found in sorted(words.items())}
