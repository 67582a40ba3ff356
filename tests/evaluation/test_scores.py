import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from pomander import InputError, evaluate
from pomander.evaluation.metrics import label_scores, precision_recall_curve

LABELS = ["YES", "NO"]


def records(*labels, **common):
    return [{"id": n, "subtask1_label": label, **common} for n, label in enumerate(labels, 1)]


@given(st.lists(st.tuples(st.sampled_from(LABELS), st.sampled_from([*LABELS, None])), min_size=1))
def test_the_table_agrees_with_scikit_learn(pairs):
    gold, answers = zip(*pairs, strict=True)
    scores = label_scores(gold, answers)
    expected = metrics.precision_recall_fscore_support(
        gold, [answer or "failed" for answer in answers], labels=LABELS, zero_division=0
    )
    for column, name in zip(expected, ("precision", "recall", "f1", "support"), strict=True):
        assert [getattr(scores.classes[label], name) for label in LABELS] == pytest.approx(column)
    assert scores.macro_f1 == pytest.approx(expected[2].mean())
    assert scores.accuracy == sum(one == other for one, other in pairs) / len(pairs)


def test_the_interval_holds_the_score_and_narrows_with_more_pairs():
    gold, answers = ["YES", "YES", "NO", "NO", "NO"], ["YES", "NO", "NO", "NO", "YES"]
    few, many = (label_scores(gold * times, answers * times) for times in (10, 1000))
    assert few.interval[0] < many.interval[0] < many.macro_f1 < many.interval[1] < few.interval[1]


def test_the_curve_takes_tied_scores_together_and_never_recalls_a_failure():
    curve = precision_recall_curve([True, True, False, True], [0.9, 0.5, 0.5, None])
    assert curve == [(1 / 3, 1), (2 / 3, 2 / 3)]


def test_failed_and_missing_answers_are_wrong_even_where_no_is_right():
    answers = [*records("NO", None), {"id": 3, "subtask1_label": "NO", "error": "unreadable"}]
    evaluation = evaluate(records("NO", "NO", "NO", "NO"), answers)
    assert (evaluation.overall.accuracy, evaluation.failed) == (0.25, 3)
    assert evaluation.always_no.accuracy == 1


def test_answers_are_found_by_id_whatever_their_order_and_type():
    answers = [{"id": "2", "subtask1_label": "no"}, {"id": 1.0, "subtask1_label": True}]
    assert evaluate(records("yes", 0), answers).overall.accuracy == 1


def test_without_ids_answers_are_found_by_content():
    gold = [{"image": "a.jpg", "text": label, "subtask1_label": label} for label in LABELS]
    assert evaluate(gold, gold[::-1]).overall.accuracy == 1


@pytest.mark.parametrize(
    ("gold", "answers", "message"),
    [
        (records("YES"), [{"id": "other", "subtask1_label": "YES"}], "same pairs"),
        ([{"subtask1_label": "YES"}], [], "give|Give"),
        (records(None), records("YES"), "No pair is labelled"),
        (records("YES", "maybe"), records("YES"), "record 2.*maybe"),
    ],
)
def test_files_that_cannot_be_compared_are_refused(gold, answers, message):
    with pytest.raises(InputError, match=message):
        evaluate(gold, answers)


def test_languages_are_grouped_however_they_are_written():
    gold = records("YES", "NO", "NO", None)
    for record, language in zip(gold, ("English", "en-GB", "ger", "de"), strict=True):
        record["language"] = language
    evaluation = evaluate(gold, records("YES", "NO", "YES"))
    assert {name: one.accuracy for name, one in evaluation.languages.items()} == {"en": 1, "de": 0}
    assert evaluation.unlabelled == 1


def test_sources_are_scored_by_meaning_and_unknown_names_are_listed():
    gold = records("YES", subtask2_labels=["Tobacco", "Pferd", "rose", "unicorn"])
    answers = records("YES", subtask2_labels=["pipe", "horse", "flower", "wine"])
    evaluation = evaluate(gold, answers)
    assert (evaluation.sources.precision, evaluation.sources.recall) == (2 / 3, 2 / 4)
    assert evaluation.unknown_sources == {"unicorn": 1}
