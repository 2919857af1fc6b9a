"""Correcting texts, and deciding about the mentions that this strands."""

import math
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import TypedDict, cast

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import require_manager
from annotator.api.base import Endpoint, Input
from annotator.corpus.access import document_for
from annotator.corpus.models import TextRevision
from annotator.corrections import services
from annotator.corrections.models import StrandedMention
from annotator.curation import stranded
from annotator.layers.access import layer_for
from coref.corrections.edits import Loss
from coref.corrections.variants import Variant
from coref.languages import language_for
from coref.mentions.spellings import name_variants
from coref.text import Span
from coref.text.excerpts import excerpt

_words = partial(serializers.CharField, max_length=services.LONGEST_WORDS)


class RevisionRequest(Input):
    revision = serializers.IntegerField(help_text="The document’s, as you last saw it.")


class CorrectionRequest(RevisionRequest):
    confirm = serializers.BooleanField(default=False, help_text="Go on though it strands mentions.")
    inflected = serializers.BooleanField(
        default=False, help_text="Also correct the words where they have an ending, which stays."
    )


class SpellingRequest(CorrectionRequest):
    words = _words()
    replacement = _words(allow_blank=True)
    at = serializers.ListField(child=serializers.IntegerField(), required=False)


class VariantsRequest(CorrectionRequest):
    variants = serializers.ListField(child=_words(), max_length=100)
    spelling = _words()


class BoundaryRequest(RevisionRequest):
    at = serializers.IntegerField()


class LeaveOutRequest(Input):
    ids = serializers.ListField(child=serializers.IntegerField())


class PutBackRequest(RevisionRequest):
    id = serializers.IntegerField(help_text="Of the stranded mention.")
    start = serializers.IntegerField(help_text="Where its first word starts.")
    end = serializers.IntegerField(help_text="Where its last word ends.")


class EditData(TypedDict):
    start: int
    old: str
    new: str


class RevisionData(TypedDict):
    id: int
    number: int
    summary: str
    created_by: str | None
    created_at: datetime
    edits: list[EditData]


class CorrectionResult(RevisionData):
    stranded: int


class Place(TypedDict):
    spans: list[tuple[int, int]]
    before: str
    words: str
    after: str


class VariantData(TypedDict):
    spelling: str
    count: int
    places: list[Place]


class Group(TypedDict):
    revision: int
    variants: list[VariantData]


class StrandedData(TypedDict):
    id: int
    layer: int
    revision: int
    mention: str
    reason: Loss
    before: str
    words: str
    after: str
    entity: str
    type: str


def _revision(revision: TextRevision) -> RevisionData:
    return RevisionData(
        id=revision.pk,
        number=revision.number,
        summary=str(revision.summary or ""),
        created_by=revision.corrected_by.username if revision.corrected_by else None,
        created_at=revision.created_at,
        edits=revision.edits,
    )


def place_data(content: str, span: Span) -> Place:
    before, words, after = excerpt(content, [span])
    return Place(spans=[span], before=before, words=words, after=after)


def _group(revision: TextRevision, group: list[Variant]) -> Group:
    variants = [
        VariantData(
            spelling=variant.spelling,
            count=len(variant.places),
            places=[place_data(revision.content, span) for span in variant.places],
        )
        for variant in group
    ]
    return Group(revision=revision.pk, variants=variants)


def _stranded(item: StrandedMention) -> StrandedData:
    shown = {field: item.serializable_value(field) for field in StrandedData.__annotations__}
    return cast(StrandedData, shown)


class Revisions(Endpoint):
    @extend_schema(responses=list[RevisionData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists a text's revisions, oldest first, each with the edits that made it."""
        revisions = document_for(self.user, pk).revisions.select_related("corrected_by")
        brief = revisions.defer("content", "sentences", "treebank", "normalized")
        return self.page(brief.order_by("number"), _revision)


class _Correction(Endpoint):
    def correct(self, pk: int, service: Callable[..., TextRevision]) -> Response:
        document = document_for(self.user, pk)
        require_manager(document.project, self.user)
        body = self.body
        if body.pop("confirm", False):
            body["may_strand"] = math.inf
        try:
            revision = service(document=document, user=self.user, **body)
        except services.WouldStrandError as refusal:
            shown = [_stranded(item) | {"id": None, "revision": None} for item in refusal.shown]
            detail = f"{refusal} {_('Send “confirm”: true to go on.')}"
            return Response({"code": "would_strand", "detail": detail, "stranded": shown}, 409)
        count = StrandedMention.objects.filter(revision=revision).count()
        return Response(CorrectionResult(**_revision(revision), stranded=count), status=201)


class Correct(_Correction):
    @extend_schema(request=SpellingRequest, responses={201: CorrectionResult})
    def post(self, request: Request, pk: int) -> Response:
        """Replaces words where they start `at` these offsets, or everywhere.

        An empty `replacement` deletes them. `stranded` counts the mentions that could not follow.
        If there would be any, the answer without `confirm` is 409, with a list of them.
        """
        return self.correct(pk, services.correct_spelling)


class Unify(_Correction):
    @extend_schema(request=VariantsRequest, responses={201: CorrectionResult})
    def post(self, request: Request, pk: int) -> Response:
        """Gives every occurrence of a name's variants one spelling."""
        return self.correct(pk, services.unify_variants)


class Split(_Correction):
    @extend_schema(request=BoundaryRequest, responses={201: CorrectionResult})
    def post(self, request: Request, pk: int) -> Response:
        """Starts a new sentence with the word at this offset."""
        return self.correct(pk, services.split_sentence)


class Join(_Correction):
    @extend_schema(request=BoundaryRequest, responses={201: CorrectionResult})
    def post(self, request: Request, pk: int) -> Response:
        """Joins the sentence that starts at this offset to the one before it."""
        return self.correct(pk, services.join_sentences)


class Variants(Endpoint):
    @extend_schema(responses=list[Group])
    def get(self, request: Request, pk: int) -> Response:
        """Lists groups of spellings that may be one name."""
        document = document_for(self.user, pk)
        revision = document.revision
        groups = name_variants(revision.text, language_for(document.project.language))
        return self.page(groups, partial(_group, revision))


class Stranded(Endpoint):
    @extend_schema(responses=list[StrandedData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the mentions that a correction took out of a layer.

        For its owner and for managers.
        """
        return self.page(stranded.stranded_in(layer_for(self.user, pk), self.user), _stranded)

    @extend_schema(request=LeaveOutRequest)
    def post(self, request: Request, pk: int) -> Response:
        """Leaves stranded mentions out. For the layer's owner and, in gold, for managers."""
        stranded.leave_out(layer=layer_for(self.user, pk), user=self.user, **self.body)
        return Response(status=204)


class PutBack(Endpoint):
    @extend_schema(request=PutBackRequest)
    def post(self, request: Request, pk: int) -> Response:
        """Puts a stranded mention back on some words, in an open layer or in the gold."""
        layer = layer_for(self.user, pk)
        stranded.put_back(layer=layer, user=self.user, **self.body)
        return Response(status=204)


routes = [
    path("documents/<int:pk>/revisions/", Revisions.as_view()),
    path("documents/<int:pk>/variants/", Variants.as_view()),
    path("documents/<int:pk>/correct-spelling/", Correct.as_view()),
    path("documents/<int:pk>/unify-variants/", Unify.as_view()),
    path("documents/<int:pk>/split-sentence/", Split.as_view()),
    path("documents/<int:pk>/join-sentences/", Join.as_view()),
    path("layers/<int:pk>/stranded/", Stranded.as_view()),
    path("layers/<int:pk>/put-back/", PutBack.as_view()),
]
