from typing import Any, TypedDict

from django.http import HttpResponse
from django.urls import path
from django.utils import translation
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import project_for
from annotator.agreement.summary import SUBSETS, counted_for, for_documents
from annotator.api.base import Endpoint, Input
from annotator.api.schema import FILE
from annotator.characters.access import character_for
from annotator.corpus.search import LONGEST_QUERY
from annotator.downloads import send_figures
from annotator.exploring import access, tables
from annotator.exploring.actors import KEY
from annotator.exploring.mentions import Hit, Mentions
from annotator.exploring.passages import Meetings
from annotator.exploring.profiles import Profile
from annotator.exploring.stories import Story
from coref.annotation import Kind
from coref.exploring import networks, statistics
from coref.exploring.networks import Relation
from coref.exploring.tables import Rounded, Table, to_csv, to_latex

_MOST_COMPANIONS = 1000
_KEY = "The `key` of an actor in a network."


def _id() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**63 - 1, required=False)


def _relation() -> serializers.ChoiceField:
    meaning = "Mentioned in one sentence, or the first speaks to the second."
    return serializers.ChoiceField(list(Relation), default=Relation.TOGETHER, help_text=meaning)


class ScopeQuery(Input):
    work = _id()
    document = _id()


class MentionsQuery(ScopeQuery):
    character = _id()
    actor = serializers.RegexField(KEY, required=False, help_text=_KEY)
    type = serializers.CharField(required=False)
    kind = serializers.ChoiceField(list(Kind), required=False)
    attribute = serializers.CharField(required=False, help_text="Of the mention or its entity.")
    value = serializers.CharField(required=False, help_text="Of the attribute. By default, any.")
    q = serializers.CharField(
        required=False, max_length=LONGEST_QUERY, help_text="Words in the mention."
    )


class PassagesQuery(ScopeQuery):
    one = serializers.RegexField(KEY, help_text=_KEY)
    other = serializers.RegexField(KEY, help_text=_KEY)
    relation = _relation()


class StoryQuery(Input):
    type = serializers.CharField(default="", help_text="Only the actors of this type.")


class NetworkQuery(StoryQuery):
    relation = _relation()


class NetworkFileQuery(NetworkQuery):
    to = serializers.ChoiceField(networks.FORMATS, default="graphml")


class TablesQuery(ScopeQuery):
    to = serializers.ChoiceField(("csv", "latex"), default="csv")


class StatisticsFileQuery(TablesQuery):
    table = serializers.ChoiceField(statistics.TABLES, required=False, help_text="By default, all.")


class AgreementFileQuery(TablesQuery):
    table = serializers.ChoiceField(
        tables.AGREEMENT_TABLES, required=False, help_text="By default, all."
    )
    only = serializers.ChoiceField(list(SUBSETS), default="")


class FoundMentionData(TypedDict):
    """`name` and `type` are those of its entity. Sentences count from 0."""

    document: int
    sentence: int
    spans: list[tuple[int, int]]
    before: str
    words: str
    after: str
    entity: str
    name: str
    type: str
    character: int | None
    kind: Kind
    attributes: dict[str, str]


class PassageData(TypedDict):
    document: int
    sentence: int
    start: int
    end: int
    text: str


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


class PlacesData(TypedDict):
    """Has the sentence of each mention in a document."""

    document: int
    sentences: list[int]


class TimelineData(NodeData):
    documents: list[PlacesData]


class WordingData(TypedDict):
    words: str
    kind: Kind
    mentions: int


class CompanionData(TypedDict):
    """Counts the sentences that they share, and the character's speeches to and from this one."""

    key: str
    label: str
    type: str
    together: int
    spoke: int
    heard: int


class ProfileData(TypedDict):
    """Has up to 1,000 companions, the closest first."""

    wordings: list[WordingData]
    documents: list[PlacesData]
    companions: list[CompanionData]


class TableData(TypedDict):
    name: str
    title: str
    columns: list[str]
    rows: list[list[str | float | None]]


class StatisticsData(TypedDict):
    tables: list[TableData]


def _mention(hit: Hit) -> dict[str, Any]:
    fields = {name: value for name, value in vars(hit).items() if name != "excerpt"}
    return fields | hit.excerpt._asdict() | {"document": hit.document.pk}


def _table(table: Table) -> dict[str, Any]:
    rows = [[c.value if isinstance(c, Rounded) else c for c in row] for row in table.rows]
    return vars(table) | {"rows": rows}


