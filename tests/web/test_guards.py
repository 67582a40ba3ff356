import http.client
import re
from pathlib import Path

import httpx
import pytest
from web.harness import serving

import pomander.web
from pomander.web import create_app
from pomander.web.guards import MAX_UPLOAD_BYTES


@pytest.mark.parametrize("path", ["/", "/api/about", "/static/js/main.js"])
@pytest.mark.parametrize(
    "host", ["museum.example", "localhost.example", "x@localhost", "192.0.2.1", "[::1"]
)
def test_a_foreign_host_header_is_refused(bare_api, path, host):
    response = bare_api.get(path, headers={"Host": host})
    assert response.status_code == 400
    assert "only at the address" in response.json()["detail"]


@pytest.mark.parametrize("host", ["localhost:8765", "LOCALHOST", "127.0.0.1:9", "[::1]:8765"])
def test_loopback_names_are_answered(bare_api, host):
    assert bare_api.get("/api/about", headers={"Host": host}).status_code == 200


def test_listening_everywhere_admits_addresses_but_no_foreign_names():
    with serving(create_app(host="0.0.0.0")) as url, httpx.Client(trust_env=False) as client:
        assert client.get(url, headers={"Host": "192.0.2.1:8765"}).status_code == 200
        assert client.get(url, headers={"Host": "museum.example"}).status_code == 400


def test_a_cross_site_write_is_refused_and_changes_nothing(api, collection, ids):
    path, verdict = f"/api/items/{ids['cat']}/sources/cat", {"verdict": "rejected"}
    for headers in (
        {"Origin": "http://museum.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        assert api.put(path, json=verdict, headers=headers).status_code == 403
        assert api.post("/api/compare", headers=headers).status_code == 403
    assert collection.item(ids["cat"]).verdicts == {}


def test_another_site_may_link_to_the_explorer_but_not_load_from_it(bare_api):
    def asked_for(use):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": use}
        return bare_api.get("/compare", headers=headers).status_code

    assert [asked_for(use) for use in ("document", "image", "iframe")] == [200, 403, 403]


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(bare_api):
    connection = http.client.HTTPConnection("127.0.0.1", bare_api.base_url.port, timeout=30)
    connection.request("POST", "/api/compare", headers={"Content-Length": MAX_UPLOAD_BYTES + 1})
    response = connection.getresponse()
    assert response.status == 413
    assert b"at most 500 MB" in response.read()
    connection.close()


def test_an_upload_of_unstated_length_is_limited_too(monkeypatch):
    monkeypatch.setattr("pomander.web.app.MAX_UPLOAD_BYTES", 1000)
    head = b'--b\r\nContent-Disposition: form-data; name="picture"; filename="a"\r\n\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    with serving(create_app()) as url, httpx.Client(trust_env=False) as client:
        body = iter([head + b"x" * 2000])
        assert client.post(f"{url}api/preview", content=body, headers=headers).status_code == 413


def test_a_request_cannot_name_a_file_or_url_as_its_picture(api, url, coffee, ids):
    for named in (str(coffee), f"{url}api/items/{ids['coffee']}/picture"):
        for field in ("picture", "item", "image"):
            form = {"text": "It smelled of coffee.", field: named}
            assert api.post("/api/compare", data=form).status_code == 400
        assert api.get("/api/search", params={"like": named}).status_code == 400
        assert (
            api.get("/api/search", params={"image": named}).json() == api.get("/api/search").json()
        )


def test_only_the_collections_pictures_and_the_pages_own_files_are_served(api, ids):
    assert api.get(f"/api/items/{ids['coffee']}/picture").status_code == 200
    assert api.get(f"/api/items/{ids['stable']}/picture").status_code == 404
    assert api.get("/api/items/999999/picture").status_code == 404
    assert api.get("/static/%2e%2e/app.py").status_code == 404


def test_every_answer_carries_a_strict_policy(bare_api):
    for path in ("/", "/api/about", "/nowhere"):
        headers = bare_api.get(path).headers
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["X-Content-Type-Options"] == "nosniff"


def test_the_page_names_no_other_site(bare_api):
    static = Path(pomander.web.__file__).with_name("static")
    texts = [
        file.read_bytes() for file in static.rglob("*") if file.suffix in (".js", ".css", ".html")
    ]
    named = {url for text in texts for url in re.findall(rb"https?://[^\s\"']+", text)}
    assert texts
    assert not named
    assert bare_api.get("/docs").status_code == bare_api.get("/redoc").status_code == 404
