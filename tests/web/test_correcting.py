from playwright.sync_api import expect

from pomander.formats.pairs import read_pairs


def test_one_key_rejects_accepts_and_undoes(page, url, collection, ids):
    page.goto(f"{url}sources/horse")
    card = page.locator(".picture-card")
    expect(card).to_be_visible()
    page.keyboard.type("jr")
    expect(card).to_contain_text("Rejected by you")
    expect(page.locator(".passage-card")).to_be_focused()
    assert ids["horse"] not in {hit.item.id for hit in collection.search(source="horse").hits}

    page.keyboard.type("ka")
    expect(card).to_contain_text("Accepted by you")
    page.keyboard.press("u")
    expect(card).to_contain_text("Rejected by you")
    page.keyboard.press("u")
    expect(card).to_have_attribute("data-verdict", "")
    assert collection.item(ids["horse"]).verdicts == {}


def test_typing_judges_nothing(page, url, collection):
    page.goto(f"{url}search?source=horse")
    page.locator(".passage-card blockquote").click()
    page.keyboard.type("/jar")
    expect(page.get_by_label("Words")).to_have_value("jar")
    assert collection.verdicts().total == 0


def test_a_missed_source_is_added_and_survives_indexing(
    page, url, collection, ids, index, download_rows
):
    page.goto(f"{url}items/{ids['cat']}")
    expect(page.locator(".message")).to_contain_text("No partner yet")
    page.keyboard.type("mflibbertigibbet\n")
    expect(page.get_by_role("status")).to_contain_text("No source is called")
    page.get_by_label("Add a missed source").fill("Lavendel")
    page.keyboard.press("Enter")
    expect(page.locator("li[data-source=lavender]")).to_contain_text("Accepted by you")
    expect(page.locator(".passage-card mark")).to_have_text("lavender")

    index(collection.folder)
    page.goto(f"{url}search?source=lavender&kind=image")
    expect(page.locator("article")).to_contain_text("Accepted by you")
    [row] = download_rows(page.get_by_role("link", name="Download CSV"))
    assert row["accepted_by_user"] == "lavender"


def test_rejecting_an_items_source_takes_away_its_box_and_partners(page, url, ids):
    page.goto(f"{url}items/{ids['horse']}")
    row = page.locator("li[data-source=horse]")
    row.get_by_role("button", name="Reject").click()
    expect(page.locator(".box[data-source=horse]")).to_have_count(0)
    expect(page.locator(".passage-card")).to_have_count(0)
    page.reload()
    row.get_by_role("button", name="Rejected by you").click()
    expect(page.locator(".box[data-source=horse]")).to_be_visible()
    expect(page.locator(".passage-card")).to_have_count(1)


def test_judged_pairs_download_as_a_pairs_file(page, url, ids, download, download_rows, tmp_path):
    page.goto(f"{url}items/{ids['coffee']}")
    cards = page.locator(".passage-card")
    expect(cards).to_have_count(2)
    texts = cards.locator("blockquote").all_text_contents()
    cards.first.locator("blockquote").click()
    page.keyboard.type("ar")
    expect(cards.last).to_contain_text("Rejected by you")

    page.get_by_role("link", name="Verdicts").click()
    expect(page.locator(".ledger li")).to_have_count(2)
    file = tmp_path / "pairs.json"
    file.write_bytes(download(page.get_by_role("link", name="Download pairs for training")))
    records = read_pairs(file).records
    assert [(one["text"], one["subtask1_label"]) for one in records] == [
        (texts[0], "YES"),
        (texts[1], "NO"),
    ]
    rows = download_rows(page.get_by_role("link", name="Download CSV"))
    assert [row["verdict"] for row in rows] == ["rejected", "accepted"]


def test_rejecting_on_one_page_skips_nothing_on_the_next(page, url):
    page.goto(f"{url}search?source=fish")
    expect(page.locator("article")).to_have_count(24)
    first = page.locator("blockquote").all_text_contents()
    page.keyboard.type("jrr")
    expect(page.locator("[data-verdict=rejected]")).to_have_count(2)
    page.get_by_role("link", name="Next").click()
    expect(page.locator("article")).to_have_count(6)
    assert len({*first, *page.locator("blockquote").all_text_contents()}) == 30


def test_a_verdict_that_was_not_stored_is_not_shown_as_stored(page, url):
    page.goto(f"{url}sources/horse")
    expect(page.locator(".picture-card")).to_be_visible()
    page.context.set_offline(True)
    page.keyboard.type("ja")
    expect(page.get_by_role("status")).to_contain_text("does not answer")
    expect(page.get_by_text("Accepted by you")).to_have_count(0)
