"""The networks and the timeline of a document or a work."""

from typing import Any, TypedDict

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import Endpoint, Input
from annotator.api.exploring import PlacesData, relation_field
from annotator.api.schema import FILE
from annotator.downloads import send_figures
from annotator.exploring import access
from annotator.exploring.stories import Story
from coref.exploring import networks
from coref.exploring.networks import Relation
from coref.exploring.tables import to_csv


class StoryQuery(Input):
    type = serializers.CharField(default="", help_text="Only the actors of this type.")


class NetworkQuery(StoryQuery):
    relation = relation_field()


class NetworkFileQuery(NetworkQuery):
    to = serializers.ChoiceField(networks.FORMATS, default="graphml")


class NodeData(TypedDict):
    """`key` is `c` and a character's id. One that starts with `a` lasts until the gold changes."""

    key: str
    label: str
    type: str
    mentions: int


class EdgeData(TypedDict):
    source: str
    target: str
    weight: int


class NetworkData(TypedDict):
    directed: bool
    nodes: list[NodeData]
    edges: list[EdgeData]


class TimelineData(NodeData):
    documents: list[PlacesData]


class _OfStory(Endpoint):
    load: Any = None

    def story(self, pk: int) -> Story:
        return Story(self.load(self.user, pk), self.query["type"])


class Network(_OfStory):
    @extend_schema(parameters=[NetworkQuery], responses=NetworkData)
    def get(self, request: Request, pk: int) -> Response:
        """Returns who appears with whom in the gold, or who speaks to whom."""
        story = self.story(pk)
        graph = story.network(Relation(self.query["relation"]))
        return Response(
            {
                "directed": graph.is_directed(),
                "nodes": [node._asdict() for node in story.nodes.values()],
                "edges": [edge._asdict() for edge in networks.edges_of(graph)],
            }
        )


class NetworkFile(_OfStory):
    @extend_schema(parameters=[NetworkFileQuery], responses=FILE)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """Returns the whole network as GraphML, GEXF, or a CSV list of edges."""
        story, relation, to = self.story(pk), Relation(self.query["relation"]), self.query["to"]
        file = networks.write(story.network(relation), to)
        return send_figures(file, f"{story.scope} {relation}", to)


class Timeline(_OfStory):
    @extend_schema(parameters=[StoryQuery], responses=list[TimelineData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the sentences in which each actor is mentioned, the most mentioned first."""
        story = self.story(pk)

        def show(node: networks.Node) -> dict[str, Any]:
            found: dict[int, list[int]] = {}
            for at, sentence in sorted(story.mentions[node.key]):
                found.setdefault(story.chapters[at].pk, []).append(sentence)
            places = [PlacesData(document=d, sentences=s) for d, s in found.items()]
            return node._asdict() | {"documents": places}

        return self.page(list(story.nodes.values()), show)


class TimelineFile(_OfStory):
    @extend_schema(parameters=[StoryQuery], responses=FILE)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """Returns the timeline as CSV, with a row for each actor in each sentence."""
        story = self.story(pk)
        return send_figures(to_csv([story.timeline_table()]), f"{story.scope} timeline", "csv")


routes = [
    *(
        path(f"{of}s/<int:pk>/{route}/", view.as_view(load=load), name=f"{of}-{name}")
        for of, load in (("document", access.of_document), ("work", access.of_work))
        for route, view, name in (
            ("network", Network, "network"),
            ("network/file", NetworkFile, "network-file"),
            ("timeline", Timeline, "timeline"),
            ("timeline/file", TimelineFile, "timeline-file"),
        )
    ),
]
