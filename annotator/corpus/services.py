"""Moves documents between the library's values and the database."""

from zlib import crc32

from django.db import connection
from django.db.models import QuerySet

from annotator.accounts.access import require_manager
from annotator.accounts.models import Project, User
from annotator.corpus import stored
from annotator.corpus.models import Document, TextRevision
from coref import document as library
from coref.annotation import Annotation
from coref.formats.conversion.alignment import fingerprint
from coref.text import Text
from coref.text.copies import sketch
from coref.text.search import normalized_copy
from coref.text.treebank import Block

DESCRIPTORS = ("source", "genre", "licence")


def store_document(
    *, project: Project, user: User, value: library.Document, revision: TextRevision | None = None
) -> TextRevision:
    """Stores the text and its description, but not its annotation.

    `revision` is the `new_revision` of its text, if that was made before the transaction.
    """
    metadata = value.credited().metadata
    descriptors = {key: metadata.pop(key, "") for key in DESCRIPTORS}
    revision = revision or new_revision(value.text, value.treebank)
    revision.document = Document.objects.create(
        project=project, title=value.name, metadata=metadata, created_by=user, **descriptors
    )
    revision.save(force_insert=True)
    return revision


def new_revision(text: Text, treebank: tuple[Block, ...]) -> TextRevision:
    """Works out a first revision's row, and does not save it."""
    return TextRevision(
        number=1,
        content=text.content,
        word_count=sum(word[0].isalnum() for word in text.words),
        sentences=text.sentences,
        treebank=stored.dump(tuple[Block, ...], treebank),
        fingerprint=fingerprint(text.content),
        **matching_forms(text),
    )


def matching_forms(text: Text) -> dict[str, object]:
    """Gives the fields of a revision that depend on how words are normalized."""
    return {"normalized": normalized_copy(text), "sketch": sketch(text.content)}


def lock_text(document: Document) -> None:
    """Stops others adding a revision in this transaction. Take it before any layer's lock."""
    Document.objects.select_for_update(no_key=True).get(pk=document.pk)


def lock_texts(documents: QuerySet[Document]) -> list[Document]:
    """Locks several documents, in the one order that cannot deadlock."""
    return list(documents.select_for_update(no_key=True, of=("self",)).order_by("pk"))


def lock_wording(project: Project, content: str) -> None:
    """Keeps others from adding this text in this transaction. Take it before any other lock.

    There may be no row to lock yet. SQLite needs none, as it has one writer at a time.
    """
    if connection.vendor == "postgresql":
        key = crc32(f"{project.pk} {fingerprint(content)}".encode())
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(0, %s)", [key >> 1])


def document_value(
    revision: TextRevision, annotation: Annotation, **provenance: str
) -> library.Document:
    """Gives a document as files have it, with each type under its label."""
    document = revision.document
    described = {key: getattr(document, key) for key in DESCRIPTORS if getattr(document, key)}
    return library.Document(
        document.title,
        revision.text,
        document.project.scheme.with_labels(annotation),
        document.project.language,
        document.metadata | described | place_of(document) | provenance,
        revision.blocks,
    )


def place_of(document: Document) -> dict[str, str]:
    """Gives its work and its position there, as a file's metadata has them."""
    work = document.work
    return {"work": work.title, "position": str(document.position)} if work else {}


def describe_document(*, document: Document, user: User, **fields: str | bool) -> None:
    """Changes any of its title, its `DESCRIPTORS` and whether it is archived."""
    require_manager(document.project, user)
    for name, value in fields.items():
        setattr(document, name, value)
    document.save(update_fields=fields)
