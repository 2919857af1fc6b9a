"""Files become documents, people's layers and gold, and never replace anyone's work."""

import unicodedata
from dataclasses import replace
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotator.corpus.models import Document
from annotator.corpus.services import describe_document
from annotator.corrections.services import correct_spelling
from annotator.exchange.exports import export_project
from annotator.exchange.imports import import_files
from annotator.layers import selectors
from annotator.layers.models import Layer
from coref import formats
from coref.formats.io import zips
from coref.text import wording
from tests.cast import browser_of, edit, entities, import_gold
from tests.formats.reading import readings
from tests.formats.sources import serving_wiki
from tests.support import marked

TAGGED = marked("[मीरा|P:m] जयपुर में रहती है। [उसने|P:m] [गोपाल|P] को बुलाया। गोपाल जयपुर आया। मीरा हँसी।")


def file(value=TAGGED, to="corefud", name="story"):
    writing = formats.write([value], formats.FORMATS[to])
    return SimpleUploadedFile(name + writing.extension, writing.data)


def zipped(files):
    stream = BytesIO()
    zips.pack(files, stream)
    return SimpleUploadedFile("corpus.zip", stream.getvalue())


def words(layer):
    content = layer.document.revision.content
    return [
        [wording(content, m.spans) for m in c] for c in selectors.current(layer).chains.values()
    ]


@pytest.fixture
def upload(project, manager):
    client, url = browser_of(manager), f"/api/v1/projects/{project.pk}/documents/"

    def upload(files, status=201, **options):
        response = client.post(url, {"file": files, **options})
        assert response.status_code == status, response.json()
        return response.json()

    return upload


@pytest.mark.parametrize("to", [f.name for f in formats.WRITABLE if not f.is_raw])
def test_each_format_goes_onto_the_document_with_its_words(upload, document, author, to):
    report = upload(file(to=to), annotator="author")
    layer = document.layers.get()
    assert (layer.owner, layer.kind, layer.state) == (author, "personal", "submitted")
    assert words(layer) == [["मीरा", "उसने"], ["गोपाल"]]
    assert [(added["id"], added["mentions"]) for added in report["layers"]] == [(layer.pk, 3)]
    assert Document.objects.count() == 1


def test_the_api_takes_an_address_and_splits_chapters(upload, monkeypatch):
    assert "file" in str(upload([], status=400))
    with serving_wiki(monkeypatch) as wiki:
        wiki.text = "".join(f"<h2>{title}</h2><p>{'मीरा आई। ' * 9}" for title in ("बचपन", "भक्ति"))
        report = upload([], address="hi.wikipedia.org/wiki/मीरा_बाई", chapters=True)
    assert [each["title"] for each in report["documents"]] == ["मीरा बाई: बचपन", "मीरा बाई: भक्ति"]


def test_two_peoples_mmax2_folders_become_two_layers_of_one_document(
    shared, upload, author, teammate
):
    for folder, name in (("parcor-pt-main", "author"), ("parcor-pt-second", "teammate")):
        root = shared / "formats/mmax2"
        paths = [path for path in (root / folder).rglob("*") if path.is_file()]
        files = [SimpleUploadedFile(path.name, path.read_bytes()) for path in paths]
        upload(files, path=[str(path.relative_to(root)) for path in paths], annotator=name)
    layers = Document.objects.get().layers.all()
    one, other = ({m.spans for m in selectors.current(layer).mentions} for layer in layers)
    assert [layer.owner for layer in layers] == [author, teammate]
    assert (len(one), len(other), len(one & other)) == (215, 246, 150)


def test_imported_gold_is_exported_and_is_not_replaced(upload, document, project, manager):
    upload(file(), gold=True)
    export = browser_of(manager).get(f"/api/v1/projects/{project.pk}/export/").text
    assert "meta::status = imported" in export
    assert "manager imported 1 layer as gold" in map(str, project.audit_entries.all())
    other = replace(TAGGED, annotation=marked("[मीरा|P]").annotation)
    assert "already has gold" in upload(file(other), 400, gold=True)["problems"][0]
    assert document.layers.count() == 1