class _InProject(Endpoint):
    def scope(self, pk: int) -> access.Scope:
        project = project_for(self.user, pk)
        return access.within(self.user, project, self.query.get("work"), self.query.get("document"))

    def send(self, scope: access.Scope, subject: str, found: list[Table]) -> HttpResponse:
        name = f"{scope} {subject} {self.query.get('table', '')}"
        if self.query["to"] == "latex":
            return send_figures(to_latex(found), name, "tex")
        return send_figures(to_csv(found), name, "csv")


class FoundMentions(_InProject):
    @extend_schema(parameters=[MentionsQuery], responses=list[FoundMentionData])
    def get(self, request: Request, pk: int) -> Response:
        """Searches the gold for mentions that fit all that is given, in reading order."""
        scope = self.scope(pk)
        asked = {name: v for name, v in self.query.items() if name not in ("work", "document")}
        if "character" in asked:
            asked["actor"] = f"c{character_for(self.user, asked.pop('character')).pk}"
        return self.page(Mentions(scope, **asked), _mention)


class Passages(_InProject):
    @extend_schema(parameters=[PassagesQuery], responses=list[PassageData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the sentences behind an edge of a network."""
        scope, query = self.scope(pk), self.query
        meetings = Meetings(scope, query["one"], query["other"], Relation(query["relation"]))
        shown = [
            PassageData(
                document=one.document.pk,
                sentence=one.sentence,
                start=one.span.start,
                end=one.span.end,
                text="".join(words for words, _marks in one.runs),
            )
            for one in meetings.passages(self.paginate(meetings.places))
        ]
        return self.paginator.get_paginated_response(shown)


class CharacterProfile(Endpoint):
    @extend_schema(parameters=[ScopeQuery], responses=ProfileData)
    def get(self, request: Request, pk: int) -> Response:
        """Returns how a character is named, where it is, and whom it appears and speaks with."""
        character = character_for(self.user, pk)
        profile = Profile(access.within(self.user, character.project, **self.query), character.pk)
        return Response(
            ProfileData(
                wordings=[
                    WordingData(words=words, kind=kind, mentions=uses)
                    for kind, used in profile.wordings().items()
                    for words, uses in used
                ],
                documents=[PlacesData(document=d.pk, sentences=s) for d, s in profile.sentences()],
                companions=[
                    CompanionData(
                        key=n.key, label=n.label, type=n.type, together=t, spoke=s, heard=h
                    )
                    for n, t, s, h in profile.companions(_MOST_COMPANIONS)[0]
                ],
            )
        )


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


class Statistics(_InProject):
    @extend_schema(parameters=[ScopeQuery], responses=StatisticsData)
    def get(self, request: Request, pk: int) -> Response:
        """Returns the gold's size, mentions, chain lengths and distances to antecedents."""
        return Response({"tables": list(map(_table, tables.statistics_of(self.scope(pk))))})


class StatisticsFile(_InProject):
    @extend_schema(parameters=[StatisticsFileQuery], responses=FILE)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """Returns the statistics as CSV or LaTeX."""
        scope = self.scope(pk)
        with translation.override(None):
            every = tables.statistics_of(scope)
        wanted = [one for one in every if one.name == self.query.get("table", one.name)]
        return self.send(scope, "statistics", wanted)


class AgreementFile(_InProject):
    @extend_schema(parameters=[AgreementFileQuery], responses=FILE)
    def get(self, request: Request, pk: int) -> HttpResponse:
        """Returns the agreement tables as CSV or LaTeX."""
        scope = self.scope(pk)
        counted = counted_for(self.user, scope.project, self.query["only"])
        summary = for_documents(scope.narrowed(counted))
        names = [self.query["table"]] if "table" in self.query else tables.AGREEMENT_TABLES
        return self.send(scope, "agreement", [tables.agreement_table(summary, n) for n in names])


routes = [
    path("projects/<int:pk>/mentions/", FoundMentions.as_view()),
    path("projects/<int:pk>/passages/", Passages.as_view()),
    path("projects/<int:pk>/statistics/", Statistics.as_view()),
    path("projects/<int:pk>/statistics/file/", StatisticsFile.as_view(), name="statistics-file"),
    path("projects/<int:pk>/agreement/file/", AgreementFile.as_view(), name="agreement-file"),
    path("characters/<int:pk>/profile/", CharacterProfile.as_view()),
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
