"""Word files in; spreadsheets and web pages out."""

from dataclasses import replace
from io import BytesIO

import docx
import openpyxl
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from lxml import html

from coref import formats
from tests.formats.reading import problem, read
from tests.support import marked


def test_word_gives_paragraphs_and_tables_as_they_read_with_changes_accepted():
    word = docx.Document()
    word.add_heading("नाव")
    paragraph = word.add_paragraph("मीरा ")
    for change in (
        "<w:del {}><w:r><w:t>गई।</w:t></w:r></w:del>",
        "<w:ins {}><w:r><w:t>आई।</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    word.add_table(1, 1).cell(0, 0).text = "वह हँसी।"
    word.save(stream := BytesIO())
    document, notes = read({"a.docx": stream.getvalue()})
    assert document.text.content == "नाव\n\nमीरा आई।\n\nवह हँसी।"
    assert notes == "Tracked changes were read as accepted."


def run(words, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{words}</w:t></w:r>'


def mark(properties):
    return f"<w:pPr><w:rPr>{properties}</w:rPr></w:pPr>"


@pytest.mark.parametrize(
    ("paragraphs", "content", "note"),
    [
        ([run("मीरा") + '<w:r><w:br w:type="page"/><w:t>राव</w:t></w:r>'], "मीरा राव", ""),
        (['<w:r><w:t>मीरा</w:t><w:br w:type="column"/></w:r>' + run("राव")], "मीरा राव", ""),
        (
            [
                mark("<w:del/>") + run("मी"),
                mark("<w:moveFrom/>") + run("रा "),
                run("राव"),
                run("आई"),
            ],
            "मीरा राव\n\nआई",
            "Tracked changes",
        ),
        ([run("आई"), mark("<w:del/>") + run("मीरा")], "आई\n\nमीरा", "Tracked changes"),
        (
            [mark("<w:vanish/>") + run("मीरा ") + run("जाँचो", "<w:vanish/>"), run("राव")],
            "मीरा राव",
            "Hidden text was left out: “जाँचो”",
        ),
        (
            [
                '<w:pPr><w:pStyle w:val="Aside"/></w:pPr>'
                + run("जाँचो")
                + run("मीरा", '<w:vanish w:val="0"/>')
            ],
            "मीरा",
            "Hidden text was left out: “जाँचो”",
        ),
        (
            [run("मीरा घर आई और ") + run("jke", '<w:rFonts w:ascii="DevLys 010"/>')],
            "मीरा घर आई और jke",
            "converted to Unicode: “jke”",
        ),
    ],
)
def test_word_gives_what_it_prints(paragraphs, content, note):
    word = docx.Document()
    hidden = word.styles.add_style("Secret", WD_STYLE_TYPE.PARAGRAPH)
    hidden.font.hidden = True
    word.styles.add_style("Aside", WD_STYLE_TYPE.PARAGRAPH).base_style = hidden
    for paragraph in paragraphs:
        word.element.body.append(parse_xml(f"<w:p {nsdecls('w')}>{paragraph}</w:p>"))
    word.save(stream := BytesIO())
    [document] = (
        result := formats.read(stream.getvalue(), formats.FORMATS["docx"], "a", "hi")
    ).documents
    assert document.text.content == content
    assert [note in line for line in result.notes] == [True] * bool(note)


def test_an_old_word_file_under_the_new_ending_is_refused():
    assert "not what its ending says" in problem({"a.docx": b"\xd0\xcf\x11\xe0"})


@pytest.mark.parametrize(
    "words", ["=1+1", "+91", "@SUM(A1)", "007", "1/2", "<r>x</r>", "http://a.in"]
)
def test_in_a_spreadsheet_text_stays_text(words):
    story = replace(marked(f"[{words}|P:a] और [वह|P:a] आए।"), name=words)
    data = formats.write([story], formats.FORMATS["xlsx"]).data
    titles, *rows = openpyxl.load_workbook(BytesIO(data)).active.rows
    first, second = ({t.value: cell for t, cell in zip(titles, row, strict=True)} for row in rows)
    for title in ("Document", "Mention"):
        assert (first[title].value, first[title].data_type) == (words, "s")
    shown = [second[title].value for title in ("Mention", "Entity", "Type", "Kind", "After")]
    assert shown == ["वह", 1, "PERSON", "pronoun", "आए।"]


def test_a_web_page_shows_the_text_as_text_and_loads_nothing():
    story = marked("[[मीरा|P:m] की माँ|P] <script>x</script> & [वह|P:m]")
    story = replace(story, name="<img src=x>")
    page = html.fromstring(formats.write([story], formats.FORMATS["html"]).data.decode())
    [text] = page.find_class("text")
    assert text.text_content() == story.text.content
    marks = [(mark.text_content(), mark.get("data-entity")) for mark in text.iter("mark")]
    assert marks == [("मीरा की माँ", "1"), ("मीरा", "2"), ("वह", "2")]
    assert not page.xpath("//script | //*[@src or @href]")
