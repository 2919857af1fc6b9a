from typing import TypedDict

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import Endpoint, Input
from annotator.corpus.access import document_for
from annotator.corpus.models import Document
from annotator.corpus.services import describe_document
from annotator.curation.models import Gold
from annotator.layers.assignments import with_words


class DescriptionRequest(Input):
    source = serializers.CharField(required=False, allow_blank=True)  # type: ignore[assignment]
    genre = serializers.CharField(required=False, allow_blank=True)
    licence = serializers.CharField(required=False, allow_blank=True)


class DocumentChangeRequest(DescriptionRequest):
    title = serializers.CharField(required=False, max_length=200)
    archived = serializers.BooleanField(required=False)


class DocumentData(TypedDict):
    id: int
    project: int
    title: str
    work: int | None
    archived: bool
    practice: bool
    source: str
    genre: str
    licence: str


class DocumentSummary(DocumentData):
    gold: bool
    words: int


class TextData(DocumentSummary):
    revision: int
    text: str
    sentences: list[list[list[int]]]


def document_data(document: Document) -> DocumentData:
    return DocumentData(
        id=document.pk,
        project=document.project_id,
        title=document.title,
        work=document.work_id,
        archived=document.archived,
        practice=document.practice,
        source=document.source,
        genre=document.genre,
        licence=document.licence,
    )


def with_gold_and_words(documents: QuerySet[Document]) -> QuerySet[Document]:
    """Adds the annotations that `document_summary` reads."""
    gold = Gold.objects.filter(document=OuterRef("pk"), current=True)
    return with_words(documents).annotate(gold=Exists(gold))


def document_summary(document: Document) -> DocumentSummary:
    found = vars(document)
    return DocumentSummary(**document_data(document), gold=found["gold"], words=found["words"])


class OneDocument(Endpoint):
    @extend_schema(responses=TextData)
    def get(self, request: Request, pk: int) -> Response:
        """Returns a document with its present text, and the offsets of each sentence's tokens."""
        document = with_gold_and_words(Document.objects.all()).get(
            pk=document_for(self.user, pk).pk
        )
        revision = document.revision
        text = {"revision": revision.pk, "text": revision.content, "sentences": revision.sentences}
        return Response(document_summary(document) | text)

    @extend_schema(request=DocumentChangeRequest, responses=DocumentData)
    def patch(self, request: Request, pk: int) -> Response:
        """Change a document's description, or archive it."""
        document = document_for(self.user, pk)
        describe_document(document=document, user=self.user, **self.body)
        return Response(document_data(document))


routes = [path("documents/<int:pk>/", OneDocument.as_view())]
