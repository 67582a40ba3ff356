"""ALTO, any version: the words that OCR found on each page."""

from collections.abc import Iterator
from typing import Any

from pomander.formats.running_text import PARAGRAPH, SPACE, RunningText
from pomander.formats.xml_tree import local_name
from pomander.records import Description, Document


def read_alto(root: Any) -> Document:
    """The text in the file's order. ALTO's only dates are those of the OCR, so none is read."""
    text = RunningText()
    broken, whole = False, ""
    for number, page in enumerate(root.iter("{*}Page"), 1):
        text.turn_page(page.get("PRINTED_IMG_NR") or page.get("PHYSICAL_IMG_NR") or str(number))
        for place, element in enumerate(_content(page)):
            tag, half = local_name(element), element.get("SUBS_TYPE")
            if tag == "TextBlock":
                # A sentence runs on over a page's end.
                text.separate(SPACE if broken or not place else PARAGRAPH)
            elif tag == "HYP":
                broken = True
                if not whole:
                    text.glue()
            else:
                word = element.get("CONTENT", "")
                # The first half of a broken word may have spelled out all of it.
                if not (whole and half == "HypPart2"):
                    whole = element.get("SUBS_CONTENT", "") if half == "HypPart1" else ""
                    text.separate(SPACE)
                    text.write(whole or word)
                else:
                    stop = word[len(word.rstrip(".,;:!?")) :]
                    text.write("" if whole.endswith(stop) else stop)
                    whole = ""
                broken = half == "HypPart1"
    return text.document(Description())


def _content(page: Any) -> Iterator[Any]:
    for area in page:
        if local_name(area) not in ("TopMargin", "BottomMargin"):  # Running heads, page numbers.
            yield from area.iter("{*}TextBlock", "{*}String", "{*}HYP")
