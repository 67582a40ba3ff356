"""Time the explorer's list pages on a large collection, then load it while `index` writes.

    python benchmarks/synthetic.py FOLDER
    python benchmarks/explorer.py FOLDER [--clients 20] [--seconds 20]

It works on a copy, through a real `pomander serve` on loopback. A page's time is that of all the
JSON requests that the page makes, one after another; a browser sends them side by side.
"""

import argparse
import random
import shutil
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil
from harness import running, serving

from pomander.demo import FOLDER as DEMO

TARGET_SECONDS = 0.2
ROUNDS = 7
BOOKS, REPEATS = 1000, 20


def list_pages(client):
    """Each page's requests, for the commonest source, which is the slowest."""
    top = client.get("/api/covers").json()[0]["source"]["id"]
    search = f"/api/search?limit=24&source={top}"
    picture, passage = (
        client.get(f"{search}&kind={kind}").json()["hits"][0]["item"]
        for kind in ("image", "passage")
    )
    word = picture["findings"][0]["source"]
    free = passage["segments"][0]["text"].split()[0]
    middle = client.get(search).json()["total"] // 2
    pages = {
        "first page": ["/api/timeline", "/api/covers"],
        "source": [
            *(f"/api/{part}?source={top}" for part in ("source", "timeline", "related")),
            f"/api/search?source={top}&kind=image&min_score=0.5&limit=10",
            f"/api/search?source={top}&kind=passage&min_score=0.5&limit=6",
        ],
        "all pictures": ["/api/search?limit=24&kind=image"],
        "search by source": [search],
        "the same, halfway down": [f"{search}&offset={middle}"],
        "the same, by year": [f"{search}&sort=year"],
        "the same, filtered": [f"{search}&language=de&tone=foul&first_year=1700&last_year=1750"],
        "search by name": [f"/api/search?limit=24&q={word}"],
        "free text in passages": [f"/api/search?limit=24&kind=passage&q={free}"],
        "similar pictures": [f"/api/search?limit=24&kind=image&like={picture['id']}"],
        "verdicts": ["/api/verdicts"],
    }
    for name, item in (("picture", picture), ("passage", passage)):
        path = f"/api/items/{item['id']}"
        pages[f"{name} with partners"] = [path, f"{path}/partners?limit=12"]
    on_every_page = ["/api/about", "/api/sources"]
    return {name: on_every_page + paths for name, paths in pages.items()}, picture["id"]


def time_pages(client, pages, server):
    """Print each page's times, and return whether all are on target."""
    print(f"{'page':26}{'first':>9}{'median':>9}{'slowest':>9}{'server CPU':>12}  (ms)")
    medians = []
    for name, paths in pages.items():
        times = []
        for number in range(ROUNDS + 1):
            if number == 1:
                cpu = sum(server.cpu_times()[:2])
            start = time.perf_counter()
            for path in paths:
                client.get(path).raise_for_status()
            times.append(time.perf_counter() - start)
        cpu = (sum(server.cpu_times()[:2]) - cpu) / ROUNDS
        first, *warm = times
        medians.append(statistics.median(warm))
        figures = "".join(f"{value * 1000:9.0f}" for value in (first, medians[-1], max(warm)))
        print(f"{name:26}{figures}{cpu * 1000:12.0f}", flush=True)
    return max(medians) < TARGET_SECONDS


def write_books(folder):
    """More than an index run gets through while the clients are at work."""
    texts = [path.read_text(encoding="utf-8") for path in sorted((DEMO / "texts").iterdir())]
    shutil.copytree(DEMO / "pictures", folder)
    for number in range(BOOKS):
        text = f"{number}\n\n" + f"{texts[number % len(texts)]}\n" * REPEATS
        (folder / f"book-{number}.txt").write_text(text, encoding="utf-8")


def crowd(client, pages, picture, indexer, clients, seconds):
    """Clients browse and judge with no pause, from the index run's first write."""

    def held():
        collection = client.get("/api/about").json()["collection"]
        return collection["images"] + collection["passages"]

    def visit(number):
        chance, outcomes = random.Random(number), []
        with httpx.Client(base_url=client.base_url, trust_env=False, timeout=60) as own:
            while time.monotonic() < deadline and indexer.poll() is None:
                requests = [("GET", path, None) for path in chance.choice([*pages.values()])]
                verdict = {"verdict": chance.choice(["accepted", "rejected", None])}
                requests.append(("PUT", f"/api/items/{picture}/sources/lemon", verdict))
                for method, path, body in requests:
                    start = time.perf_counter()
                    try:
                        status = own.request(method, path, json=body).status_code
                    except httpx.HTTPError as error:
                        status = type(error).__name__
                    outcomes.append((status, time.perf_counter() - start))
        return outcomes

    before, deadline = held(), time.monotonic() + 120
    while held() == before and indexer.poll() is None and time.monotonic() < deadline:
        time.sleep(0.2)
    before, start = held(), time.monotonic()
    deadline = start + seconds
    with ThreadPoolExecutor(clients) as pool:
        outcomes = [one for own in pool.map(visit, range(clients)) for one in own]
    written, errors = held() - before, Counter(status for status, _ in outcomes if status != 200)
    times = [seconds for _, seconds in outcomes] or [0]
    print(
        f"\n{clients} clients for {time.monotonic() - start:.0f} s, while `index` wrote "
        f"{written:,} items: {len(outcomes):,} requests, {errors.total()} errors {dict(errors)}; "
        f"median {statistics.median(times) * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms"
    )
    return written > 0 and not errors and indexer.poll() in (None, 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="a collection made by synthetic.py")
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=20)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(args.folder, Path(scratch, "collection"))
        write_books(books := Path(scratch, "books"))
        with serving(copy) as (client, server):
            held = client.get("/api/about").json()["collection"]
            print(f"{held['images']:,} pictures, {held['passages']:,} passages\n")
            pages, picture = list_pages(client)
            quick = time_pages(client, pages, psutil.Process(server.pid))
            with running("index", books, "--collection", copy) as indexer:
                sound = crowd(client, pages, picture, indexer, args.clients, args.seconds)
    return 0 if quick and sound else 1


if __name__ == "__main__":
    sys.exit(main())
