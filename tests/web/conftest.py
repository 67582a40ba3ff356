import csv
import io
import os
import shutil
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright
from web.harness import find_chromium, launch, serving

from pomander.collection import Collection
from pomander.web import create_app

MARKUP = "<img src=x onerror=alert(1)>"
FILLER = "The clerk wrote down the sum. He shut the book. Nobody spoke. It was late."
BOOKS = {
    "stable.txt": (
        ("A Stable Yard", "1655", "en"),
        [
            "The stable stank of horses, and the smell clung to his coat.",
            "A sweet scent of roses and lavender came over the wall.",
        ],
    ),
    "kaffee.txt": (
        ("Das Kaffeehaus", "1790", "de"),
        ["Aus der Küche drang der Duft von frischem Kaffee, und es roch nach Tabak."],
    ),
    "letter.txt": (
        (f"=1+1 {MARKUP} {'Unbroken' * 12}", "", "en"),
        [f"𝔄 letter 🌹 with {MARKUP} in it had the strong smell of coffee."],
    ),
    "harbour.txt": (
        ("The Harbour", "1820", "en"),
        [f"On day {day} the whole quay stank of rotten fish." for day in range(1, 31)],
    ),
}


@pytest.fixture(scope="session")
def archive(tmp_path_factory, coffee, cat):
    """Three pictures and four short books, with their catalogue."""
    folder = tmp_path_factory.mktemp("Archiv für Gerüche")
    rows = [("file", "title", "year", "language", "shelf")]
    pictures = [
        (coffee, "A Cup", "1905"),
        (cat, MARKUP, ""),
        (cat.with_stem("horse"), "Mare", "1650"),
    ]
    for picture, title, year in pictures:
        shutil.copy(picture, folder)
        rows.append((picture.name, title, year, "", MARKUP))
    for name, (description, sentences) in BOOKS.items():
        gap = f"\n\n{FILLER}\n\n" if description[2] == "en" else " "
        (folder / name).write_text(gap.join(sentences), encoding="utf-8")
        rows.append((name, *description, ""))
    with (folder / "catalogue.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return folder


@pytest.fixture(scope="session")
def index(archive):
    def index(folder, inputs=(archive, archive / "catalogue.csv")):
        collection = Collection(folder)
        collection.index(inputs)
        return collection

    return index


@pytest.fixture(scope="session")
def indexed(tmp_path_factory, index):
    return index(tmp_path_factory.mktemp("indexed") / "collection").folder


@pytest.fixture
def collection(indexed, tmp_path):
    """A copy of its own for each test, since verdicts change it."""
    folder = shutil.copytree(indexed, tmp_path / "museum")
    return Collection(folder)


@pytest.fixture
def ids(collection):
    """The first item of each file, by the file's name."""
    hits = collection.search(limit=None).hits
    return {
        Path(hit.item.location).stem: hit.item.id
        for hit in sorted(hits, key=lambda hit: -hit.item.id)
    }


@pytest.fixture
def url(collection):
    with serving(create_app(collection)) as url:
        yield url


@pytest.fixture(scope="session")
def bare_url():
    """An explorer with no collection."""
    with serving(create_app()) as url:
        yield url


@pytest.fixture
def api(url):
    with httpx.Client(base_url=url, trust_env=False, timeout=120) as client:
        yield client


@pytest.fixture(scope="session")
def bare_api(bare_url):
    with httpx.Client(base_url=bare_url, trust_env=False, timeout=120) as client:
        yield client


# Playwright keeps an event loop running, which must end before other folders' tests start.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if not (executable := find_chromium(playwright)):
            reason = (
                "the explorer's browser tests did not run: Chromium was not found. Install it, "
                "run `playwright install chromium`, or set POMANDER_BROWSER"
            )
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
        expect.set_options(timeout=30_000)
        browser = launch(playwright, executable)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """Fails the test on a script error, a breach of the policy or a request to another host."""
    faults = []

    def check_request(request):
        if not request.url.removeprefix("blob:").startswith("http://127.0.0.1:"):
            faults.append(request.url)

    def check_message(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    context = browser.new_context(viewport={"width": 1280, "height": 900})
    page = context.new_page()
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("request", check_request)
    page.on("console", check_message)
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def download(page):
    def download(link):
        with page.expect_download() as started:
            link.click()
        return Path(started.value.path()).read_bytes()

    return download


@pytest.fixture
def download_rows(download):
    return lambda link: list(csv.DictReader(io.StringIO(download(link).decode("utf-8-sig"))))
