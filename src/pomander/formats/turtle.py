"""Turtle in the Odeuropa data model, written item by item: a graph of millions would not fit."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import quote

from pomander.formats.json_text import writable
from pomander.formats.output import atomic_output
from pomander.formats.tagged import Tag, Tagged, address_of, concept_addresses
from pomander.records import LANGUAGES, Mention, Source
from pomander.vocabulary import Vocabulary

PREFIXES = {
    "od": "http://data.odeuropa.eu/ontology/",
    "crm": "http://erlangen-crm.org/current/",
    "crmsci": "http://www.ics.forth.gr/isl/CRMsci/",
    "oa": "http://www.w3.org/ns/oa#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "https://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}

Properties = Iterable[tuple[str, str | None]]


def write_turtle(
    items: Iterable[Tagged], vocabulary: Vocabulary, path: Path, base: str, root: Path | None
) -> None:
    """The items, the smells that they tell of, and the concepts of their sources."""
    with atomic_output(path) as file:
        for block in _Graph(vocabulary, base, root).blocks(items):
            file.write(block.encode())


class _Graph:
    def __init__(self, vocabulary: Vocabulary, base: str, root: Path | None) -> None:
        self._vocabulary = vocabulary
        self._base = base
        self._root = root
        self._written: set[str] = set()

    def blocks(self, items: Iterable[Tagged]) -> Iterator[str]:
        yield "".join(f"@prefix {name}: <{address}> .\n" for name, address in PREFIXES.items())
        yield _block(self._name("pomander"), "prov:SoftwareAgent", [("rdfs:label", '"Pomander"')])
        yield _block(
            self._name("user"), "prov:Person", [("rdfs:label", '"The collection\'s user"')]
        )
        used: set[str] = set()
        for item in items:
            yield from self._item(item)
            for number, tag in enumerate(item.tags, 1):
                used.update(self._vocabulary.lineage(tag.source.id))
                yield from self._tag(item, tag, f"{item.id}-{number}")
        yield from (self._concept(source) for source in self._vocabulary if source.id in used)

    def _name(self, *parts: object) -> str:
        return f"<{self._base}{'/'.join(quote(str(part), safe='') for part in parts)}>"

    def _item(self, item: Tagged) -> Iterator[str]:
        name, address = (
            self._name("item", item.id),
            address_of(item.location, self._base, self._root),
        )
        if item.text is None:
            yield _block(
                name, "crm:E36_Visual_Item", [("schema:image", f"<{address}>"), *_work(item)]
            )
            return
        if address not in self._written:
            self._written.add(address)
            yield _block(f"<{address}>", "crm:E33_Linguistic_Object", _work(item))
        properties = [
            ("crm:P165i_is_incorporated_in", f"<{address}>"),
            ("rdf:value", _literal(item.text, item.language)),
            ("schema:position", str(item.start)),
            ("schema:pagination", _literal(item.page)),
        ]
        yield _block(name, "crm:E33_Linguistic_Object", properties)
        yield f"<{address}> crm:P165_incorporates {name} .\n"

    def _tag(self, item: Tagged, tag: Tag, key: str) -> Iterator[str]:
        found, subject = tag.found, self._name("item", item.id)
        thing, smell, emission = (self._name(sort, key) for sort in ("thing", "smell", "emission"))
        concept = tag.source.odeuropa and f"<{concept_addresses(tag.source)[0]}>"
        words = _literal(found.words, item.language) if isinstance(found, Mention) else None
        kinds = [self._name("source", tag.source.id), concept]
        properties = [("rdfs:label", words), *(("crm:P137_exemplifies", kind) for kind in kinds)]
        yield _block(thing, "crmsci:S10_Material_Substantial", properties)
        if isinstance(found, Mention):
            yield f"{subject} crm:P67_refers_to {thing} .\n"
            span = f"oa:start {found.start} ; oa:end {found.end}"
            selector = f"[ a oa:TextPositionSelector ; {span} ]" if found.words else None
        else:
            yield f"{subject} crm:P138_represents {thing} .\n"
            selector = '[ a oa:FragmentSelector ; rdf:value "xywh={},{},{},{}" ]'.format(*found.box)
        target = f"[ a oa:SpecificResource ; oa:hasSource {subject} ; oa:hasSelector {selector} ]"
        properties = [
            ("oa:hasBody", thing),
            ("oa:hasTarget", target if selector else subject),
            ("rdf:value", f"{found.score:.4f}"),
            ("prov:wasAttributedTo", self._name("user" if tag.by_user else "pomander")),
        ]
        yield _block(self._name("annotation", key), "oa:Annotation", properties)
        if isinstance(found, Mention) and not found.smelled:
            return
        yield _block(smell, "od:L11_Smell", [])
        properties = [("od:F1_generated", smell), ("od:F3_had_source", thing)]
        yield _block(emission, "od:L12_Smell_Emission", properties)
        yield f"{subject} crm:P67_refers_to {smell}, {emission} .\n"
        if isinstance(found, Mention):
            yield from self._experience(item, found, key)

    def _experience(self, item: Tagged, mention: Mention, key: str) -> Iterator[str]:
        smell, experience = self._name("smell", key), self._name("experience", key)
        yield _block(experience, "od:L13_Olfactory_Experience", [("od:F2_perceived", smell)])
        yield f"{self._name('item', item.id)} crm:P67_refers_to {experience} .\n"
        said = [("quality", _literal(word, item.language)) for word in mention.qualities]
        said += [] if mention.tone == "unstated" else [("tone", _literal(mention.tone, "en"))]
        for number, (sort, label) in enumerate(said, 1):
            properties = [
                ("crm:P140_assigned_attribute_to", smell),
                ("crm:P141_assigned", f"[ a crm:E55_Type ; rdfs:label {label} ]"),
                ("crm:P2_has_type", self._name("attribute", sort)),
                ("crm:P17_was_motivated_by", experience),
            ]
            name = self._name("assignment", f"{key}-{number}")
            yield _block(name, "crm:E13_Attribute_Assignment", properties)

    def _concept(self, source: Source) -> str:
        named = [language for language in LANGUAGES if language == "en" or language in source.names]
        properties = [
            ("skos:notation", _literal(source.id)),
            *(("skos:prefLabel", _literal(source.label(language), language)) for language in named),
            ("skos:broader", source.parent and self._name("source", source.parent)),
            *(("skos:closeMatch", f"<{address}>") for address in concept_addresses(source)),
        ]
        return _block(self._name("source", source.id), "skos:Concept, crm:E55_Type", properties)


def _work(item: Tagged) -> Properties:
    yield "rdfs:label", _literal(item.title)
    yield "schema:creator", _literal(item.creator)
    if years := item.years:
        first, last = (f'"{year:04d}"^^xsd:gYear' for year in (years.first, years.last))
        span = f"crm:P82a_begin_of_the_begin {first} ; crm:P82b_end_of_the_end {last}"
        yield "schema:dateCreated", f"[ a crm:E52_Time-Span ; {span} ]"


def _block(subject: str, classes: str, properties: Properties) -> str:
    lines = "".join(f" ;\n    {verb} {target}" for verb, target in properties if target)
    return f"\n{subject} a {classes}{lines} .\n"


def _literal(text: str | None, language: str | None = None) -> str | None:
    # Every escape that JSON writes means the same in Turtle.
    quoted = json.dumps(writable(text or ""), ensure_ascii=False)
    return (f"{quoted}@{language}" if language else quoted) if text else None
