from typing import TypedDict

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import Endpoint, Input
from annotator.api.schema import described
from annotator.corpus.access import document_for
from annotator.corpus.models import Document
from annotator.corpus.services import describe_document
from annotator.curation.models import Gold
from annotator.layers.assignments import with_words


class Described(Input):
    source = serializers.CharField(required=False, allow_blank=True)  # type: ignore[assignment]
    genre = serializers.CharField(required=False, allow_blank=True)
    licence = serializers.CharField(required=False, allow_blank=True)


class Changes(Described):
    title = serializers.CharField(required=False, max_length=200)
    archived = serializers.BooleanField(required=False)


class DocumentData(TypedDict):
    id: int
    project: int
    title: str
    archived: bool
    practice: bool
    source: str
    genre: str
    licence: str


class Listed(DocumentData):
    gold: bool
    words: int


class TextData(Listed):
    revision: int
    text: str
    sentences: list[list[list[int]]]


def document_data(document: Document) -> DocumentData:
    return DocumentData(
        id=document.pk,
        project=document.project_id,
        title=document.title,
        archived=document.archived,
        practice=document.practice,
        source=document.source,
        genre=document.genre,
        licence=document.licence,
    )


def with_standing(documents: QuerySet[Document]) -> QuerySet[Document]:
    """With what `listed` reads."""
    gold = Gold.objects.filter(document=OuterRef("pk"), current=True)
    return with_words(documents).annotate(gold=Exists(gold))


def listed(document: Document) -> Listed:
    found = vars(document)
    return Listed(**document_data(document), gold=found["gold"], words=found["words"])


class OneDocument(Endpoint):
    @described(gives=TextData)
    def get(self, request: Request, pk: int) -> Response:
        """A document with its present text, and the offsets of each sentence's tokens."""
        document = with_standing(Document.objects.all()).get(pk=document_for(self.user, pk).pk)
        revision = document.revision
        text = {"revision": revision.pk, "text": revision.content, "sentences": revision.sentences}
        return Response(listed(document) | text)

    @described(body=Changes, gives=DocumentData)
    def patch(self, request: Request, pk: int) -> Response:
        """Change a document's description, or archive it."""
        document = document_for(self.user, pk)
        describe_document(document=document, user=self.user, **self.given(Changes))
        return Response(document_data(document))


routes = [path("documents/<int:pk>/", OneDocument.as_view())]
