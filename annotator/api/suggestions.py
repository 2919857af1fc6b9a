from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import Endpoint, Input
from annotator.api.runs import RunState, run_state
from annotator.corpus.access import document_for
from annotator.layers import selectors
from annotator.layers.access import layer_for
from annotator.suggestions import outside, suggestion_sets
from annotator.suggestions.models import ResolverRun
from annotator.suggestions.services import request_suggestions


class SuggestionRequest(Input):
    mentions = serializers.BooleanField(
        default=True, allow_null=True, help_text="False for links only."
    )
    near = serializers.IntegerField(
        default=0, help_text="In a long text, mentions are proposed around this offset."
    )


class ResolverRunState(RunState):
    resolver: str
    model: int | None
    outside: str
    mentions: bool
    syntax: str
    notes: list[str]


def _run(run: ResolverRun) -> ResolverRunState:
    return {
        **run_state(run),
        "resolver": run.resolver,
        "model": run.model_id,
        "outside": run.outside,
        "mentions": run.finds_mentions,
        "syntax": run.syntax,
        "notes": list(map(str, run.notes)),
    }


class Runs(Endpoint):
    @extend_schema(responses=list[ResolverRunState])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the layer's recent runs, the latest first."""
        return self.page(layer_for(self.user, pk).runs.order_by("-pk"), _run)

    @extend_schema(request=SuggestionRequest, responses={201: ResolverRunState})
    def post(self, request: Request, pk: int) -> Response:
        """Queues a search for links, and for mentions that the layer lacks."""
        layer, body = layer_for(self.user, pk), self.body
        mentions = body["mentions"] is not False  # a form that leaves it out gives None
        run = request_suggestions(layer=layer, user=self.user, mentions=mentions, near=body["near"])
        return Response(_run(run), status=201)


class Suggestions(Endpoint):
    @extend_schema(responses=list[suggestion_sets.Link])
    def get(self, request: Request, pk: int) -> Response:
        """Lists links among the layer's mentions. Answer one with the command `link` or `reject`.

        `model` is the id of the trained model that it came from, or null for the shipped one.
        """
        layer = layer_for(self.user, pk)
        return self.page(suggestion_sets.links(layer, selectors.current(layer)), dict)


class SuggestedMentions(Endpoint):
    @extend_schema(responses=list[suggestion_sets.SuggestedMentionData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists mentions that the layer lacks, each with the actors that it may stand for.

        A candidate with no `mention` is itself only suggested. Accept one with `add_mention`, or
        refuse it with `dismiss` and the check `not_a_mention`.
        """
        layer = layer_for(self.user, pk)
        return self.page(suggestion_sets.mentions(layer, selectors.current(layer)), dict)


class SuggestedSpeeches(Endpoint):
    @extend_schema(responses=list[suggestion_sets.SuggestedSpeechData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists direct speech that the layer lacks, in a project that tags speakers.

        Accept one with `add_speech`, or refuse it with `dismiss` and the check `not_speech`.
        """
        layer = layer_for(self.user, pk)
        return self.page(suggestion_sets.speeches(layer, selectors.current(layer)), dict)


class FileSuggestions(Endpoint):
    def delete(self, request: Request, pk: int) -> Response:
        """Drops the suggestions that were uploaded for a document."""
        outside.remove(document=document_for(self.user, pk), user=self.user)
        return Response(status=204)


routes = [
    path("documents/<int:pk>/suggestions/", FileSuggestions.as_view()),
    path("layers/<int:pk>/runs/", Runs.as_view()),
    path("layers/<int:pk>/suggestions/", Suggestions.as_view()),
    path("layers/<int:pk>/proposed-mentions/", SuggestedMentions.as_view()),
    path("layers/<int:pk>/suggested-speech/", SuggestedSpeeches.as_view()),
]
