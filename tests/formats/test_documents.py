import pytest
from hypothesis import given
from hypothesis import strategies as st

from pomander.errors import InputError
from pomander.formats.documents import read_document
from pomander.records import Description, Years


def tei(body="<p>x</p>", header="", after_header="", prologue="", attributes=""):
    return (
        f'{prologue}<TEI xmlns="http://www.tei-c.org/ns/1.0" {attributes}>'
        f"<teiHeader>{header}</teiHeader>{after_header}<text><body>{body}</body></text></TEI>"
    )


def pages(document):
    return {label: document.text[start:].split()[0] for start, label in document.pages}


def test_plain_text_stays_as_given(write):
    document = read_document(write("Herbal_1597.TXT", "\ufeffOne\r\n\fcafe\u0301\r\n\f"))
    assert document.text == "One\r\n\fcafe\u0301\r\n\f"
    assert pages(document) == {"1": "One", "2": "cafe\u0301"}
    assert document.description == Description(years=Years(1597, 1597, "file name"))


@pytest.mark.parametrize("content", ["Käse", tei("<p>Käse</p>")], ids=["plain", "tei"])
def test_another_encoding_must_be_named(write, content):
    path = write("old.txt", content.encode("cp1252"))
    with pytest.raises(InputError, match=r"old\.txt.*--encoding"):
        read_document(path)
    assert read_document(path, encoding="cp1252").text == "Käse"


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-16"])
def test_xml_may_declare_its_encoding(write, encoding):
    content = tei("<p>Käse</p>", prologue=f'<?xml version="1.0" encoding="{encoding}"?>')
    assert read_document(write("a.xml", content.encode(encoding))).text == "Käse"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<p>A\n   <hi>ro</hi>se <!-- no -->here.</p><p>Next</p>", "A rose here.\n\nNext"),
        ("<sp><speaker>Rose</speaker><l>one</l> <l>two</l></sp>", "one\ntwo"),
        ('<p>gar\n <lb break="no"/>\n lic and<lb/>musk</p>', "garlic and\nmusk"),
        ("<p><choice><sic>mnsk</sic><corr>musk</corr></choice></p>", "musk"),
        ("<p><choice><reg>oil</reg><orig>oyle</orig></choice></p>", "oyle"),
        ("<p><app><rdg>rue</rdg><lem>rose</lem></app><del>s</del></p>", "rose"),
        ("<p>It<note>Of civet.</note> stank<fw>Chap. 2</fw>.</p>", "It stank.\n\nOf civet."),
        ('<p>It<note resp="#ed">See tobacco.</note> stank.</p>', "It stank."),
    ],
)
def test_tei_running_text(write, body, text):
    assert read_document(write("a.xml", tei(body))).text == text


@given(st.lists(st.sampled_from(["<pb/>", "<lb/>", "</p><p>", " ", "\n  ", "word"])))
def test_each_page_starts_at_its_first_word(tmp_path_factory, pieces):
    body = "".join(f'<pb n="{n}"/> p{n} ' if p == "<pb/>" else p for n, p in enumerate(pieces))
    path = tmp_path_factory.getbasetemp() / "pages.xml"
    path.write_text(tei(f"<p>{body}</p>"))
    assert pages(read_document(path)) == {
        str(n): f"p{n}" for n, piece in enumerate(pieces) if piece == "<pb/>"
    }


def test_tei_header(write):
    header = """<fileDesc><titleStmt><title type="sub">A play</title><title>The  Tanner</title>
        <author><persName><surname>Wood</surname><forename>Ann</forename></persName>
        <idno>Q1</idno></author><author>Anon.<idno>Q2</idno></author></titleStmt></fileDesc>
        <profileDesc><langUsage><language ident="dut"/></langUsage></profileDesc>"""
    document = read_document(write("a.xml", tei(header=header, attributes='xml:lang="en"')))
    assert document.description == Description("The Tanner", "Ann Wood; Anon.", None, "nl")


SOURCE = "<fileDesc><sourceDesc><bibl>{}</bibl></sourceDesc></fileDesc>"
EVENTS = "<standOff><listEvent>{}</listEvent></standOff>"


