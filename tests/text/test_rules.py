import pytest

from pomander.errors import InputError
from pomander.text.form_keys import keys_and_outlines
from pomander.text.rules import DATA, read_rules
from pomander.text.spelling import Respelling

ENGLISH = (DATA / "rules" / "en.toml").read_text(encoding="utf-8")


def test_a_rule_file_saved_on_windows_reads_the_same(tmp_path):
    path = tmp_path / "en.toml"
    path.write_text(ENGLISH, encoding="utf-8-sig", newline="\r\n")
    rules = read_rules(path)
    assert rules.words == read_rules(DATA / "rules" / "en.toml").words
    assert "lilies" in rules.inflect("lily", "nouns")


@pytest.mark.parametrize("language", ["de", "nl"])
def test_a_compound_head_means_something_by_itself(text_reader, language):
    """An old spelling listed only as a head would hide the word that it spells."""
    glossary = text_reader.glossary(language)
    heads = glossary.rules.words["nouns"]["head"]
    for head, word in zip(heads, glossary.words(heads), strict=True):
        assert word.names or word.roles - {"head", "smell_root"}, head


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[verbs]", "[verbs", "cannot be read"),
        ('"vv"', '"(vv"', "cannot be read"),
        ("[verbs]", "[werbs]", "'verbs' is missing"),
    ],
)
def test_a_slip_in_a_rule_file_is_reported_with_its_name(tmp_path, old, new, message):
    path = tmp_path / "edited.toml"
    path.write_text(ENGLISH.replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=rf"edited\.toml.*{message}"):
        read_rules(path)


def test_kept_keys_follow_an_edited_rule_and_need_no_cache(tmp_path, monkeypatch):
    forms, old, new = ["wyn", "ſuͤß"], Respelling([["y", "i"]]), Respelling([["y", "ij"]])
    monkeypatch.setenv("POMANDER_CACHE", str(tmp_path))
    first = keys_and_outlines(old, forms)
    assert list((tmp_path / "spellings").iterdir())
    assert keys_and_outlines(old, forms) == first
    assert (first[0][0], keys_and_outlines(new, forms)[0][0]) == ("win", "wijn")
    (tmp_path / "a file").touch()
    monkeypatch.setenv("POMANDER_CACHE", str(tmp_path / "a file"))
    assert keys_and_outlines(old, forms) == first