@pytest.mark.parametrize("options", [{}, {"gold": True}, {"annotator": "author"}])
@pytest.mark.parametrize("to", ["corefud", "brat"])
def test_the_same_file_twice_adds_nothing(upload, author, options, to):
    first = upload(file(to=to), **options)
    again = upload(file(to=to), 200, **options)
    assert (again["documents"], again["layers"]) == (first["documents"], [])
    assert "already has" in again["notes"][-1]
    assert Layer.objects.count() == 1


def test_a_file_is_known_again_after_its_layer_was_edited(upload):
    upload(file())
    edit(Layer.objects.get(), "remove_mention", mention="m1")
    assert upload(file(), 200)["layers"] == []


def test_a_copy_can_be_asked_for(upload):
    upload(file())
    assert "already has its words" in upload(file(), separate=True)["notes"][0]
    assert Document.objects.count() == 2


def test_documents_of_one_file_stay_apart_even_with_the_same_words(upload):
    data = formats.write([TAGGED, TAGGED], formats.FORMATS["json"]).data
    assert len(upload(SimpleUploadedFile("a.json", data), gold=True)["documents"]) == 2
    assert len(upload(SimpleUploadedFile("a.json", data), 200, gold=True)["documents"]) == 2


def test_a_persons_work_is_never_replaced(upload, tagged):
    before = entities(tagged)
    assert "already has a layer" in upload(file(), 400, annotator="author")["problems"][0]
    assert entities(tagged) == before


def test_a_layer_that_was_only_opened_gives_way(upload, layer):
    upload(file(), annotator="author")
    assert len(words(Layer.objects.get())) == 2


def test_another_normalisation_is_the_same_words(upload):
    upload(SimpleUploadedFile("a.txt", "\u095eिरोज़  आया। \u095eिरोज़ गया।".encode()))
    value = marked(unicodedata.normalize("NFC", "[\u095eिरोज़|P:f] आया।\n[\u095eिरोज़|P:f] गया।"))
    upload(file(value), gold=True)
    assert words(Document.objects.get().layers.get()) == [["\u095eिरोज़"] * 2]


def test_a_file_follows_corrections_made_since_it_was_exported(upload, document, manager):
    given = {"document": document, "user": manager}
    correct_spelling(**given, revision=document.revision.pk, words="मीरा", replacement="मीराबाई")
    correct_spelling(**given, revision=document.revision.pk, words="गोपाल", replacement="")
    report = upload(file(), gold=True)
    assert words(document.layers.get()) == [["मीराबाई", "उसने"]]
    assert "since been corrected: “गोपाल”" in report["notes"][0]


def test_other_words_are_refused_at_the_first_difference(upload, document):
    report = upload(file(marked("[मीरा|P] जोधपुर में")), 400, document=document.pk)
    assert "has “जोधपुर में” where the document has “जयपुर में रहती है।”" in report["problems"][0]
    assert not Layer.objects.exists()


def test_a_batch_goes_on_past_a_bad_file(upload):
    files = {"a.txt": "राम आया।", "b.conll": "0\ta\t-\n1\tb\t(7\n", "c.txt": "वह गई।", "d.pdf": "%"}
    report = upload(zipped((name, text.encode()) for name, text in files.items()))
    assert [document["title"] for document in report["documents"]] == ["a", "c"]
    assert report["problems"] == [
        "corpus.zip/b.conll: Line 2: mention 7 opens but is never closed."
    ]
    assert "d.pdf" in report["notes"][0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"annotator": "outsider"}, "not a member"),
        ({"annotator": "manager", "gold": True}, "not as both"),
        ({"document": 10**30}, "has no document"),
        ({"path": ["a", "b"]}, "one path for each file"),
    ],
)
def test_a_wrong_destination_adds_nothing(upload, outsider, options, cause):
    assert cause in upload(file(), 400, **options)["detail"]
    assert not Document.objects.exists()


