"""Texts as people have them: web pages, books, Markdown, tables, PDFs and wikis."""

from io import BytesIO

import docx
import pytest

import coref
from coref import formats
from coref.formats.io import limits
from coref.formats.io.output import file_stem
from coref.formats.prose import chapters
from tests.formats.reading import problem, read, readings
from tests.formats.sources import (
    LICENCE,
    WIKI_PROSE,
    WIKI_TEXT,
    epub_parts,
    pdf,
    serving_wiki,
    workbook,
    zipped,
)
from tests.support import marked

ONE, TWO = "मीरा नदी पर गई, और नाव में बैठी।", "गोपाल ने उसे दूर से देखा।"
LONG = " ".join([ONE] * 6)
MENU = '<ul><li><a href="/">घर</a></li><li><a href="/a">कहानियाँ</a></li></ul>'


def texts(files):
    [reading] = readings(files)
    assert reading.problem is None
    return [(document.name, document.text.content) for document in reading.documents]


@pytest.mark.parametrize(
    "body",
    [
        f"<header>पत्रिका</header><nav>{MENU}</nav><main><article><header><h1>नाव</h1></header>"
        f'<p>{ONE}</p><div class="ad-slot">खरीदें</div><p>{TWO}<p hidden>छिपा</p></article>'
        f'<div id="comments"><article><p>{LONG}</p></article></div></main><footer>©</footer>',
        f'<h1>नाव</h1><p>लेखक की और कहानियाँ पढ़ें।</p><div class="post-body">{ONE}<br><br>{TWO}</div>',
        f'<form><div class="with-sidebar">{MENU}<h1>नाव</h1><table><tr><td>{ONE}</td></tr></table>'
        f'<p>गो<b>पाल</b> ने\n उसे <a href="/">दूर</a> से देखा।<script>a()</script></div></form>',
    ],
)
def test_a_web_page_gives_its_article(body):
    document, notes = read({"a.html": f"<!doctype html><title>पत्रिका</title>{body}"})
    assert document.text.content == f"नाव\n\n{ONE}\n\n{TWO}"
    assert "parts of the page were left out" in notes


def test_a_web_page_is_decoded_as_it_declares():
    page = b'<meta charset="windows-1252"><p>\x93&#2352;&#2366;&#2350;\x94'
    assert texts({"a.htm": page}) == [("a", "“राम”")]


def test_a_saved_wiki_page_gives_its_text_revision_and_licence():
    page = (
        '<head><script>RLCONF={"wgRevisionId":42}</script><link rel="license" href="cc"></head>'
        f'{MENU}<h1 id="firstHeading">मीरा</h1><div id="mw-content-text">{WIKI_TEXT}</div>©'
    )
    [reading] = readings({"d/a.html": page, "d/a_files/frame.html": "<p>विज्ञापन"})
    [document] = reading.documents
    assert document.text.content == f"मीरा\n\n{WIKI_PROSE}"
    assert document.metadata == {"licence": "cc", "revision": "42"}


def test_markdown_gives_the_text_that_it_shows():
    content = (
        "---\r\nlicense: CC0\r\n---\r\nनाव\r\n===\r\n\r\n    **मीरा** [नदी](a.html) पर\r\nगई।[^1]"
        "![चित्र](a.png)\r\n\r\n- एक\r\n- दो &amp; 2 < 3\r\n\r\n[^1]: टीका\r\n"
    )
    document, notes = read({"a.md": content})
    assert document.text.content == "नाव\n\nमीरा नदी पर गई।\n\nएक\n\nदो & 2 < 3"
    assert document.metadata == {"licence": "CC0"}
    assert "Footnotes" in notes


@pytest.mark.parametrize("version", [2, 3])
def test_an_epub_gives_its_chapters_in_the_order_of_the_spine(version):
    pages = {
        "cover.xhtml": "<p>आवरण</p>",
        "part.xhtml": "<h1>भाग एक</h1>",
        "z 1_split_000.xhtml": f'<p>{ONE}<a epub:type="noteref">1</a></p>',
        "z 1_split_001.xhtml": f'<p>{TWO}</p><aside epub:type="footnote">टीका</aside>',
        "a.xhtml": f'<h2 id="x">2</h2><p>{ONE}</p><h2><a id="y"/>3</h2><p>{TWO}</p>',
        "b.xhtml": f'<h2>अंत</h2><p class="pagebreak">{ONE}<i class="pagenum">[Pg 9]</i></p>',
    }
    contents = [("z%201_split_000.xhtml", "नदी"), ("a.xhtml#x", "घाट"), ("a.xhtml#y", "घर")]
    [reading] = readings({"a.epub": zipped(epub_parts(pages, contents, version))})
    assert [(document.name, document.text.content) for document in reading.documents] == [
        ("नाव: नदी", f"भाग एक\n\n{ONE}\n\n{TWO}"),
        ("नाव: घाट", f"2\n\n{ONE}"),
        ("नाव: घर", f"3\n\n{TWO}"),
        ("नाव: अंत", f"अंत\n\n{ONE}"),
    ]
    assert (reading.book, reading.documents[0].metadata) == ("नाव", {"licence": "CC0"})
    assert "cover.xhtml" in reading.notes[0]


