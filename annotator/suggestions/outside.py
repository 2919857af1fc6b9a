"""Keeps what a file or a language model suggests for a document. It is nobody's work."""

from django.db.models import Q, QuerySet

from annotator.accounts.access import require_manager
from annotator.accounts.models import User
from annotator.corpus import stored
from annotator.corpus.models import Document, TextRevision
from annotator.corrections.layers import carried_to
from annotator.suggestions import consent
from annotator.suggestions.models import OutsideAnnotation
from coref.annotation import Annotation

Source = OutsideAnnotation.Source


def store(
    *,
    revision: TextRevision,
    user: User,
    source: str,
    name: str,
    annotation: Annotation,
    dropped: int = 0,
) -> None:
    """Replaces the document's suggestions from this source. Call it with the text locked."""
    OutsideAnnotation.objects.filter(document=revision.document_id, source=source).delete()
    OutsideAnnotation.objects.create(
        document_id=revision.document_id,
        revision=revision,
        source=source,
        name=name,
        data=stored.dump(Annotation, annotation),
        dropped=dropped,
        empty=not annotation.mentions,
        created_by=user,
    )


def remove(*, document: Document, user: User) -> None:
    """Drops the suggestions that came in a file."""
    require_manager(document.project, user)
    document.outside_annotations.filter(source=Source.FILE).delete()


def available(document: Document) -> QuerySet[OutsideAnnotation]:
    """Leaves out the language model's while it is off for the project."""
    is_on = Q(document__project__consent__digest=consent.digest())
    return document.outside_annotations.filter(Q(source=Source.FILE) | is_on)


def serving(document: Document) -> OutsideAnnotation | None:
    """Gives the ones that are suggested: a file's, or else the language model's."""
    return available(document).filter(empty=False).defer("data").order_by("source").first()


def annotation_of(found: OutsideAnnotation, revision_id: int) -> Annotation:
    """Gives the annotation on that revision of the text, less what a correction took away."""
    annotation = found.document.project.scheme.updated(stored.load(Annotation, found.data))
    return carried_to(annotation, found.document, found.revision_id, revision_id)
