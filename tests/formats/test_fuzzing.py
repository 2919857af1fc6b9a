"""Any bytes give documents or a named problem, and what is read can be written."""

import json
from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from coref import formats
from coref.formats.io.files import InMemory
from tests.formats.reading import doccano, task
from tests.formats.sources import epub_parts, pdf, workbook, zipped
from tests.support import marked

STORY = marked("[[मीरा|P:m] की माँ|P:a] आईं। [उन्होंने|P:a] [उसे|P:m] [घर|L] भेजा।")
PIECES = st.sampled_from(
    [
        *b'( ) | - _ * # [ ] < > / = , ; : . .. " & \\'.split(),
        *b"0 1 7 -1 99999999999 1-2 1.1 null {} []".split(),
        *(b"", b" ", b"\t", b"\n", b"\n\n", b"\r", b"\0", b"\xff", b"\x1c", b"\\u0000", b"\\ud800"),
        *map(str.encode, ("²", "३", "😀", "\u2028", "\u00a0", "\ufeff", "9" * 5000)),
    ]
)


def files_in(name):
    """Sound files of a format, to damage."""
    text = STORY.text.content
    texts = {"text": text, "markdown": text, "html": f"<p>{text}</p>", "csv": f"id,text\n1,{text}"}
    texts |= {
        "bracketed": text.replace("मीरा की माँ", "[[मीरा]_{A1} की माँ]_{A2}"),
        "doccano": json.dumps(doccano(text, (0, 4), (0, 11)), ensure_ascii=False),
        "labelstudio": json.dumps([task(text, (0, 4), (0, 11))], ensure_ascii=False),
    }
    if name in texts:
        return {f"a{formats.FORMATS[name].extensions[0]}": texts[name].encode()}
    if name == "pdf":
        return {"a.pdf": pdf([(50, 700, text)])}
    if name in ("epub", "xlsx"):
        book = zipped(epub_parts({"a.xhtml": text}, [("a.xhtml", "a")]))
        parts = ZipFile(BytesIO(book if name == "epub" else workbook(a=[["text"], [text]])))
        return {part: parts.read(part) for part in parts.namelist() if "theme" not in part}
    if name == "docx":
        word, stream = docx.Document(), BytesIO()
        word.add_paragraph(STORY.text.content)
        word.save(stream)
        parts = ZipFile(stream)
        kept = ("[Content_Types].xml", "_rels/.rels", "word/document.xml")
        relations = regex.sub(rb"<Relationship [^>]*docProps[^>]*>", b"", parts.read(kept[1]))
        return {part: parts.read(part) for part in kept} | {kept[1]: relations}
    writing = formats.write([STORY], formats.FORMATS["brat" if name == "zip" else name])
    if name == "zip" or writing.extension != ".zip":
        return {f"a{writing.extension}": writing.data}
    archive = ZipFile(BytesIO(writing.data))
    return {p: archive.read(p) for p in archive.namelist() if regex.search("story|common", p)}


SOUND = {name: files_in(name) for name in ("zip", *(entry.name for entry in formats.READABLE))}


def readings(name, files):
    if name in ("docx", "epub", "xlsx"):
        files = {f"a.{name}": zipped(files)}
    return list(formats.read_each(InMemory.of(files.items()), "hi"))


@st.composite
def damaged(draw, data):
    pieces = regex.findall(rb"(?s)[A-Za-z\x80-\xff]+|[0-9]+|.", data)
    random = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 3))):
        at = random.randrange(len(pieces) + 1)
        borrowed = st.sampled_from(pieces or [b""])
        pieces[at : at + draw(st.sampled_from([0, 1, 1, 1, 5, 40]))] = [draw(PIECES | borrowed)]
    return b"".join(pieces)


@pytest.mark.parametrize("name", SOUND)
def test_the_undamaged_files_are_read(name):
    [reading] = readings(name, SOUND[name])
    assert reading.documents[0].text.words == STORY.text.words


@pytest.mark.parametrize("name", SOUND)
@settings(max_examples=settings().max_examples * 3 // 4)
@given(data=st.data())
def test_damage_gives_a_result_or_a_named_problem(name, data):
    files = SOUND[name]
    path = data.draw(st.sampled_from(sorted(files)))
    content = data.draw(st.one_of(*[damaged(files[path])] * 2, st.binary(max_size=30)))
    for reading in readings(name, files | {path: content}):
        assert reading.documents or reading.notes or len(reading.problem.splitlines()) == 1
        for document in reading.documents:
            document.validate()
        if reading.documents:
            target = data.draw(st.sampled_from(formats.WRITABLE))
            written = formats.write(reading.documents, target).data
            if not target.is_raw:
                assert formats.read(written, target, "again").documents


def test_a_problem_is_one_line_whatever_it_quotes():
    row = "1\ta" + "\t_" * 7 + "\tEntity=a\u2028b)"
    [reading] = readings("corefud", {"a.conllu": row.encode()})
    assert reading.problem == "Line 1: mention a b closes but was not opened."
