import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pomander.formats.image_service import reduced_url
from pomander.formats.inputs import Canvas, gather
from pomander.formats.manifests import paintings
from pomander.records import Box, Years


def manifest(*bodies, target="", **more):
    canvases = [
        {
            "id": f"urn:canvas:{n}",
            "type": "Canvas",
            "label": {"none": [f"f. {n}"]},
            "width": 4000,
            "height": 2000,
            "items": [{"items": [{"body": body, "target": f"urn:canvas:{n}{target}"}]}],
        }
        for n, body in enumerate(bodies, 1)
    ]
    label = {"de": ["Kräuterbuch"], "en": ["Herbal"]}
    return {"id": "urn:manifest", "type": "Manifest", "label": label, "items": canvases, **more}


def image(address, **more):
    return {"id": address, "type": "Image", **more}


def serve(server, path, value):
    return server.url(path, json.dumps(value).encode())


def test_version_3(server):
    service = {"id": server.url("/i"), "type": "ImageService3", "profile": "level1"}
    choice = {
        "type": "Choice",
        "items": [image(server.url("/day.jpg")), image(server.url("/x.jpg"))],
    }
    metadata = [
        {"label": {"en": ["Artist"]}, "value": {"none": ["<a href='x'>Merian &amp; son</a>"]}},
        {"label": {"en": ["Date digitised"]}, "value": {"en": ["1999"]}},
        {"label": {"en": ["Date"]}, "value": {"en": ["c. 1680"]}},
    ]
    bodies = image(server.url("/big.jpg"), service=[service]), choice, {"id": "a", "type": "Sound"}
    url = serve(server, "/m", manifest(*bodies, metadata=metadata))
    found = gather([url])
    first, second = found.items
    assert first.location == server.url("/i/full/1024,/0/default.jpg")
    assert second.location == server.url("/day.jpg")
    assert (first.origin, first.canvas) == (url, Canvas("urn:canvas:1", 4000, 2000, "urn:manifest"))
    assert (first.description.title, first.description.creator) == ("Herbal, f. 1", "Merian & son")
    assert first.description.years == Years(1680, 1680, "manifest")
    assert ([skip.failed for skip in found.skipped], found.reached) == ([False], [url])


def test_version_2_in_a_paged_collection(server):
    service = {"@id": server.url("/i/"), "profile": "http://iiif.io/api/image/2/level2.json"}
    resource = {"@id": server.url("/big.jpg"), "@type": "dctypes:Image", "service": service}
    canvas = {"@id": "c", "width": "3000", "height": 6000, "images": [{"resource": resource}]}
    label = [{"@value": "Roos", "@language": "nl"}, {"@value": "Rose", "@language": "en"}]
    book = {"@type": "sc:Manifest", "label": label, "sequences": [{"canvases": [canvas]}]}
    page = {"@type": "sc:Collection", "manifests": [{"@id": serve(server, "/m", book)}]}
    top = {"@type": "sc:Collection", "first": serve(server, "/page", page)}
    (work,) = gather([serve(server, "/top", top)]).items
    assert work.location == server.url("/i/full/512,/0/default.jpg")
    assert work.description.title == "Rose"