@pytest.mark.parametrize(
    ("header", "events", "years"),
    [
        (
            SOURCE.format("<date>1859</date>"),
            '<event type="print" when="1700"/>'
            '<event type="written" notBefore="1650" notAfter="1655"/>',
            (1650, 1655),
        ),
        (
            "",
            '<event type="print" when="1657"/><event type="premiere" when="1655-03-01"/>',
            (1655, 1655),
        ),
        ("<profileDesc><creation><date>c. 1610</date></creation></profileDesc>", "", (1610, 1610)),
        (SOURCE.format("<date>1603</date>"), "", (1603, 1603)),
        (SOURCE.format("<date>1959</date>"), "", None),
        (SOURCE.format("<editor>B</editor><date>1859</date>"), "", None),
        ("<fileDesc><publicationStmt><date>1889</date></publicationStmt></fileDesc>", "", None),
        ('<profileDesc><creation><date when="2011"/></creation></profileDesc>', "", None),
    ],
)
def test_the_year_is_the_works_own(write, header, events, years):
    document = read_document(write("a.xml", tei(header=header, after_header=EVENTS.format(events))))
    assert document.description.years == (years and Years(*years, "tei"))


def test_entities_give_letters_but_no_files(server, write):
    secret, url = write("secret.txt", "SECRET").as_uri(), server.url("/a.dtd", b"")
    prologue = f"""<!DOCTYPE TEI SYSTEM "{url}" [<!ENTITY longs "&#383;">
        <!ENTITY file SYSTEM "{secret}"><!ENTITY web SYSTEM "{url}">]>"""
    body = "<p>Ro&longs;e <hi>caf</hi>&eacute;&file;&web;.</p>"
    assert read_document(write("a.xml", tei(body, prologue=prologue))).text == "Roſe café."
    assert not server.requests


def test_alto(write):
    content = """<alto xmlns="http://www.loc.gov/standards/alto/ns-v3#">
    <Description><processingDateTime>1999-01-01</processingDateTime></Description><Layout>
    <Page PHYSICAL_IMG_NR="9" PRINTED_IMG_NR="iv">
      <TopMargin><TextBlock><TextLine><String CONTENT="HEAD"/></TextLine></TextBlock></TopMargin>
      <PrintSpace><TextBlock>
        <TextLine><String CONTENT="Of"/><SP/>
          <String CONTENT="gar" SUBS_TYPE="HypPart1" SUBS_CONTENT="garlic"/><HYP/></TextLine>
        <TextLine><String CONTENT="lic," SUBS_TYPE="HypPart2" SUBS_CONTENT="garlic"/>
          <String CONTENT="to"/><HYP CONTENT="-"/></TextLine>
        <TextLine><String CONTENT="bacco"/><String CONTENT="and"/></TextLine>
      </TextBlock></PrintSpace></Page>
    <Page PHYSICAL_IMG_NR="10"><PrintSpace>
      <TextBlock><TextLine><String CONTENT="musk."/></TextLine></TextBlock>
      <TextBlock><TextLine><String CONTENT="End"/></TextLine></TextBlock>
    </PrintSpace></Page></Layout></alto>"""
    document = read_document(write("a.xml", content))
    assert document.text == "Of garlic, tobacco and musk.\n\nEnd"
    assert pages(document) == {"iv": "Of", "10": "musk."}
    assert document.description.years is None


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "", "empty"),
        ("a.xml", "", "empty"),
        ("a.xml", "<TEI><text>", "not well-formed"),
        ("a.xml", "<mets/>", "neither TEI nor ALTO"),
    ],
)
def test_what_cannot_be_read_is_explained(write, name, content, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read_document(write(name, content))


def test_real_documents(shared):
    faust = next((shared / "smellbench/documents/de").glob("goethe*"))
    assert read_document(faust).description.years == Years(1772, 1775, "tei")
    newspaper = read_document(shared / "formats/alto/newspaper-1890-v2.xml")
    assert "Unfehlbarkeit" in newspaper.text
    assert newspaper.description.years == Years(1890, 1890, "file name")
