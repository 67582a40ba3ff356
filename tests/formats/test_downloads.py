import gzip
import threading
import time
from email.utils import formatdate

import pytest

from pomander.cache import cache_folder
from pomander.errors import InputError
from pomander.formats import limits
from pomander.formats.downloads import Downloader
from pomander.formats.parallel import in_parallel


def redirect(target):
    return lambda request: request.answer(302, headers={"Location": target})


def assert_refused(url, cause, downloader=None):
    with pytest.raises(InputError, match=cause) as refusal:
        (downloader or Downloader()).fetch(url)
    assert url in str(refusal.value)
    assert not [path for path in cache_folder("downloads").rglob("*") if path.is_file()]


def test_a_picture_is_fetched_once_under_pomanders_name(server, jpeg):
    server.url("/real.jpg", body := jpeg())
    url = server.url("/moved", redirect("/real.jpg"))
    assert Downloader().cached(url) is None
    paths = list(in_parallel(Downloader().fetch, [url] * 5))
    assert {*paths, Downloader().fetch(url)} == {Downloader().cached(url)}
    assert paths[0].read_bytes() == body
    assert [request.headers["User-Agent"][:9] for request in server.requests] == ["Pomander/"] * 2


def test_urls_that_end_alike_stay_apart(server, jpeg):
    bodies = [jpeg("red"), jpeg("blue")]
    urls = [server.url(f"/{n}/full/max/0/default.jpg", body) for n, body in enumerate(bodies)]
    assert [Downloader().fetch(url).read_bytes() for url in urls] == bodies


def test_a_damaged_entry_is_fetched_again(server, jpeg):
    url = server.url("/a.jpg", body := jpeg())
    Downloader().fetch(url).write_bytes(body[:100])
    assert Downloader().cached(url) is None
    assert Downloader().fetch(url).read_bytes() == body


@pytest.mark.parametrize("name", ["/a.jpg", "/book.txt", "/book.xml"])
def test_a_web_page_is_not_cached(server, name):
    assert_refused(server.url(name, b"<!DOCTYPE html><title>Log in</title>"), "web page")


@pytest.mark.parametrize("announced", [True, False])
def test_a_cut_off_body_is_not_cached(server, jpeg, announced):
    body = jpeg()
    headers = {"Content-Length": len(body) if announced else None}
    url = server.url("/a.jpg", lambda request: request.answer(200, body[:-60], headers))
    assert_refused(url, "cut off" if announced else "truncated")


def test_cut_off_xml_is_not_cached(server):
    assert_refused(server.url("/book.xml", b"<TEI><text>a ro"), "not well-formed")


def test_errors_and_bad_redirects(server, write, jpeg):
    assert_refused(server.url("/missing.jpg"), "404")
    assert_refused(server.url("/loop.jpg", redirect("/loop.jpg")), "redirects")
    local = write("private.jpg", jpeg()).as_uri()
    assert_refused(server.url("/local.jpg", redirect(local)), "not http")
    assert_refused("http://127.0.0.1:port/a.jpg", "cannot be fetched")


@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_is_obeyed(server, jpeg, status):
    times = []

    def busy_once(request):
        times.append(time.monotonic())
        request.answer(*((200, jpeg()) if times[1:] else (status, b"", {"Retry-After": 1})))

    assert Downloader().fetch(server.url("/a.jpg", busy_once)).exists()
    assert times[1] - times[0] >= 1


def test_a_long_wait_is_not_sat_out_nor_is_the_host_asked_again(server):
    later = {"Retry-After": formatdate(time.time() + 3600, usegmt=True)}
    downloader = Downloader()
    for name in ("/a.jpg", "/b.jpg"):
        url = server.url(name, lambda request: request.answer(429, headers=later))
        assert_refused(url, "Try again in 60 minutes", downloader)
    assert len(server.requests) == 1


def test_a_server_that_stays_busy(server):
    url = server.url("/a.jpg", lambda request: request.answer(503, headers={"Retry-After": 0}))
    assert_refused(url, "503")
    assert len(server.requests) == limits.ATTEMPTS


def test_a_silent_host_is_given_up(server):
    urls = [server.url(f"/{n}.jpg", lambda request: server.closing.wait()) for n in range(40)]
    errors = list(in_parallel(Downloader(timeout=0.2).fetch, urls))
    assert all(isinstance(error, InputError) for error in errors)
    assert "no answer for 0.2 seconds" in str(errors)
    assert "stopped answering" in str(errors[-1])
    assert len(server.requests) < 20


def test_few_connections_per_host(server, jpeg):
    open_now, most, body = set(), [], jpeg()

    def slow(request):
        open_now.add(threading.get_ident())
        time.sleep(0.05)
        most.append(len(open_now))
        open_now.remove(threading.get_ident())
        request.answer(200, body)

    urls = [server.url(f"/{n}.jpg", slow) for n in range(16)]
    assert all(path.exists() for path in in_parallel(Downloader().fetch, urls))
    assert 1 < max(most) <= limits.CONNECTIONS_PER_HOST


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (b"", {"Content-Length": 10**12}),
        (bytes(3 * limits.MB), {"Content-Length": None}),
        (gzip.compress(bytes(3 * limits.MB)), {"Content-Encoding": "gzip"}),
    ],
    ids=["announced", "unannounced", "compressed"],
)
def test_the_size_cap(server, monkeypatch, body, headers):
    monkeypatch.setattr(limits, "MAX_DOWNLOAD_BYTES", 2 * limits.MB)
    url = server.url("/a.jpg", lambda request: request.answer(200, body, headers))
    assert_refused(url, "limit of 2 MB")


def test_a_trickle_ends(server, monkeypatch):
    def trickle(request):
        request.answer(200, headers={"Content-Length": 10_000})
        while not server.closing.wait(0.02):
            request.wfile.write(b"x")

    monkeypatch.setattr(limits, "DOWNLOAD_SECONDS", 0.1)
    assert_refused(server.url("/a.jpg", trickle), "not done within")
