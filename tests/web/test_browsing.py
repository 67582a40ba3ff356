import re

import pytest
from playwright.sync_api import expect
from web.harness import serving

from pomander.web import create_app


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def test_the_tree_leads_to_a_source_with_its_evidence(page, url, collection, ids):
    page.goto(url)
    expect(page.locator(".lead")).to_contain_text("3 pictures")
    expect(page.locator(".cover h2").first).to_have_text("Coffee")
    expect(page.locator(".cover img").first).not_to_have_js_property("naturalWidth", 0)
    page.get_by_role("button", name="Kinds of Drink").click()
    page.locator("#tree").get_by_role("link", name="Coffee: 1 picture, 2 passages").click()

    expect(page).to_have_url(f"{url}sources/coffee")
    expect(page.locator("h1")).to_have_text("Coffee")
    expect(page.locator("blockquote[lang=de] mark")).to_have_text("Kaffee")
    # Letters beyond 16 bits come before this word.
    expect(page.locator("blockquote[lang=en] mark")).to_have_text("coffee")

    picture, box = page.locator(".picture img"), page.locator(".box:visible")
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    item = collection.item(ids["coffee"])
    shown = box.get_attribute("data-source")
    assert "coffee" in collection.vocabulary.lineage(shown)
    assert box.inner_text().lower() == collection.vocabulary[shown].label()
    [stored] = [one.box for one in item.sightings if one.source == shown]
    frame, drawn = picture.bounding_box(), box.bounding_box()
    scale = item.width / frame["width"]
    placed = (drawn["x"] - frame["x"], drawn["y"] - frame["y"], drawn["width"], drawn["height"])
    assert [side * scale for side in placed] == pytest.approx(stored, abs=3)

    expect(region(page, "Occurs with").get_by_role("link", name="Tobacco")).to_be_visible()
    expect(page.locator(".band.passages")).to_contain_text("1 undated")
    page.get_by_role("link", name="1790s: 1 passage").click()
    expect(page.locator(".passage-card h3")).to_have_text(["Das Kaffeehaus"])


def test_a_search_with_filters_can_be_shared_and_gone_back_to(page, url):
    page.goto(url)
    expect(page.locator("h1")).to_be_visible()
    page.keyboard.press("/")
    page.keyboard.type("Kaffee\n")
    expect(page.locator("article")).to_have_count(3)

    page.get_by_role("combobox", name="Kind").select_option("passage")
    page.get_by_label("From year").fill("1700")
    page.get_by_role("button", name="Search", exact=True).click()
    expect(page).to_have_url(f"{url}search?q=Kaffee&kind=passage&first_year=1700")
    page.reload()
    expect(page.locator("article h3")).to_have_text(["Das Kaffeehaus"])
    expect(page.get_by_label("From year")).to_have_value("1700")
    expect(page.get_by_role("link", name="1 undated left out")).to_be_visible()
    page.go_back()
    expect(page.locator("article")).to_have_count(3)

    page.goto(f"{url}search?tone=foul&language=en&sort=year")
    expect(page.locator("article h3").first).to_have_text("A Stable Yard")
    expect(page.locator("article mark").first).to_have_attribute("data-tone", "foul")


def test_a_search_by_a_passage_or_a_picture(page, url, coffee, download_rows):
    page.goto(f"{url}search?q=fish")
    page.get_by_text("Search by a passage or a picture").click()
    page.get_by_role("textbox", name="Passage").fill(
        "Une forte odeur de cheval montait de la cour."
    )
    page.get_by_role("button", name="Search", exact=True).click()
    expect(page.locator("article h3")).to_have_text(["Mare"])

    page.get_by_role("combobox", name="Kind").select_option("passage")
    page.locator("input[type=file]").set_input_files(coffee)
    expect(page.locator(".passage-card")).to_have_count(2)
    assert len(download_rows(page.get_by_role("button", name="Download CSV"))) == 2


def test_every_list_downloads_as_csv(page, url, ids, download_rows):
    def rows(name):
        return download_rows(region(page, name).get_by_role("link", name="Download CSV"))

    page.goto(f"{url}sources/coffee")
    assert [row["title"] for row in rows("Pictures")] == ["A Cup"]
    assert {row["words"] for row in rows("Passages")} == {"Kaffee", "coffee"}
    assert sum(int(row["passages"]) for row in rows("Timeline")) == 2
    assert "tobacco" in {row["id"] for row in rows("Occurs with")}
    counts = download_rows(page.get_by_role("link", name="Counts as CSV"))
    assert {row["id"]: row["passages"] for row in counts}["fish"] == "30"

    page.goto(f"{url}search?source=fish")
    expect(page.locator("article")).to_have_count(24)
    assert len(rows("Results")) == 30
    page.goto(f"{url}items/{ids['horse']}")
    assert [row["title"] for row in rows("Passages to hang beside it")] == ["A Stable Yard"]


def test_users_text_stays_text(page, url, ids):
    markup = "<img src=x onerror=alert(1)>"
    for path in (f"items/{ids['cat']}", f"items/{ids['letter']}", f"search?source={markup}"):
        page.goto(url + path)
        expect(page.locator("main")).to_contain_text(markup)
        expect(page.locator("img[src=x]")).to_have_count(0)


def test_empty_and_wrong_views_say_what_is_the_matter(page, url):
    for path, says in [
        ("search?q=camphor", "nothing that smells of camphor"),
        ("sources/camphor", "Nothing in this collection smells of it"),
        ("sources/unicorn", "no source 'unicorn'"),
        ("items/999999", "no item 999999"),
        ("search?first_year=1800&last_year=1700", "wrong way round"),
        ("verdicts", "No verdict yet"),
        ("nowhere", "No such page"),
    ]:
        page.goto(url + path)
        expect(page.locator(".message")).to_contain_text(says)


def test_a_collection_with_no_smell_says_how_to_fill_it(page, index, tmp_path):
    (book := tmp_path / "sums.txt").write_text("The clerk wrote down the sum.", "utf-8")
    with serving(create_app(index(tmp_path / "collection", [book]))) as url:
        page.goto(url)
        expect(page.locator(".message")).to_contain_text("pomander index")


def test_every_page_fits_a_phone(page, url, ids, collection):
    collection.judge_pair(ids["coffee"], ids["letter"], "accepted")
    page.set_viewport_size({"width": 340, "height": 700})
    items = [f"items/{ids[name]}" for name in ("cat", "coffee", "letter")]
    for path in ("search", *items, "compare", "verdicts", "reference", "sources/coffee", ""):
        page.goto(url + path)
        expect(page.locator("main")).to_have_attribute("aria-busy", "false")
        expect(page.get_by_role("alert")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, path
    page.get_by_text("All sources").click()
    page.locator("#tree").get_by_role("link", name=re.compile("^Animal:")).click()
    expect(page.locator("h1")).to_have_text("Animal")


def test_the_keyboard_alone_reaches_an_item_and_its_partner(page, url):
    page.goto(f"{url}sources/horse")
    expect(page.locator("h1")).to_have_text("Horse")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Skip to the content")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("j")
    expect(page.locator(".picture-card")).to_have_css("outline-style", "solid")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Mare")
    expect(page.locator(".passage-card mark")).to_have_text("horses")
    page.keyboard.press("?")
    expect(region(page, "Keys")).to_be_visible()
