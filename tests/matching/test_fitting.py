import json
from dataclasses import replace

import numpy as np
import pytest

from pomander import InputError, Matcher, Profile
from pomander.evaluation.gold import Gold
from pomander.matching.calibration import Calibration
from pomander.matching.fitting import best_threshold, fit
from pomander.matching.pairs import Comparison
from pomander.matching.shared import Evidence
from pomander.records import DEFAULT_MODEL, Box, Mention, Sighting, TextReading
from pomander.vocabulary import builtin_vocabulary

START = Profile("sources", DEFAULT_MODEL, title=True, threshold=0.5)


def sharing(source, smelled, seen):
    mention, sighting = Mention(source, smelled, 0, 1, "x"), Sighting(source, seen, Box(0, 0, 1, 1))
    return Comparison((Evidence(source, smelled * seen, mention, sighting),))


def fitted(examples):
    return fit(START, examples, builtin_vocabulary())


def test_an_unfitted_profile_multiplies_the_readers_probabilities():
    [evidence] = START.decide(sharing("rose", 0.9, 0.8)).evidence
    assert evidence.score == pytest.approx(0.72)


def test_a_doubtful_mention_counts_in_a_smell_passage_but_not_in_an_ordinary_sentence():
    trusting = replace(START, calibration=Calibration(text_bias=1.5))
    pair = sharing("rose", 0.3, 0.99)
    smelling, ordinary = (replace(pair, passage=TextReading("en", p, ())) for p in (0.9, 0.3))
    assert (trusting.decide(smelling).label, trusting.decide(ordinary).label) == ("YES", "NO")


def test_fitting_recovers_the_probabilities_that_made_the_labels():
    random = np.random.default_rng(0)
    truth = replace(START, calibration=Calibration(text_bias=1.0, image_bias=-0.7, unexplained=0.1))
    pairs = [sharing("rose", *scores) for scores in random.uniform(0.02, 0.98, (2000, 2))]
    pairs += [Comparison()] * 500
    wanted = np.array([truth.decide(pair).score for pair in pairs])
    labels = [Gold("YES" if random.random() < chance else "NO") for chance in wanted]
    profile = fitted(list(zip(pairs, labels, strict=True)))
    assert np.abs([profile.decide(pair).score for pair in pairs] - wanted).mean() < 0.025


def test_fitting_learns_that_these_labels_do_not_count_dogs():
    examples = [(sharing("dog", 0.8, 0.8), Gold("NO")), (sharing("rose", 0.8, 0.8), Gold("YES"))]
    profile = fitted(examples * 30)
    assert [profile.decide(pair).label for pair, _ in examples] == ["NO", "YES"]


def test_a_pair_that_shares_nothing_stays_a_no_whatever_the_labels():
    profile = fitted([(Comparison(), Gold("YES"))] * 20 + [(Comparison(), Gold("NO"))] * 3)
    assert profile.decide(Comparison()).label == "NO"


def test_the_threshold_falls_between_classes_that_are_apart():
    scores = np.array([0.01, 0.02, 0.03, 0.11, 0.12])
    assert 0.05 < best_threshold(scores, scores > 0.1, -1) < 0.09


def test_a_profile_survives_saving_as_plain_json(tmp_path):
    profile = replace(START, calibration=Calibration(source_biases={"rose": 0.25}))
    profile.save(tmp_path / "new")
    assert Profile.load(tmp_path / "new") == profile
    [file] = (tmp_path / "new").iterdir()
    assert json.loads(file.read_bytes())["format"] == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "newer Pomander"),
        ({"method": "magic"}, "not a profile"),
        ({"threshold": "high"}, "not a profile"),
        ({"calibration": []}, "not a profile"),
        ({"calibration": {"source_biases": {"rose": float("nan")}}}, "not a profile"),
    ],
)
def test_a_profile_that_cannot_be_used_is_refused(tmp_path, change, message):
    START.save(tmp_path)
    path = tmp_path / "profile.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change))
    with pytest.raises(InputError, match=message):
        Profile.load(tmp_path)


@pytest.mark.parametrize("options", [{"method": "sources"}, {"model": "another/model"}])
def test_a_profile_is_refused_for_another_method_or_model(options):
    with pytest.raises(InputError, match="was fitted for"):
        Matcher(profile=replace(START, method="paper"), **options)


def test_a_profile_brings_its_model_unless_another_is_given(tmp_path, coffee):
    smallest = "google/siglip2-base-patch16-224"
    replace(START, model=smallest).save(tmp_path)

    def seen(**options):
        return Matcher(**options).match("It smelt of coffee.", coffee).picture

    assert seen(profile=tmp_path) == seen(model=smallest) != seen()
    assert seen(profile=tmp_path, model=DEFAULT_MODEL) == seen()
