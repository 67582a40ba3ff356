import pytest
from hypothesis import given
from hypothesis import strategies as st

from pomander.errors import InputError, UnsupportedLanguageError
from pomander.formats.labels import parse_label
from pomander.formats.languages import parse_language
from pomander.formats.years import parse_years, years_between, years_in_name


def span(years):
    return years and (years.first, years.last)


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("en", ["English", "EN", "en-GB", "eng", " en_US ", "Early Modern English"]),
        ("de", ["German", "ger", "deu", "Deutsch", "de-AT", "German (Austria)"]),
        ("fr", ["Français", "Franc\u0327ais", "fre"]),
        ("it", ["Italian", "ITA"]),
        ("sl", ["Slovene", "Slovenian", "slovenščina", "slv"]),
        ("nl", ["dut", "Nederlands", "nl-BE"]),
        (None, [None, "", " ", "n/a", "und", float("nan")]),
    ],
)
def test_languages(code, spellings):
    assert [parse_language(value) for value in spellings] == [code] * len(spellings)


@pytest.mark.parametrize("value", ["Latin", "es", "slo", "Slovak", 7])
def test_other_languages_are_named(value):
    with pytest.raises(UnsupportedLanguageError, match=f"'{value}'"):
        parse_language(value)


def test_labels():
    assert {parse_label(value) for value in ("yes", " YES ", 1, 1.0, "TRUE", True, "WAHR")} == {
        "YES"
    }
    assert {parse_label(value) for value in ("No", 0, "0.0", "false", False)} == {"NO"}
    assert {parse_label(value) for value in (None, "", "N/A")} == {None}
    with pytest.raises(InputError, match="maybe"):
        parse_label("maybe")


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        (
            (1660, 1660),
            [1660, 1660.0, "1660.0", "1660,0", " c. 1660", "um 1660", "[1660?]", "1,660"],
        ),
        (
            (1660, 1660),
            ["1660-06-12", "12.06.1660", "June 12, 1660", "1660-06", "16600612", "MDCLX"],
        ),
        ((1660, 1660), ["1660-06-12T00:00:00Z", "1660 (reprinted 1890)", "ca.1660", "1660 AD"]),
        ((1650, 1660), ["1650-60", "1650–1660", "1650/1660", "between 1650 and 1660", "1660-1650"]),
        ((1650, 1660), ["c. 1650 - c. 1660", "1650-01-01/1660-12-31", "zwischen 1650 und 1660"]),
        ((1660, 1669), ["1660s", "1660er Jahre", "166-", "166?", "[166u]"]),
        (
            (1600, 1699),
            ["17th century", "Ende 17. Jahrhundert", "XVIIe siècle", "sec. XVII", "16xx"],
        ),
        ((1600, 1699), ["17de eeuw", "17. stoletje", "1600s", "17th-century", "17e siècle"]),
        ((1500, 1699), ["16th-17th century"]),
        ((850, 850), [850, "c. 850", "850.0"]),
        ((79, 79), ["AD 79"]),
        ((-450, -440), ["450-440 BC", "450/440 v. Chr."]),
        (None, [None, "", "n.d.", "unknown", 0, 17, "164", 9999, 45123, "-500", "12/06/60"]),
    ],
)
def test_years(expected, spellings):
    found = {str(value): span(parse_years(value, "catalogue")) for value in spellings}
    assert found == dict.fromkeys(found, expected)


@pytest.mark.parametrize(
    ("earliest", "latest", "expected"),
    [
        ("1655", "1660.0", (1655, 1660)),
        ("17", "1650.0", (1650, 1650)),
        ("1624", "25.0", (1624, 1624)),
        ("1651", "653.0", None),
        ("1520", "1510.0", (1510, 1520)),
        ("2160", "1994.0", (1994, 1994)),
        ("901", "1000.0", (901, 1000)),
        ("17", "18.0", None),
    ],
)
def test_two_cells(earliest, latest, expected):
    assert span(years_between(earliest, latest, "catalogue")) == expected


@pytest.mark.parametrize(
    ("stem", "expected"),
    [
        ("steen_the-tavern-1665", (1665, 1665)),
        ("London sewers 1850-1855", (1850, 1855)),
        ("IMG_1665", None),
        ("SK-A-1718", None),
        ("old herbal page 1665", None),
        ("old herbal scanned 2019-03-02", None),
        ("old herbal 1597 reprint 1927", None),
        ("old herbal 016650", None),
    ],
)
def test_years_in_file_names(stem, expected):
    assert span(years_in_name(stem, words=2)) == expected


@given(
    st.lists(st.sampled_from([*"0169-/.,sxi ?²٣", "1650", "BC", "AD", "th c", "sec"])).map("".join)
)
def test_any_text_gives_a_sane_range_or_none(text):
    years = parse_years(text, "tei")
    assert years is None or years.first <= years.last < 2200
