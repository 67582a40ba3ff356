import csv
import io
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from web.harness import serving

from pomander.cache import cache_folder
from pomander.records import Box, Mention, Names, Sighting, Source
from pomander.vocabulary import builtin_vocabulary
from pomander.web import create_app
from pomander.web.views import finest, marked


def test_every_request_is_documented_and_typed(bare_api):
    description = bare_api.get("/api/openapi.json").json()
    operations = [one for methods in description["paths"].values() for one in methods.values()]
    assert len(operations) > 20
    assert all(one["description"] and one["responses"]["200"]["content"] for one in operations)
    answer = description["paths"]["/api/search"]["get"]["responses"]["200"]["content"]
    assert answer["application/json"]["schema"]["$ref"].endswith("/HitPage")


def test_the_trees_counts_are_the_searches_totals(api):
    counted = [source for source in api.get("/api/sources").json() if source["passages"]]
    assert {"horse", "animal", "coffee", "fish"} <= {source["id"] for source in counted}
    for source in counted:
        found = api.get("/api/search", params={"source": source["id"], "min_score": 0.5}).json()
        assert found["total"] == source["images"] + source["passages"]


def test_bad_requests_name_their_cause(api):
    for path, status, cause in [
        ("/api/search?source=unicorn", 400, "no source 'unicorn'"),
        ("/api/search?first_year=soon", 400, "first_year"),
        ("/api/search?first_year=1800&last_year=1700", 400, "wrong way round"),
        ("/api/search?language=Klingon", 400, "not supported"),
        ("/api/search?q=rose&source=rose", 400, "one thing"),
        ("/api/search?limit=100000", 400, "limit"),
        ("/api/search?min_score=nan", 400, "min_score"),
        (f"/api/search?offset={10**30}", 400, "offset"),
        ("/api/search.csv?source=unicorn", 400, "no source 'unicorn'"),
        ("/api/timeline?source=unicorn", 400, "no source 'unicorn'"),
        ("/api/related?source=unicorn", 400, "no source 'unicorn'"),
        ("/api/source?source=unicorn", 404, "no source 'unicorn'"),
        ("/api/items/999999", 404, "no item 999999"),
        (f"/api/items/{10**30}", 400, "id"),
    ]:
        response = api.get(path)
        assert (path, response.status_code) == (path, status)
        assert cause in response.json()["detail"]


def test_a_query_is_only_ever_words(api):
    for words in ['"', "quay AND (", "'; DROP TABLE items; --", "quay*", "\x00", "%"]:
        assert api.get("/api/search", params={"q": words, "kind": "passage"}).status_code == 200
    [hit, *_] = api.get("/api/search", params={"q": "quay", "kind": "passage"}).json()["hits"]
    assert [part["text"] for part in hit["item"]["segments"] if part["highlight"]] == ["quay"]


def test_a_table_holds_every_hit_and_no_formula(api):
    response = api.get("/api/search.csv", params={"kind": "passage", "limit": 1, "offset": 5})
    assert response.content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
    assert len(rows) == api.get("/api/search?kind=passage").json()["total"] > 30
    [title] = [row["title"] for row in rows if "1+1" in row["title"]]
    assert not title.startswith("=")


def test_without_a_collection_browsing_says_what_to_do(bare_api):
    assert bare_api.get("/api/about").json()["collection"] is None
    assert "--collection" in bare_api.get("/api/search").json()["detail"]


def test_a_thumbnail_is_kept_checked_and_mended(api, ids):
    path = f"/api/items/{ids['coffee']}/picture"
    first = api.get(path)
    assert max(Image.open(io.BytesIO(first.content)).size) <= 640
    assert api.get(path, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304
    kept = list(cache_folder("thumbnails").iterdir())
    assert kept
    for file in kept:
        file.write_bytes(file.read_bytes()[:100])
    assert api.get(path).content == first.content


def test_a_picture_whose_file_has_gone_is_still_listed(index, tmp_path, cat):
    picture = shutil.copy(cat, tmp_path / "cat.jpg")
    collection = index(tmp_path / "collection", [picture])
    picture.unlink()
    with serving(create_app(collection)) as url, httpx.Client(base_url=url, trust_env=False) as api:
        [hit] = api.get("/api/search?source=cat").json()["hits"]
        response = api.get(f"/api/items/{hit['item']['id']}/picture")
    assert response.status_code == 404
    assert "has moved" in response.json()["detail"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_names_that_are_not_unicode_are_shown(index, tmp_path, cat):
    picture = shutil.copy(cat, tmp_path / os.fsdecode(b"K\xe4tzchen.jpg"))
    collection = index(tmp_path / os.fsdecode(b"S\xe4le"), [picture])
    with serving(create_app(collection)) as url, httpx.Client(base_url=url, trust_env=False) as api:
        assert api.get("/api/about").json()["collection"]["name"].endswith("le")
        [hit] = api.get("/api/search?source=cat").json()["hits"]
        path = f"/api/items/{hit['item']['id']}/picture"
        assert api.get(path).status_code == 200
        picture.write_bytes(b"")
        assert "tzchen.jpg: the file is empty" in api.get(path).json()["detail"]


def test_sources_added_while_serving_are_browsed_and_compared(api, collection, ids):
    def passage_sources():
        form = {"text": "The hall stank of fustwort.", "item": ids["cat"], "language": "en"}
        answer = api.post("/api/compare", data=form).json()
        return [finding["source"] for finding in answer["passage"]["findings"]]

    assert "fust/wort" not in passage_sources()
    own = Source("fust/wort", "plant", names={"en": Names(("fustwort",))})
    collection.index(vocabulary=builtin_vocabulary().extended([own]))
    assert "fust/wort" in passage_sources()
    judged = api.put(f"/api/items/{ids['cat']}/sources/fust%2Fwort", json={"verdict": "accepted"})
    assert judged.json()["verdicts"] == {"fust/wort": "accepted"}
    assert {one["id"]: one["images"] for one in api.get("/api/sources").json()}["fust/wort"] == 1


def test_many_clients_read_and_judge_while_books_are_indexed(api, collection, ids, tmp_path):
    for number in range(20):
        (tmp_path / f"book {number}.txt").write_text(f"Room {number} smelled of garlic.", "utf-8")

    def visit(number):
        verdict = {"verdict": ("accepted", "rejected")[number % 2]}
        judged = api.put(f"/api/items/{ids['cat']}/sources/cat", json=verdict)
        return {judged.status_code, api.get("/api/search?source=garlic").status_code}

    with ThreadPoolExecutor(9) as pool:
        indexing = pool.submit(collection.index, sorted(tmp_path.glob("book*")))
        assert set().union(*pool.map(visit, range(40))) == {200}
        indexing.result()
    assert api.get("/api/search?source=garlic").json()["total"] == 20


@given(st.text(), st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30))))
def test_the_segments_give_back_the_text(text, spans):
    mentions = [Mention("rose", 0.9, start, end, text[start:end]) for start, end in spans]
    segments = marked(text, mentions)
    assert "".join(segment.text for segment in segments) == text
    assert {one.text for one in segments if one.highlight} <= {one.words for one in mentions}


@pytest.mark.parametrize(("rose", "shown"), [(0.8, ["rose"]), (0.3, ["flower", "rose"])])
def test_a_broader_source_is_shown_only_if_it_adds_something(rose, shown):
    scores = {"plant": 0.9, "flower": 0.9, "rose": rose, "dog": 0.06}
    sightings = [Sighting(source, score, Box(0, 0, 1, 1)) for source, score in scores.items()]
    assert [one.source for one in finest(sightings, builtin_vocabulary())] == shown
