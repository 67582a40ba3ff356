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
from pomander.text.language import PROFILES, sample_words, trigrams
from pomander.text.lexicon import name_listings
from pomander.text.model import CARRIED, WEIGHTS, LinearModel, Models
from pomander.text.passage_features import passage_features
from pomander.text.rules import language_rules
from pomander.text.scan import Scan
from pomander.text.scoring import Candidate, best_mentions, candidates
from pomander.vocabulary import builtin_vocabulary

Record = dict[str, Any]

SOURCE_ROLES = {"Smell_Source", "Evoked_Odorant", "Odour_Carrier"}
TOO_VAGUE = {"animal", "vegetable"}
# Model-labelled concepts for smellbench's extra passages, which come with spans only.
LABELS = Path(__file__).with_name("labels")
CERTAINTIES = ("gold", "unsure")
# Those labels say "absent" more readily than smellbench's do. This feature takes up the difference,
# and counts twice so that it is shrunk less.
STRICTER = ["labelled here"] * 2

# Chosen by cross-validation by book.
PASSAGE_C = 1.0
MENTION_C = 0.04
SOURCE_C = 0.2
NONSMELL_SHARE = 1.6
UNMARKED_WEIGHT = 1.5  # Calling a mere mention smelled is worse than passing over a smelled one.
AGREED_WEIGHT = 3.0  # For a gold concept whose mention the annotators marked too.
DOUBT_WEIGHT = 0.3


class Example(NamedTuple):
    features: list[str]
    label: bool
    weight: float = 1.0
    carried: float = 0.0


def main(smellbench: Path) -> None:
    """Write the weights and the profiles into the package."""
    smelling, others = training_records(smellbench)
    _write(PROFILES, fit_profiles(smelling + others), indent=None)
    models = fit_models(smelling, others, read_concepts(smellbench))
    stored = {name: getattr(models, name)._asdict() for name in ("passage", "mention", "source")}
    _write(WEIGHTS, {**stored, "labelled": sorted(models.labelled)}, indent=1)


def training_records(smellbench: Path) -> tuple[list[Record], list[Record]]:
    """The smell passages, and the sentences without a smell."""

    def read(name: str) -> list[Record]:
        with (smellbench / f"{name}.jsonl").open(encoding="utf-8") as file:
            return [json.loads(line) for line in file]

    labels = {}
    for path in LABELS.glob("*.csv"):
        with path.open(encoding="utf-8") as file:
            labels |= {row["id"]: row for row in csv.DictReader(file)}
    extra = [
        record
        | {key: labels.get(record["id"], {}).get(key, "").split() for key in CERTAINTIES}
        | {"labelled_here": True}
        for record in read("passages-extra")
    ]
    return read("passages-train") + extra, read("nonsmell-train")


def read_concepts(smellbench: Path) -> set[str]:
    """The sources that the gold labels cover."""
    with (smellbench / "concepts.csv").open(encoding="utf-8") as file:
        return {row["id"] for row in csv.DictReader(file)}


def fit_models(smelling: list[Record], others: list[Record], concepts: set[str]) -> Models:
    """Fit the three models on these records."""
    reader = TextReader(builtin_vocabulary())
    records = smelling + others
    scans = [Scan(record["text"], reader.glossary(record["language"])) for record in records]
    named = [candidates(passage) for passage in scans]
    marked = list(map(_marked, records, scans, named))

    # Most sentences of a book have no smell, though most of these records do.
    weights = {True: 1.0, False: NONSMELL_SHARE * len(smelling) / len(others)}
    passages = [
        Example(passage_features(passage), "spans" in r, weights["spans" in r])
        for r, passage in zip(records, scans, strict=True)
    ]
    mention = fit(
        [
            Example(
                each.name_features + each.context_features, label, 1.0 if label else UNMARKED_WEIGHT
            )
            for found, labels in zip(named, marked, strict=True)
            for each, label in zip(found, labels, strict=True)
            if each.ceiling == 1
        ],
        MENTION_C,
    )
    passage_model = fit(passages, PASSAGE_C)
    models = Models(passage_model, mention, LinearModel(0.0, {}), frozenset(concepts - TOO_VAGUE))
    sources = [
        example
        for record, found, labels in zip(records, named, marked, strict=True)
        for example in _source_examples(record, found, labels, models)
    ]
    return models._replace(source=fit(sources, SOURCE_C))


def _marked(record: Record, passage: Scan, named: list[Candidate]) -> list[bool]:
    """Whether the annotators took each name for what is smelled."""
    spans = [span for span in record.get("spans", ()) if span["role"] in SOURCE_ROLES]
    places = [passage.span(each.found.first, each.found.last) for each in named]
    return [
        # They mark "Nelkengeruch" as one smell word.
        "smell compound" in each.name_features
        or any(span["start"] < end and start < span["end"] for span in spans)
        for each, (start, end) in zip(named, places, strict=True)
    ]


def _source_examples(
    record: Record,
    named: list[Candidate],
    marked: list[bool],
    models: Models,
) -> Iterator[Example]:
    """The best mention of each source, labelled by whether its concept is in the gold."""
    logits = [models.mention.logit(each.name_features + each.context_features) for each in named]
    for at in best_mentions(named, logits):
        concept = models.concept(builtin_vocabulary().lineage(named[at].found.name.source))
        features = named[at].name_features + (STRICTER if "labelled_here" in record else [])
        if concept is None:
            continue
        if "spans" not in record:
            yield Example(features, False, DOUBT_WEIGHT, logits[at])
        elif concept in record.get("gold", ()):
            yield Example(features, True, AGREED_WEIGHT if marked[at] else 1.0, logits[at])
        elif concept in record.get("unsure", ()):
            yield Example(features, marked[at], DOUBT_WEIGHT, logits[at])
        elif "gold" in record and not _is_parent_of_any(concept, record["gold"] + record["unsure"]):
            yield Example(features, False, 1.0, logits[at])


def _is_parent_of_any(concept: str, others: list[str]) -> bool:
    return any(concept in builtin_vocabulary().lineage(other) for other in others)


def fit(examples: list[Example], c: float) -> LinearModel:
    """A logistic regression on features that are present or absent."""
    vectorizer = DictVectorizer()
    rows = [{**Counter(example.features), CARRIED: example.carried} for example in examples]
    regression = LogisticRegression(C=c, max_iter=2000).fit(
        vectorizer.fit_transform(rows),
        [example.label for example in examples],
        sample_weight=[example.weight for example in examples],
    )
    weights = zip(vectorizer.feature_names_, regression.coef_[0].round(3).tolist(), strict=True)
    bias = round(float(regression.intercept_[0]), 3)
    return LinearModel(bias, {feature: weight for feature, weight in weights if weight})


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
