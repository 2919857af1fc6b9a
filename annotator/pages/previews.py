"""Shows what an import would store.

Until it is confirmed, what was read travels inside the page's form, or stays with its run if it is
large. So a file is read once, and the revision of a page that is stored is the one that was shown.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from django.core import signing
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotator.accounts.models import Project
from annotator.corpus import stored
from annotator.corpus.services import DESCRIPTORS
from annotator.exchange import uploads
from annotator.exchange.destinations import first_copies
from coref.corrections import artifacts
from coref.document import Document
from coref.errors import InputError
from coref.formats import FORMATS, ImportResult, in_chapters
from coref.formats.io import limits
from coref.formats.prose.chapters import LONG_TEXT
from coref.languages import damage, language_for
from coref.text.copies import sketch
from coref.text.excerpts import excerpt

_REMOVE = {
    artifacts.Sort.REFERENCE: gettext_lazy("Remove reference numbers"),
    artifacts.Sort.BULLET: gettext_lazy("Remove bullets"),
    artifacts.Sort.EDIT_LINK: gettext_lazy("Remove edit links"),
    artifacts.Sort.WIKITEXT: gettext_lazy("Remove wikitext"),
}
_FILES_SHOWN = 20
_DOCUMENTS_SHOWN = 200
_SENTENCES_SHOWN = 200
_OPENING_SHOWN = 5  # sentences, of each of a file's many documents
_PLACES_SHOWN = 200


def pack(results: Sequence[ImportResult]) -> str:
    """Encodes and signs what was read for a form field."""
    fields = [
        (
            result.format and result.format.name,
            stored.dump(ImportResult, replace(result, format=None)),
        )
        for result in results
    ]
    return signing.dumps(fields, salt=__name__, compress=True)


def unpack(packed: str) -> list[ImportResult]:
    try:
        fields = signing.loads(packed, salt=__name__) if packed else []
    except signing.BadSignature:
        raise InputError(_("The preview came back damaged. Add the texts again.")) from None
    return [
        replace(stored.load(ImportResult, data), format=FORMATS.get(name)) for name, data in fields
    ]


def pack_if_previewable(results: Sequence[ImportResult]) -> str:
    """Returns nothing if there is no raw text, or too much to send to a browser and back."""
    packed = pack(results) if any(result.is_raw for result in results) else ""
    return packed if len(packed) <= limits.UPLOAD_BYTES else ""


def preview(
    project: Project,
    results: Sequence[ImportResult],
    clean: Collection[artifacts.Sort],
    chapters: bool | None,
) -> dict[str, Any]:
    """Returns the preview's context.

    Until the person has chosen, texts are split into `chapters` if all that have any are long.
    """
    raw = [result for result in results if result.is_raw]
    texts = (document.text.content for result in raw for document in result.documents)
    counts = Counter(sort for content in texts for sort, _ in artifacts.find(content))
    books = [split for result in raw if (split := in_chapters(result)) is not result]
    if chapters is None:
        chapters = bool(books) and all(map(_is_long, books))
    items = [_item(result, clean, chapters) for result in results[:_FILES_SHOWN]]
    shown = [document for item in items for document in item["documents"]]
    sketches = [(n, document["sketch"]) for n, document in enumerate(shown)]
    for n, earlier in first_copies(project, sketches).items():
        shown[n]["copy_of"] = earlier
    return {
        "items": items,
        "more": len(results) - len(items),
        "sorts": [
            (sort, _REMOVE[sort], counts[sort], sort in clean)
            for sort in artifacts.Sort
            if counts[sort]
        ],
        "chapter_count": sum(len(book.documents) for book in books),
        "books": [book.path for book in books],
        "chapters": chapters,
    }


def _is_long(book: ImportResult) -> bool:
    return sum(len(chapter.text.tokens) for chapter in book.documents) >= LONG_TEXT


def _item(given: ImportResult, clean: Collection[artifacts.Sort], chapters: bool) -> dict[str, Any]:
    result = uploads.prepared(given, clean, chapters=chapters)
    documents = result.documents if result.is_raw else []
    sentences = _SENTENCES_SHOWN if len(documents) == 1 else _OPENING_SHOWN
    found = [
        (document.text.content, sort, span)
        for document in (given.documents if given.is_raw else [])
        for sort, span in artifacts.find(document.text.content)
    ]
    return {
        "result": result,
        "documents": [_document(document, sentences) for document in documents[:_DOCUMENTS_SHOWN]],
        "more": max(0, len(documents) - _DOCUMENTS_SHOWN),
        "artifacts": [
            (excerpt(content, [span]), sort in clean)
            for content, sort, span in found[:_PLACES_SHOWN]
        ],
        "artifact_count": len(found),
    }


def _document(document: Document, sentences: int) -> dict[str, Any]:
    text = document.text
    runs = text.sentence_tokens[:sentences]
    places = damage.find(text.content, language_for(document.language))
    damaged = {token for span, _ in places for token in text.tokens_in(span)}
    return {
        "title": document.name,
        "about": [document.metadata[key] for key in DESCRIPTORS if key in document.metadata],
        "sentences": [[(text.words[t], t in damaged) for t in run] for run in runs],
        "sentence_count": len(text.sentences),
        "sketch": sketch(text.content),
    }
