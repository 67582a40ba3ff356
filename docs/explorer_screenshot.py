"""Make explorer.png from the demo's collection: python docs/explorer_screenshot.py"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from pomander.demo import build_collection
from pomander.web import create_app

DOCS = Path(__file__).resolve().parent


def main():
    sys.path.insert(0, str(DOCS.parent / "tests"))
    from web.harness import find_chromium, launch, serving

    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        collection = build_collection(Path(scratch, "demo"))
        [cup] = [hit.item for hit in collection.search(source="coffee").hits if hit.sightings][:1]
        browser = launch(playwright, find_chromium(playwright) or sys.exit("Chromium is missing."))
        with serving(create_app(collection)) as url:
            page = browser.new_page(viewport={"width": 1280, "height": 938})
            page.goto(f"{url}items/{cup.id}", wait_until="networkidle")
            screenshot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            browser.close()
    screenshot.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3).save(
        DOCS / "explorer.png", optimize=True
    )


if __name__ == "__main__":
    main()
