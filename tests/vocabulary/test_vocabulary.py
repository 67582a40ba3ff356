import csv
import re

import pytest

from pomander.errors import InputError
from pomander.records import LANGUAGES, Source
from pomander.vocabulary import Vocabulary, builtin_vocabulary


def test_every_source_has_a_parent_and_a_name_in_each_language():
    sources = [source for source in builtin_vocabulary() if source.smell != "none"]
    assert len(sources) >= 300
    for source in sources:
        assert source.parent
        assert all(source.names[language].names for language in LANGUAGES), source.id


def test_identifiers_are_well_formed():
    for source in builtin_vocabulary():
        assert re.fullmatch(r"(Q\d+)?", source.wikidata or "")
        assert re.fullmatch(r"(http://data\.odeuropa\.eu/vocabulary/\S+)?", source.odeuropa or "")


def test_the_benchmark_s_concepts_keep_their_parents(shared):
    with (shared / "smellbench" / "concepts.csv").open(encoding="utf-8") as file:
        parents = {row["id"]: row["parent"] for row in csv.DictReader(file)}
    for concept, parent in parents.items():
        above = [name for name in builtin_vocabulary().lineage(concept)[1:] if name in parents]
        assert above == ([parent] if parent else [])


def test_forms_evoke_their_parent_and_kinds_do_not():
    vocabulary = builtin_vocabulary()
    assert vocabulary.evoked("cigar") == ("cigar", "tobacco")
    assert vocabulary.evoked("rose") == ("rose",)
    assert vocabulary.evoked("food") == ()


@pytest.mark.parametrize(
    ("sources", "message"),
    [([Source("a", "b")], "unknown parent"), ([Source("a", "b"), Source("b", "a")], "ancestor")],
)
def test_a_broken_tree_is_refused(sources, message):
    with pytest.raises(InputError, match=message):
        Vocabulary(sources)