def test_a_legacy_font_is_warned_of_before_it_is_stored(project, manager):
    text = SimpleUploadedFile("a.txt", b"jke ,d vPNk yM+dk gSA og Ldwy tkrk gSA")
    url = reverse("add-texts", args=[project.pk])
    assert "Kruti Dev" in browser_of(manager).post(url, {"file": text, "preview": ""}).text


def test_a_documents_page_imports_onto_it_and_reports(document, manager, author):
    url = reverse("import-layers", args=[document.pk])
    assert browser_of(author).post(url, {"file": file(), "whose": ":gold"}).status_code == 403
    page = browser_of(manager).post(url, {"file": file(), "whose": "author"})
    assert "Added 1 layer. Mentions: 3. Entities: 2." in page.text
    assert document.layers.get().owner == author


def inception(*folders):
    """A project's zip, in which each file has one more mention than the one before."""
    tagged = ["मीरा गोपाल जयपुर", "[मीरा|P] गोपाल जयपुर", "[मीरा|P] [गोपाल|P] जयपुर"]
    tagged.append("[मीरा|P] [गोपाल|P] [जयपुर|L]")
    paths = [
        f"{folder}.tsv".replace("/", "/a.txt/") for folder in ("annotation/INITIAL_CAS", *folders)
    ]
    data = [file(marked(markup), "webanno").read() for markup in tagged]
    return zipped([("source/a.txt", tagged[0].encode()), *zip(paths, data, strict=False)])


TWO = ("annotation/asha", "annotation/author")


@pytest.mark.parametrize(
    ("folders", "options", "mentions"),
    [
        ([], {"gold": True}, []),
        ([], {"annotator": "author"}, []),
        (TWO[:1], {"gold": True}, [1]),
        ([*TWO, "curation/CURATION_USER"], {"gold": True}, [3]),
        ([*TWO, "curation/CURATION_USER"], {"annotator": "author"}, [2]),
        ([TWO[0], "curation/CURATION_USER"], {"annotator": "author"}, [1]),
        (TWO, {}, [1, 2]),
    ],
)
def test_an_inception_project_gives_the_work_that_was_meant(
    upload, author, folders, options, mentions
):
    report = upload(inception(*folders), **options)
    assert [layer["mentions"] for layer in report["layers"]] == mentions
    assert (report["problems"], Document.objects.get().title) == ([], "a")


def test_no_annotator_is_picked_for_gold_by_chance(upload):
    assert "(asha, author)" in upload(inception(*TWO), 400, gold=True)["problems"][0]
    assert not Document.objects.exists()


def test_gold_without_mentions_is_noted(upload):
    assert "no mentions" in upload(file(marked("मीरा हँसी।")), gold=True)["notes"][0]


@pytest.mark.parametrize("key", ["licence", "License"])
def test_what_is_typed_fills_in_only_what_a_file_does_not_say(upload, key):
    own = replace(TAGGED, metadata={key: "CC BY-NC", "genre": "news"})
    report = upload(file(own), licence="CC0", genre="story", source="A book")
    document = Document.objects.get()
    assert (document.licence, document.genre, document.source) == ("CC BY-NC", "news", "A book")
    [note] = report["notes"]
    assert all(words in note for words in ("kept its own", "“CC BY-NC”", "“news”"))


@pytest.mark.parametrize("name", [entry.name for entry in formats.WRITABLE if not entry.is_raw])
def test_an_export_finds_its_document_and_keeps_its_title(project, manager, name):
    document = import_gold(project, manager, "[मीरा|P:m] आई। [वह|P:m] हँसी।").document
    for title in ("दो भाई: भाग 1?", "दो भाई"):
        describe_document(document=document, user=manager, title=title)
        export = export_project(project, manager, name)
        export.file.seek(0)
        data = export.file.read()
        files = [SimpleUploadedFile(export.filename, data)]
        report = import_files(project=project, user=manager, files=files, described={})
        assert report.documents == [document]
    [reading] = readings({export.filename: data})
    assert reading.documents[0].name == "दो भाई"
