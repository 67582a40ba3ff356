from PIL import Image
from playwright.sync_api import expect

GERMAN = "Der Duft von Kaffee zog durch das ganze Haus."


def test_a_pasted_passage_and_a_dropped_scan_get_an_answer(page, bare_url, coffee, cat, tmp_path):
    page.goto(bare_url)
    expect(page.get_by_role("link", name="Browse")).to_be_hidden()
    page.get_by_label("Passage").fill(GERMAN)
    Image.open(coffee).resize((300, 200)).save(scan := tmp_path / "cup.tif")
    dropped = page.evaluate_handle(
        """(bytes) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "cup.tif"));
            return transfer;
        }""",
        list(scan.read_bytes()),
    )
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": dropped})

    answer = page.get_by_role("region", name="Answer")
    expect(answer.locator(".badge")).to_have_text("YES")
    expect(answer.locator("h2")).to_have_text("Both evoke coffee")
    expect(answer.locator("blockquote[lang=de] mark")).to_have_text("Kaffee")
    expect(answer.locator(".box:visible")).to_have_text("Coffee")
    answer.locator("img").scroll_into_view_if_needed()
    expect(answer.locator("img")).to_have_js_property("naturalWidth", 300)

    page.locator("input[type=file]").set_input_files(cat)
    expect(answer.locator(".badge")).to_have_text("NO")
    expect(answer.locator(".box[data-source=cat]")).to_be_visible()


def test_a_failure_is_shown_in_place_of_an_answer(page, bare_url, coffee):
    page.goto(f"{bare_url}compare")
    page.get_by_label("Passage").fill(GERMAN)
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_role("alert")).to_contain_text("choose a picture")

    cut_off = {"name": "cut.jpg", "mimeType": "image/jpeg", "buffer": coffee.read_bytes()[:5000]}
    page.locator("input[type=file]").set_input_files(cut_off)
    expect(page.get_by_role("alert")).to_contain_text("cut.jpg: this JPEG file is truncated")
    expect(page.locator(".badge")).to_have_count(0)
    expect(page.get_by_label("Passage")).to_have_value(GERMAN)


def test_a_comparison_with_a_picture_of_the_collection_can_be_shared(page, url, ids):
    page.goto(f"{url}items/{ids['coffee']}")
    page.get_by_role("link", name="Compare with your own passage").click()
    page.get_by_role("textbox", name="Passage").fill(GERMAN)
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".badge")).to_have_text("YES")
    page.reload()
    expect(page.locator(".badge")).to_have_text("YES")
