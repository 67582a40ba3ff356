from lxml import html

from pomander import evaluate
from pomander.evaluation.report import render_report
from pomander.formats.locations import Locator

TEXT = "<script>alert(1)</script> 😀 smelt of coffee"
EVIDENCE = {"source": "<b>coffee", "words": "coffee", "start": len(TEXT) - 6, "end": len(TEXT)}
EVIDENCE |= {"text_score": 0.9, "image_score": 0.8, "box": [150, 100, 300, 200]}


def page(coffee, *answers):
    gold = [
        {"id": n, "text": TEXT, "image": coffee.name, "subtask1_label": "NO"}
        for n in range(len(answers))
    ]
    answered = [{"id": n, "subtask1_label": "YES", **one} for n, one in enumerate(answers)]
    report = render_report(evaluate(gold, answered), Locator(coffee.parent), "<i>heading")
    return html.fromstring(report)


def test_the_report_draws_the_evidence_of_the_worst_error_first(coffee):
    report = page(coffee, {"score": 0.6}, {"score": 0.9, "evidence": [EVIDENCE]})
    worst, other = report.xpath("//article")
    assert worst.xpath(".//mark/text()") == ["coffee"]
    [box] = worst.xpath(".//*[@class='box']/@style")
    assert box == "left: 25.0%; top: 25.0%; width: 50.0%; height: 50.0%"
    assert not other.xpath(".//mark")
    assert report.xpath("//*[@class='confusion']//td/text()") == ["0", "0", "2", "0"]
    assert report.xpath("//svg/polyline")


def test_the_report_needs_no_other_file_and_shows_text_as_text(coffee):
    report = page(coffee, {"evidence": [EVIDENCE]})
    assert report.xpath("//blockquote")[0].text_content() == TEXT
    assert not report.xpath("//script | //link | //i | //*[@class='box']//b | //@href")
    assert [source[:16] for source in report.xpath("//@src")] == ["data:image/jpeg;"]


def test_missing_pictures_odd_evidence_and_failures_do_not_stop_the_report(coffee):
    odd = [{"evidence": value} for value in ("text", 3, [{"source": "rose"}], [None])]
    report = page(coffee, *odd, {"image": "gone.jpg"}, {"error": "The file is empty."})
    assert len(report.xpath("//article")) == 5
    assert "gone.jpg" in report.xpath("//article")[4].text_content()
    assert "The file is empty." in report.text_content()
