from datetime import datetime
from typing import Any, TypedDict

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import ActionEndpoint, Endpoint, Input
from annotator.api.commands import CommandField
from annotator.corpus.access import document_for
from annotator.layers import operations, selectors, services
from annotator.layers.access import layer_for, layers_for
from annotator.layers.links import links_of
from annotator.layers.models import Layer, Operation


class VersionRequest(Input):
    version = serializers.IntegerField(min_value=0)


class OperationRequest(VersionRequest):
    key = serializers.CharField(max_length=100)
    command = CommandField()
    origin = serializers.ChoiceField(
        (Operation.Origin.TYPED, *Operation.SUGGESTED), default=Operation.Origin.TYPED
    )


class LayerSummary(TypedDict):
    id: int
    document: int
    revision: int
    owner: str
    kind: Layer.Kind
    state: Layer.State
    version: int


class MentionData(TypedDict):
    id: str
    spans: list[list[int]]
    entity: str
    kind: str
    base: str
    attributes: dict[str, str]
    note: str
    unsure: bool


class EntityData(TypedDict):
    id: str
    type: str | None
    canonical: str
    members: list[str]
    name: str | None
    character: str | None
    attributes: dict[str, str]


class SpeechData(TypedDict):
    id: str
    spans: list[list[int]]
    speaker: str | None
    addressee: str | None


class RejectionData(TypedDict):
    mention: str
    other: str | None


class DismissalData(TypedDict):
    check: str
    spans: list[list[int]]


class AnnotationData(TypedDict):
    mentions: list[MentionData]
    entities: list[EntityData]
    rejections: list[RejectionData]
    dismissals: list[DismissalData]
    speeches: list[SpeechData]


class LayerData(LayerSummary, AnnotationData):
    pass


class StepData(TypedDict):
    key: str
    before: AnnotationData
    after: AnnotationData


class StepsData(TypedDict):
    steps: list[StepData]
    more: bool


class HistoryData(LayerData):
    undo: StepsData
    redo: StepsData


class OperationData(TypedDict):
    version: int
    key: str
    origin: Operation.Origin
    suggester: str
    command: dict[str, Any]
    summary: str
    created_by: str
    created_at: datetime


class ChangeData(TypedDict):
    version: int
    summary: str
    changed: bool
    before: AnnotationData
    after: AnnotationData


class LinkData(TypedDict):
    mention: str
    antecedent: str
    origin: Operation.Origin
    suggester: str
    holds: bool


def _logged(operation: Operation) -> dict[str, object]:
    fields = ("version", "key", "origin", "suggester", "command", "created_at")
    logged = {field: getattr(operation, field) for field in fields}
    return logged | {"summary": str(operation.summary), "created_by": operation.author.username}


class Layers(Endpoint):
    @extend_schema(responses=list[LayerSummary])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the layers of a document that the caller may see."""
        document = document_for(self.user, pk)
        return self.page(layers_for(self.user).filter(document=document), selectors.summary)

    @extend_schema(responses={200: LayerSummary, 201: LayerSummary})
    def post(self, request: Request, pk: int) -> Response:
        """The caller's own layer, which is started if there is none."""
        layer, new = services.start_layer(document=document_for(self.user, pk), user=self.user)
        return Response(selectors.summary(layer), status=201 if new else 200)


class OneLayer(Endpoint):
    @extend_schema(responses=LayerData)
    def get(self, request: Request, pk: int) -> Response:
        """Returns a layer with its mentions and entities. Offsets count code points."""
        return Response(selectors.state(layer_for(self.user, pk)))

    def delete(self, request: Request, pk: int) -> Response:
        """Discard a layer that was never edited."""
        services.discard(layer=layer_for(self.user, pk), user=self.user)
        return Response(status=204)


class Operations(Endpoint):
    @extend_schema(responses=list[OperationData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists a layer's history."""
        log = layer_for(self.user, pk).operations.select_related("author").defer("change")
        return self.page(log, _logged)

    @extend_schema(request=OperationRequest, responses=ChangeData)
    def post(self, request: Request, pk: int) -> Response:
        """Apply a command to the version that the caller saw. The same key again does nothing."""
        layer = layer_for(self.user, pk)
        operation = operations.perform(layer=layer, user=self.user, **self.body)
        delta = operation.delta
        return Response(
            {
                "version": operation.version,
                "summary": str(operation.summary),
                "changed": bool(delta),
                **selectors.delta_as_data(delta, selectors.context(layer)),
            }
        )


class UndoHistory(Endpoint):
    @extend_schema(responses=HistoryData)
    def get(self, request: Request, pk: int) -> Response:
        """Returns a layer with its next operations to undo and to redo, the nearest first."""
        return Response(selectors.state_with_history(layer_for(self.user, pk)))


class Links(Endpoint):
    @extend_schema(responses=list[LinkData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists each link that was typed or accepted in a layer, and whether it still holds."""
        layer = layer_for(self.user, pk)
        entity_of = {mention.id: mention.entity for mention in selectors.current(layer).mentions}
        links = links_of(layer)
        return self.page(links, lambda link: link._asdict() | {"holds": link.holds_in(entity_of)})


class LayerAction(ActionEndpoint):
    prefix = "layers"

    @extend_schema(responses=LayerSummary)
    def post(self, request: Request, pk: int) -> Response:
        layer = layer_for(self.user, pk)
        self.service(layer=layer, user=self.user, **self.body)
        return Response(selectors.summary(layer))


_action = LayerAction.route

routes = [
    path("documents/<int:pk>/layers/", Layers.as_view()),
    path("layers/<int:pk>/", OneLayer.as_view(), name="layer"),
    path("layers/<int:pk>/operations/", Operations.as_view()),
    path("layers/<int:pk>/undo-history/", UndoHistory.as_view()),
    path("layers/<int:pk>/links/", Links.as_view()),
    _action(
        "submit", services.submit, VersionRequest, "Freeze a layer for others to verify or compare."
    ),
    _action("withdraw", services.withdraw, None, "Take a submission back, to edit it."),
]
