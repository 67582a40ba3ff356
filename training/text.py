"""Fit the text reader's weights and language profiles on smellbench's training files."""

import csv
import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from pomander.records import LANGUAGES
from pomander.text import TextReader
from pomander.text.features import is_odourless, mention_features, passage_features
from pomander.text.language import PROFILES, sample_words, trigrams
from pomander.text.model import WEIGHTS, LinearModel, Models
from pomander.text.rules import language_rules
from pomander.text.scan import scan
from pomander.text.words import name_listings
from pomander.vocabulary import builtin_vocabulary

Record = dict[str, Any]

SOURCE_ROLES = {"Smell_Source", "Evoked_Odorant", "Odour_Carrier"}
TOO_VAGUE = {"animal", "vegetable"}

# Chosen by cross-validation by book.
MENTION_C = 0.2
PASSAGE_C = 1.0
GOLD_WEIGHT = 3.0


class Example(NamedTuple):
    features: list[str]
    label: bool
    weight: float = 1.0


def main(smellbench: Path) -> None:
    """Write the weights and the profiles into the package."""
    smelling, others = training_records(smellbench)
    _write(PROFILES, fit_profiles(smelling + others), indent=None)
    models = fit_models(smelling, others, read_concepts(smellbench))
    _write(WEIGHTS, {name: model._asdict() for name, model in models._asdict().items()}, indent=1)


def training_records(smellbench: Path) -> tuple[list[Record], list[Record]]:
    """The smell passages, and the sentences without a smell."""

    def read(name: str) -> list[Record]:
        with (smellbench / f"{name}.jsonl").open(encoding="utf-8") as file:
            return [json.loads(line) for line in file]

    return read("passages-train") + read("passages-extra"), read("nonsmell-train")


def read_concepts(smellbench: Path) -> set[str]:
    """The sources that the gold labels cover."""
    with (smellbench / "concepts.csv").open(encoding="utf-8") as file:
        return {row["id"] for row in csv.DictReader(file)}


def fit_models(smelling: list[Record], others: list[Record], concepts: set[str]) -> Models:
    """Fit both models on these records."""
    reader = TextReader(builtin_vocabulary())
    mentions = [e for r in smelling + others for e in mention_examples(reader, r, concepts)]
    passages = []
    for records in (smelling, others):
        for record in records:
            language = record["language"]
            passage = scan(record["text"], reader.glossary(language))
            features = passage_features(passage, language, reader.vocabulary)
            # Most sentences of a book have no smell, though most of these records do.
            weight = 1 if records is smelling else 2 * len(smelling) / len(others)
            passages.append(Example(features, records is smelling, weight))
    return Models(fit(passages, PASSAGE_C), fit(mentions, MENTION_C))


def mention_examples(reader: TextReader, record: Record, concepts: set[str]) -> Iterator[Example]:
    """Each name in a record, labelled by the gold concepts where they apply, else by the spans."""
    language, vocabulary = record["language"], reader.vocabulary
    passage = scan(record["text"], reader.glossary(language))
    spans = [span for span in record.get("spans", ()) if span["role"] in SOURCE_ROLES]
    for index, found in enumerate(passage.names):
        # Annotators mark a source even where its smell is denied, so a rule decides those.
        if is_odourless(passage, found):
            continue
        start, end = passage.span(found.first, found.last)
        marked = any(span["start"] < end and start < span["end"] for span in spans)
        features = mention_features(passage, index, language, vocabulary)
        concept = next((s for s in vocabulary.lineage(found.name.source) if s in concepts), None)
        if "gold" in record and concept and concept not in TOO_VAGUE:
            if concept not in record["unsure"]:
                yield Example(features, concept in record["gold"], GOLD_WEIGHT)
                continue
        yield Example(features, marked or "smell compound" in features)


def fit(examples: list[Example], c: float) -> LinearModel:
    """A logistic regression on features that are present or absent."""
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform([Counter(example.features) for example in examples])
    regression = LogisticRegression(C=c, max_iter=2000).fit(
        table, [e.label for e in examples], sample_weight=[e.weight for e in examples]
    )
    weights = zip(vectorizer.feature_names_, regression.coef_[0].round(3).tolist(), strict=True)
    return LinearModel(round(float(regression.intercept_[0]), 3), dict(weights))


def fit_profiles(records: list[Record]) -> dict[str, Any]:
    """Each language's common words, and the cost in half-nats of each run of three letters."""
    counts, common = [], {}
    for language in LANGUAGES:
        words = _word_counts(r["text"] for r in records if r["language"] == language)
        names = [listing.words for listing in name_listings(builtin_vocabulary(), language)]
        roles = language_rules(language).words.values()
        listed = _word_counts([*names, *(w for role in roles for ws in role.values() for w in ws)])
        frequent = {word for word, count in words.most_common(1500) if count >= 3}
        common[language] = " ".join(sorted(frequent | set(listed)))
        runs: Counter[str] = Counter()
        for word, count in (words + listed).items():
            runs.update(dict.fromkeys(trigrams(word), math.sqrt(count)))
        counts.append(runs)
    totals = [runs.total() for runs in counts]
    costs = {}
    for run in sorted(run for run, count in sum(counts, Counter()).items() if count >= 4):
        shares = [runs[run] / total + 5e-6 for runs, total in zip(counts, totals, strict=True)]
        costs[run] = [round(2 * math.log(max(shares) / share)) for share in shares]
    return {"ceiling": 20, "bonus": 12, "common": common, "trigrams": costs}


def _word_counts(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in sample_words(text))


def _write(path: Path, content: object, indent: int | None) -> None:
    text = json.dumps(content, ensure_ascii=False, indent=indent, separators=(",", ":"))
    path.write_text(text + "\n", encoding="utf-8")