@pytest.mark.parametrize(
    "content",
    [
        f'\ufefftitle,text\r\n007,"{ONE}"\r\n,\r\nदो,{TWO}\r\n',
        f"मेरी कहानियाँ;\n;\n Title ; TEXT\n007;{ONE}\nदो;{TWO}",
        f"sep=|\r\nशीर्षक|पाठ\r\n007|{ONE}\r\nदो|{TWO}",
        f"id\tअंश\r007\t{ONE}\rदो\t{TWO}\r".encode("utf-16"),
    ],
)
def test_csv_gives_a_document_for_each_row(content):
    assert texts({"a.csv": content}) == [("007", ONE), ("दो", TWO)]


def test_a_table_without_a_header_loses_no_row():
    assert texts({"a.csv": f'1,"{ONE}"\n2,"{TWO}\n""हाँ"""'}) == [
        ("a 1", ONE),
        ("a 2", f'{TWO}\n"हाँ"'),
    ]


def test_excel_gives_the_rows_of_each_sheet_with_a_text_column():
    rows = [
        ["कहानी"],
        [],
        ["id", "कहानी", "genre", "पृष्ठ"],
        [1, f"{ONE}_x000D_\n{TWO}", "कथा", 9],
        [2],
    ]
    [reading] = readings({"a.xlsx": workbook(Stories=rows, Costs=[["चाय", 10]])})
    [document] = reading.documents
    assert (document.name, document.text.content) == ("1", f"{ONE}\r\n{TWO}")
    assert document.metadata == {"genre": "कथा"}
    assert [note.partition(": ")[2] for note in reading.notes] == ["“Costs”.", "row 5.", "“पृष्ठ”."]


def test_a_pdf_gives_paragraphs_without_running_heads_and_page_numbers():
    lines = ["मीरा नदी पर गई और वहाँ एक नाव में", "बैठ गई। नाव बहुत पुरानी थी और हर", "लहर पर डोलती थी।"]
    first = [(70, 700, lines[0]), (50, 686, lines[1]), (50, 672, lines[2]), (70, 658, lines[0])]
    second = [(50, 700, lines[1]), (50, 686, lines[2]), (50, 660, TWO)]
    pages = [
        [(50, 800, "नाव की कहानी"), *page, (290, 40, f"- {number} -")]
        for number, page in (("१", first), ("२", second))
    ]
    document, notes = read({"a.pdf": pdf(*pages, None)})
    assert document.text.content.split("\n\n") == [" ".join(lines), " ".join(lines), TWO]
    assert "“- १ -”; “नाव की कहानी”" in notes
    assert "a scan or a picture: page 3" in notes


LETTERS = "कखगघचछजझटठडढतथदध"
LOCK = '<encryption><CipherReference URI="OPS/Text/a.xhtml"/></encryption>'
BOOK = epub_parts({"a.xhtml": ONE, "b.xhtml": TWO})


def exported(name):
    return formats.write([marked("[मीरा|P] आई।")], formats.FORMATS[name]).data