@pytest.mark.parametrize(
    ("service", "size", "ending"),
    [
        ({"profile": "level1"}, (800, 600), None),
        ({"profile": "level1"}, (20_000, 1000), "6720,/0/default.jpg"),
        ({"profile": "level2", "maxWidth": 600}, (2000, 4000), "300,/0/default.jpg"),
        ({"profile": ["level1.json", {"maxArea": 250_000}]}, (4000, 4000), "500,/0/default.jpg"),
        ({"profile": "image-api/1.1/compliance.html#level1"}, (2048, 2048), "1024,/0/native.jpg"),
        ({"profile": "level0"}, (4000, 2000), None),
        (
            {
                "type": "ImageService3",
                "profile": "level0",
                "sizes": [{"width": w, "height": w // 2} for w in (2000, 1000, 250)],
            },
            (4000, 2000),
            "1000,500/0/default.jpg",
        ),
    ],
)
def test_only_sizes_that_the_service_allows(service, size, ending):
    assert reduced_url({"id": "base", **service}, *size) == (ending and f"base/full/{ending}")


def test_a_picture_on_part_of_a_canvas():
    (painting,) = paintings(manifest(image("a.jpg"), target="#xywh=1,2,30,40"), "")
    assert painting.canvas.region == Box(1, 2, 30, 40)


def test_loops_end_and_a_missing_manifest_deletes_nothing(server):
    members = ["/top", "/good", "/good", "/missing", "/page.html"]
    serve(server, "/good", manifest(image(server.url("/a.jpg"))))
    server.url("/page.html", b"<html>Log in</html>")
    items = [{"id": server.url(path), "type": "Manifest"} for path in members]
    items.append(manifest(image(server.url("/embedded.jpg"))))
    found = gather([url := serve(server, "/top", {"type": "Collection", "items": items})])
    assert [work.location for work in found.items] == [
        server.url("/a.jpg"),
        server.url("/embedded.jpg"),
    ]
    assert [skip.location for skip in found.skipped] == [server.url(p) for p in members[3:]]
    assert (url in found.unreachable, found.reached, len(server.requests)) == (True, [], 4)


def test_a_manifest_without_a_type_is_not_taken_for_a_catalogue(write):
    path = write("m.json", '{"@context": "http://iiif.io/api/presentation/3/context.json"}')
    assert "not IIIF of type Manifest" in gather([path]).skipped[0].reason


def test_endless_collections_end(server):
    for n in range(30):
        serve(server, f"/{n}", {"type": "Collection", "items": [server.url(f"/{n + 1}")]})
    assert "limit of 16 levels" in gather([server.url("/0")]).skipped[0].reason


def test_a_remote_manifest_cannot_name_a_local_file(server, write):
    private = write("private.jpg")
    local = write("local.json", json.dumps(manifest(image("private.jpg"))))
    assert [work.location for work in gather([local]).items] == [str(private)]
    bodies = [image(private.as_uri()), image(private.as_posix()), image(f" FILE:{private}")]
    items = [serve(server, "/m", manifest(*bodies)), local.as_uri(), local.as_posix()]
    found = gather([serve(server, "/top", {"type": "Collection", "items": items})])
    assert all(work.location.startswith(server.url("/")) for work in found.items)
    assert sum("not an http" in skip.reason for skip in found.skipped) >= 3


def test_a_url_without_an_extension_may_be_a_picture(server, jpeg):
    (work,) = gather([url := server.url("/get?id=1", jpeg())]).items
    assert (work.kind, work.location) == ("image", url)


KEYS = "id type items body service sizes width height label value canvases images resource profile"
LEAVES = st.sampled_from([None, 0, 7, 5000, "", "Image", "Choice", "level1", "a.jpg"])


@given(
    st.recursive(
        LEAVES,
        lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS.split()), inner),
    )
)
def test_any_shape_of_manifest_can_be_read(value):
    odd = manifest(value, image("a.jpg", service=value), metadata=value, label=value)
    assert all(isinstance(painting.reference, str) for painting in paintings(odd, ""))


def test_the_cookbook(shared, server):
    samples = [*shared.glob("formats/iiif2/*.json"), *shared.glob("formats/iiif3/0*.json")]
    for sample in samples:
        text = sample.read_text(encoding="utf-8")
        server.url(
            f"/iiif/{sample.name}", re.sub(r"https?://[^/\"]+", server.url(""), text).encode()
        )
    counts = {s.stem: len(gather([server.url(f"/iiif/{s.name}")]).items) for s in samples}
    assert counts == dict.fromkeys(counts, 1) | {"0009-book-1": 5, "0032-collection": 2}
