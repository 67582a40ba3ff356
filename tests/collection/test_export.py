import json
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import jsonschema
import pytest
import rdflib
from collection.looking import passage, picture
from hypothesis import given
from hypothesis import strategies as st

from pomander.collection import Collection, Filters
from pomander.errors import OutputError
from pomander.formats.tables import read_table
from pomander.formats.tagged import Tagged
from pomander.formats.turtle import PREFIXES, write_turtle
from pomander.vocabulary import builtin_vocabulary

SMELLS = """
    SELECT ?id ?text ?who WHERE {
        ?emission a od:L12_Smell_Emission ; od:F1_generated [ a od:L11_Smell ] ;
            od:F3_had_source ?thing .
        ?thing crm:P137_exemplifies / skos:notation ?id .
        ?item crm:P67_refers_to ?emission .
        [] oa:hasBody ?thing ; prov:wasAttributedTo / rdf:type ?who .
        OPTIONAL { ?item rdf:value ?text }
    }
"""


def annotations(collection, path, **options):
    collection.export(path, **options)
    return json.loads(path.read_text("utf-8"))


@pytest.fixture
def served(shelf):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=shelf)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def manifest(address, *pictures):
    def canvas(name):
        body = {"id": f"{address}/pictures/{name}", "type": "Image"}
        painting = {"type": "Annotation", "motivation": "painting", "body": body}
        page = {"type": "AnnotationPage", "items": [painting]}
        size = {"width": 6000, "height": 4000}
        return {"id": f"{address}/canvas/{name}", "type": "Canvas", "items": [page]} | size

    return json.dumps(
        {
            "@context": "http://iiif.io/api/presentation/3/context.json",
            "id": f"{address}/manifest.json",
            "type": "Manifest",
            "label": {"en": ["Still lifes"]},
            "items": [canvas(name) for name in pictures],
        }
    )


@pytest.mark.parametrize("ending", ["csv", "xlsx", "jsonl"])
def test_tables_hold_every_item_with_its_catalogue(library, tmp_path, ending):
    count = library.export(tmp_path / f"all.{ending}")
    table = read_table(tmp_path / f"all.{ending}").rows
    size = library.summary()
    assert count == len(table) == size.images + size.passages
    [cup] = [row for row in table if row["location"].endswith("coffee.jpg")]
    assert (cup["title"], cup.get("extra", cup)["Inventory"]) == ("=A cup", "SK-1")
    assert library.export(tmp_path / f"more.{ending}", filters=Filters(mentions=True)) > count


def test_no_export_overwrites_an_input(library, master):
    for path in (master / "catalogue.csv", library.folder / "collection.sqlite"):
        with pytest.raises(OutputError, match="input"):
            library.export(path, format="table")


def test_annotations_point_at_words_and_give_no_path_away(library, master, tmp_path):
    page = annotations(
        library, tmp_path / "a.json", source="horse", base="https://museum.example/x"
    )
    [target] = [annotation["target"] for annotation in page["items"]]
    assert target["source"] == "https://museum.example/x/books/%C3%A9curie_1820.txt"
    quote, position = target["selector"]
    book = (master / "books/écurie_1820.txt").read_text("utf-8")
    assert book[position["start"] : position["end"]] == quote["exact"] == "cheval"


def test_a_manifest_is_annotated_on_its_canvases(shelf, served, tmp_path):
    (shelf / "manifest.json").write_text(manifest(served, "coffee.jpg", "cat.jpg"))
    collection = Collection(tmp_path / "c")
    assert collection.index(f"{served}/manifest.json").added == 2
    cup = picture(collection, "coffee.jpg")
    assert (
        collection.picture_file(cup.id).read_bytes() == (shelf / "pictures/coffee.jpg").read_bytes()
    )
    collection.judge_source(cup.id, "musk", "accepted")
    [added] = annotations(collection, tmp_path / "a.json", source="musk")["items"]
    assert added["target"] == f"{served}/canvas/coffee.jpg#xywh=0,0,6000,4000"
    assert added["creator"]["type"] == "Person"

    (shelf / "manifest.json").unlink()
    assert collection.index(f"{served}/manifest.json").removed == 0
    (shelf / "manifest.json").write_text(manifest(served, "coffee.jpg"))
    assert collection.index(f"{served}/manifest.json").removed == 1


def test_annotations_are_valid_iiif(collection, shared, tmp_path):
    collection.judge_source(passage(collection, "Rosen").id, "musk", "accepted")
    page = annotations(collection, tmp_path / "all of it.json", filters=Filters(mentions=True))
    schema = (shared / "formats/iiif3/schema.json").read_text("utf-8")
    assert not re.search(r'"\$ref": "[^#]', schema), "validating would fetch something"
    jsonschema.Draft7Validator(json.loads(schema)).validate(page)
    assert len({annotation["id"] for annotation in page["items"]}) == len(page["items"]) > 6


def test_turtle_answers_a_query_in_the_odeuropa_model(collection, tmp_path):
    roses = passage(collection, "Rosen")
    collection.judge_source(roses.id, "musk", "accepted")
    collection.export(tmp_path / "all.ttl", filters=Filters(mentions=True))
    graph = rdflib.Graph().parse(data=(tmp_path / "all.ttl").read_text("utf-8"), format="turtle")
    found = {
        (str(source), text and str(text), who.fragment)
        for source, text, who in graph.query(SMELLS, initNs=PREFIXES)
    }
    assert {("rose", roses.text, "SoftwareAgent"), ("musk", roses.text, "Person")} <= found
    assert ("cat", None, "SoftwareAgent") in found
    assert [text for source, text, _ in found if source == "horse"] == [
        passage(collection, "cheval").text
    ]


def test_turtle_uses_only_terms_that_the_ontology_has(library, shared, tmp_path):
    library.export(tmp_path / "all.ttl")
    terms = set(re.findall(r"\bod:\w+", (tmp_path / "all.ttl").read_text("utf-8")))
    ontology = (shared / "formats/odeuropa-ontology.owl").read_text("utf-8")
    assert len(terms) == 6
    assert terms <= set(re.findall(r"(?m)^od:\w+", ontology))


@given(st.text(min_size=1))
def test_any_text_stays_text_in_turtle(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "text.ttl"
    item = Tagged(1, f"/{text}", text, text, None, (), text=text, language="en", page=text)
    write_turtle([item], builtin_vocabulary(), path, "https://museum.example/", None)
    graph = rdflib.Graph().parse(data=path.read_bytes(), format="turtle")
    assert [str(value) for value in graph.objects(None, rdflib.RDF.value)] == [text]