REFUSALS = {
    "a.doc": (b"\xd0\xcf", "save it as .docx"),
    "a.xls": (b"\xd0\xcf", "save it as .xlsx"),
    "a.JPG": (b"\xff\xd8", "OCR"),
    "a.odd": (b"a", ".txt, .docx, .pdf, .epub, .md, .csv"),
    "old.zip": (zipped({"a.doc": b"\xd0\xcf"}), "save it as .docx"),
    "scan.pdf": (pdf(None, None), "is a scan"),
    "order.pdf": (pdf([(50, 700, "िकसान ने िदल्ली में बात की।")]), "damaged, as in “िकसान िदल्ली”"),
    "glyphs.pdf": (pdf([(50, 700, "রাজার পু\ue001 আর ব\ue002ু এল।")]), "conjuncts"),
    "lost.pdf": (
        pdf(
            [
                (50, 800 - 14 * n, " ".join(f"{a}{b}ाना" for b in LETTERS))
                for n, a in enumerate(LETTERS)
            ]
        ),
        "conjuncts",
    ),
    "cut.pdf": (pdf([(50, 700, ONE)])[:60], "damaged"),
    "locked.epub": (zipped(BOOK | {"META-INF/encryption.xml": LOCK}), "DRM"),
    "word.epub": (zipped({"a.xml": "<a/>"}), "not what its ending says"),
    "word.xlsx": (zipped({"a.xml": "<a/>"}), "not an Excel workbook"),
    "own.xlsx": (exported("xlsx"), "cannot be read back"),
    "own.html": (exported("html"), "cannot be read back"),
    "app.html": ("<div id=app></div><script>draw()</script>", "No article"),
    "bare.csv": ("id,text", "no text under its header"),
    "ansi.csv": ("text\n???? ???", "CSV UTF-8"),
    "two.csv": (f"a,b\n{TWO},{TWO}", "which column holds the texts"),
    "comma.csv": (f"id,text\n1,{TWO}\n2,{ONE}", "Row 3 has more cells"),
    "quote.csv": (f'id,text\n1,"{ONE}\n2,{TWO}', "Line 2: a quotation mark"),
    "deep.html": ("<div>" * 3000 + ONE, "nested more than 1,000 deep"),
    "deep.md": (">" * 3000 + ONE, "nested more than 50 deep"),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_a_refusal_names_its_cause_or_what_to_do(name):
    content, said = REFUSALS[name]
    assert said in problem({name: content})


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("PAGES", "a.pdf", pdf(None, None)),
        ("CHARACTERS", "a.pdf", pdf([(50, 700, ONE)])),
        ("ELEMENTS", "a.html", "<p>a<p>b"),
        ("ELEMENTS", "a.xlsx", workbook(a=[["text"], [ONE]])),
        ("ATTRIBUTES", "a.html", "<p a='>' b>a"),
        ("MARKDOWN_MARKS", "a.md", "*a*"),
        ("DOCUMENTS", "a.csv", "text\na\nb"),
        ("DOCUMENTS", "a.epub", zipped(BOOK)),
        ("BOOK_CHARACTERS", "a.epub", zipped(BOOK)),
        ("FILES", "a.epub", zipped(BOOK)),
    ],
    ids=lambda value: value if len(value) < 16 else "",
)
def test_past_a_limit_comes_a_refusal(monkeypatch, limit, name, content):
    monkeypatch.setattr(limits, limit, 1)
    assert " than 1 " in problem({name: content})


def test_a_corpus_is_read_without_its_paper_and_its_tables():
    files = {"c/a.conllu": exported("corefud"), "c/paper.pdf": pdf(None), "c/counts.csv": "a,1"}
    corpus, skipped = readings(files)
    assert corpus.documents
    assert "c/counts.csv; c/paper.pdf" in skipped.notes[0]


def test_files_of_one_name_get_their_folders_in_their_titles():
    files = dict.fromkeys(("c/a/1.txt", "c/b/1.txt", "c/b/2.txt", "d/b/1.md"), ONE)
    names = [reading.documents[0].name for reading in readings(files)]
    assert names == ["a/1", "c/b/1", "2", "d/b/1"]
    twins = dict.fromkeys(("x.zip", "y.zip"), zipped({"1.txt": ONE}))
    assert [reading.documents[0].name for reading in readings(twins)] == ["1", "y/1"]


def test_a_title_never_names_a_device_of_windows():
    titles = ("CON", "nul.story", "com1 ", "Control")
    assert list(map(file_stem, titles)) == ["CON_", "nul_.story", "com1_", "Control"]


@pytest.mark.parametrize(
    ("name", "first", "second", "titles"),
    [
        ("a.txt", "अध्याय १: नदी", "अध्याय दो", None),
        ("a.txt", "প্রথম পরিচ্ছেদ", "দ্বিতীয় পরিচ্ছেদ", None),
        ("a.txt", "(1)", "(2)", None),
        ("a.txt", "== नदी ==", "== घर ==", ["नदी", "घर"]),
        ("a.md", "## नदी", "## घर", ["नदी", "घर"]),
        ("a.html", "<h2>नदी</h2>", "<h2>घर</h2>", ["नदी", "घर"]),
    ],
)
def test_a_text_splits_at_its_headings_and_loses_no_word(name, first, second, titles):
    wrapped = "अध्याय पूरा हुआ। उसने पढ़ा कि इस किताब का यह\nतीसरा भाग\nसबसे अच्छा है।"
    content = f"नाव\n\n{first}\n{LONG}\n{wrapped}\n\n{second}\n{LONG}"
    [whole] = readings({name: content})
    book = formats.in_chapters(whole)
    assert [d.name for d in book.documents] == [f"a: {t}" for t in titles or (first, second)]
    assert sum((d.text.words for d in book.documents), ()) == whole.documents[0].text.words
    assert book.book == "a"


