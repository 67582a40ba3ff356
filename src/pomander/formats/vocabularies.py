"""Add users' own sources, from a table or a SKOS file, to the built-in ones."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pomander.errors import InputError
from pomander.formats.kinds import suffix
from pomander.formats.limits import MAX_SOURCE_DEPTH, MAX_SOURCES
from pomander.records import LANGUAGES, Names, Source
from pomander.vocabulary import Vocabulary, builtin_vocabulary

if TYPE_CHECKING:
    from pomander.formats.concepts import Concept

_SKOS_SUFFIXES = (".ttl", ".nt", ".rdf", ".rdfs", ".xml", ".owl", ".skos")


def load_vocabulary(paths: Iterable[str | Path] = (), encoding: str = "utf-8") -> Vocabulary:
    """The built-in sources and those in `paths`. A known source is added to, never erased."""
    vocabulary = builtin_vocabulary()
    for path in paths:
        concepts = _read(path, encoding)
        if not concepts:
            raise InputError(f"{path}: this holds no sources.")
        if len(vocabulary) + len(concepts) > MAX_SOURCES:
            raise InputError(f"{path}: this is past the limit of {MAX_SOURCES:,} sources.")
        vocabulary = _extended(vocabulary, concepts)
    return vocabulary


def _read(path: str | Path, encoding: str) -> "list[Concept]":
    if suffix(path) in _SKOS_SUFFIXES:
        from pomander.formats.skos import read_skos

        return list(read_skos(path, encoding))
    from pomander.formats.concepts import read_concept_table

    return list(read_concept_table(path, encoding))


def _extended(known: Vocabulary, concepts: "list[Concept]") -> Vocabulary:
    sources = {source.id: source for source in known}
    by_link = {source.odeuropa: source.id for source in known if source.odeuropa}
    ids = [_id_of(concept, known, by_link) for concept in concepts]
    for name, concept in zip(ids, concepts, strict=True):
        sources[name] = _added_to(sources.get(name, Source(name)), concept)
    called = {_slug(source.label()): name for name, source in sources.items()}
    called |= {_slug(name): name for name in sources}
    keys = {concept.key: name for name, concept in zip(ids, concepts, strict=True)}
    for name, concept in zip(ids, concepts, strict=True):
        # A thesaurus has a tree of its own, which must not rearrange the known sources.
        if concept.id or (name not in known and not sources[name].parent):
            parents = [keys.get(key) or called.get(_slug(key), key) for key in concept.parents]
            _attach(sources, name, parents, concept)
    for name in sources:
        if len(_above(sources, name)) > MAX_SOURCE_DEPTH:
            raise InputError(f"'{name}' is deeper than the limit of {MAX_SOURCE_DEPTH} levels.")
    return Vocabulary(s if s.id in known else _completed(s) for s in sources.values())


def _id_of(concept: "Concept", known: Vocabulary, by_link: dict[str, str]) -> str:
    if _slug(concept.id):
        return _slug(concept.id) if _slug(concept.id) in known else concept.id
    if linked := by_link.get(concept.links.get("odeuropa", "")):
        return linked
    if slug := _slug(_first_name(concept.names)):
        return slug
    raise InputError(f"{concept.place}: a source needs an id or a name.")


def _added_to(source: Source, concept: "Concept") -> Source:
    if concept.smell not in ("", "own", "parent", "none"):
        raise InputError(f"{concept.place}: smell must be own, parent or none.")
    names = dict(source.names)
    for language, new in concept.names.items():
        old = names.get(language, Names())
        names[language] = Names(
            _distinct(old.names + new.names),
            _distinct(old.related + new.related),
            _distinct(old.doubtful + new.doubtful),
        )
    names = {language: names[language] for language in LANGUAGES if language in names}
    changes: dict[str, Any] = {
        key: link if key == "odeuropa" else _last_part(link)
        for key, link in concept.links.items()
        if not getattr(source, key)
    }
    changes["smell"] = concept.smell or source.smell
    return replace(
        source, names=names, prompts=_distinct(source.prompts + concept.prompts), **changes
    )


def _attach(sources: dict[str, Source], name: str, parents: list[str], concept: "Concept") -> None:
    """A source has one parent: the first that does not make it its own ancestor."""
    for parent in parents:
        if parent not in sources:
            raise InputError(
                f"{concept.place}: the parent '{parent}' is not in `pomander sources`."
            )
        if name not in _above(sources, parent):
            sources[name] = replace(sources[name], parent=parent)
            return
    if parents and concept.id:
        raise InputError(f"{concept.place}: '{name}' would be its own ancestor.")


def _above(sources: dict[str, Source], name: str) -> list[str]:
    lineage = [name]
    while (parent := sources[lineage[-1]].parent) and len(lineage) <= MAX_SOURCE_DEPTH:
        lineage.append(parent)
    return lineage


def _completed(source: Source) -> Source:
    """An id alone is enough to find a source in English texts and in pictures."""
    name = _first_name(source.names) or re.sub(r"[_-]+", " ", source.id)
    names = source.names or {"en": Names((name,))}
    prompts = source.prompts or (() if source.smell == "none" else (name,))
    return replace(source, names=names, prompts=prompts)


def _first_name(names: Any) -> str:
    return next((n for code in LANGUAGES for n in names.get(code, Names()).names), "")


def _distinct(words: tuple[str, ...]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for word in words:
        word = " ".join(unicodedata.normalize("NFC", word).split())
        first.setdefault(word.casefold(), word)
    return tuple(first.values())


def _slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "_".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))


def _last_part(link: str) -> str:
    return link.rstrip("/").rpartition("/")[2]
