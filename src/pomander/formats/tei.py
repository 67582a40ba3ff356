"""TEI: the words of the work itself, with its pages."""

from typing import Any

from pomander.formats.running_text import LINE, PARAGRAPH, SPACE, RunningText
from pomander.formats.tei_header import describe
from pomander.formats.xml_tree import local_name
from pomander.records import Document

# Not the running text. A speaker called Rose is no rose, and a catchword would double a word.
_LEFT_OUT = {"teiHeader", "standOff", "facsimile", "fw", "figDesc", "desc", "del", "rdg"}
_LEFT_OUT |= {"speaker", "castList", "index", "binaryObject"}
_BLOCKS = {"p", "ab", "sp", "lg", "head", "item", "row", "div", "text", "titlePart", "trailer"}
_BLOCKS |= {"titlePage", "opener", "closer", "byline", "argument", "epigraph", "front", "back"}
_GAPS = dict.fromkeys(_BLOCKS | {f"div{n}" for n in range(8)}, PARAGRAPH)
_GAPS |= dict.fromkeys(("l", "lb", "pb", "cb"), LINE)
_GAPS |= dict.fromkeys(("cell", "s", "stage", "figure", "label", "space"), SPACE)
# Within <choice>: errors corrected and abbreviations written out, but the old spelling kept.
_PREFERRED = ("corr", "expan", "orig")


def read_tei(root: Any) -> Document:
    """The text of a TEI file, P4 or P5."""
    reader = _Reader()
    for body in root.iter("{*}text"):
        if local_name(body.getparent()) in ("TEI", "TEI.2"):
            reader.read(body)
    return reader.text.document(describe(root))


class _Reader:
    def __init__(self) -> None:
        self.text = RunningText()
        self._notes: list[Any] = []
        self._pages = 0

    def read(self, element: Any) -> None:
        tag = local_name(element)
        if tag == "note":
            # The author's notes follow their paragraph, so that they cut no sentence in two.
            editorial = element.get("type") in ("editorial", "editor", "critical", "textual")
            if not editorial and element.get("resp", "author").strip("#") == "author":
                self._notes.append(element)
        elif tag in ("choice", "app"):
            forms = [form for form in element if local_name(form) in (*_PREFERRED, "lem")]
            for form in (forms or list(element))[:1]:
                self._read_inside(form)
        elif tag == "gap":
            self.text.write("…")
        elif tag not in _LEFT_OUT:
            self._read_text(element, tag)

    def _read_text(self, element: Any, tag: str) -> None:
        gap = _GAPS.get(tag, "")
        if tag == "pb":
            self._pages += 1
            self.text.turn_page(element.get("n") or f"[{self._pages}]")
        if element.get("break") == "no":
            self.text.glue()
        self.text.separate(gap)
        self._read_inside(element)
        self.text.separate(gap)
        if gap == PARAGRAPH:
            notes, self._notes = self._notes, []
            for note in notes:
                self._read_text(note, "p")

    def _read_inside(self, element: Any) -> None:
        self.text.write(element.text)
        for child in element:
            self.read(child)
            self.text.write(child.tail)