def test_a_word_file_splits_at_its_heading_styles():
    word = docx.Document()
    for title in ("नदी", "घर"):
        word.add_heading(title, 2)
        word.add_paragraph(LONG)
    word.save(stream := BytesIO())
    [whole] = readings({"a.docx": stream.getvalue()})
    assert [d.name for d in formats.in_chapters(whole).documents] == ["a: नदी", "a: घर"]


def test_parts_split_into_their_chapters_only_while_they_are_long(monkeypatch):
    part = f"## 1\n{LONG}\n## 2\n{LONG}\n"
    [whole] = readings({"a.md": f"{LONG}\n# एक\n{part}# दो\n{part}"})
    assert [d.name for d in formats.in_chapters(whole).documents] == ["a", "a: एक", "a: दो"]
    monkeypatch.setattr(chapters, "LONG_TEXT", 50)
    split = formats.in_chapters(whole).documents
    assert [d.name for d in split] == ["a", "a: 1", "a: 2", "a: 1-2", "a: 2-2"]
    assert split[3].text.words[:2] == ("दो", "1")


def test_a_text_without_headings_stays_whole():
    [whole] = readings({"a.md": f"# नाव\n{LONG}"})
    assert formats.in_chapters(whole) is whole


PAGE = "https://hi.wikipedia.org/wiki/मीरा_बाई"


@pytest.fixture
def wiki(monkeypatch):
    with serving_wiki(monkeypatch) as served:
        yield served


@pytest.mark.parametrize(
    ("address", "host", "revision"),
    [
        (f"{PAGE}#रचनाएँ", "hi.wikipedia.org", 4711),
        (" hi.m.wikisource.org/wiki/%E0%A4%AEीरा_बाई?wprov=x", "hi.wikisource.org", 4711),
        ("http://bn.wikipedia.org/w/index.php?title=x&oldid=12", "bn.wikipedia.org", 12),
    ],
)
def test_an_address_gives_the_page_with_its_revision_and_licence(wiki, address, host, revision):
    [document] = formats.read_address(address, "hi").documents
    assert (document.name, document.text.content) == ("मीरा बाई", WIKI_PROSE)
    assert document.metadata == {
        "source": f"https://{host}/w/index.php?title=मीरा_बाई&oldid={revision}",
        "licence": LICENCE,
        "revision": str(revision),
    }
    assert {asked for asked, _ in wiki.asked} == {host}


def test_no_other_site_is_asked_and_none_while_offline(wiki, monkeypatch):
    own = f"127.0.0.1:{wiki.server_port}"
    for host in (own, f"hi.wikipedia.org@{own}", "hi.wikipedia.org.test", "notwikipedia.org", "["):
        assert "only from Wikipedia" in formats.read_address(f"https://{host}/wiki/a").problem
    assert "names no page" in formats.read_address("https://hi.wikipedia.org/").problem
    monkeypatch.setenv("PAATRA_OFFLINE", "1")
    assert "PAATRA_OFFLINE" in formats.read_address(PAGE).problem
    assert wiki.asked == []


def test_a_fetch_that_goes_wrong_says_why(wiki, monkeypatch):
    assert "no such page" in formats.read_address(f"{PAGE}x").problem
    wiki.text = '<ul><li><a title="मीरा बाई/1">एक</a><li><a title="मीरा बाई/2">दो</a></ul>'
    assert "address of one chapter" in formats.read_address(PAGE).problem
    monkeypatch.setattr(limits, "FETCHED_BYTES", 50)
    assert "is larger than" in formats.read_address(PAGE).problem
    wiki.status = 503
    assert "could not be fetched" in formats.read_address(PAGE).problem
    wiki.status = 302
    assert "does not follow" in formats.read_address(PAGE).problem
    assert {asked for asked, _ in wiki.asked} == {"hi.wikipedia.org"}
    monkeypatch.setattr(limits, "FETCH_SECONDS", 0)
    assert "took too long" in formats.read_address(PAGE).problem


def test_an_address_can_stand_for_a_path(wiki):
    with pytest.warns(coref.Note, match="left out"):
        assert coref.read(PAGE)[0].text.content == WIKI_PROSE
