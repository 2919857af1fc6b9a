"""Finding mentions and passages in the gold, and a character's profile."""

from typing import Any, TypedDict

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import project_for
from annotator.api.base import Endpoint, Input
from annotator.characters.access import character_for
from annotator.corpus.search import LONGEST_QUERY
from annotator.exploring import access
from annotator.exploring.actors import KEY
from annotator.exploring.mentions import Hit, Mentions
from annotator.exploring.passages import Meetings
from annotator.exploring.profiles import Profile
from coref.annotation import Kind
from coref.exploring.networks import Relation

_MOST_COMPANIONS = 1000
_KEY = "The `key` of an actor in a network."


def _id() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**63 - 1, required=False)


def relation_field() -> serializers.ChoiceField:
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
    relation = relation_field()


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


class PlacesData(TypedDict):
    """Has the sentence of each mention in a document."""

    document: int
    sentences: list[int]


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


def _mention(hit: Hit) -> dict[str, Any]:
    fields = {name: value for name, value in vars(hit).items() if name != "excerpt"}
    return fields | hit.excerpt._asdict() | {"document": hit.document.pk}


class InProject(Endpoint):
    def scope(self, pk: int) -> access.Scope:
        project = project_for(self.user, pk)
        return access.within(self.user, project, self.query.get("work"), self.query.get("document"))


class FoundMentions(InProject):
    @extend_schema(parameters=[MentionsQuery], responses=list[FoundMentionData])
    def get(self, request: Request, pk: int) -> Response:
        """Searches the gold for mentions that fit all that is given, in reading order."""
        scope = self.scope(pk)
        asked = {name: v for name, v in self.query.items() if name not in ("work", "document")}
        if "character" in asked:
            asked["actor"] = f"c{character_for(self.user, asked.pop('character')).pk}"
        return self.page(Mentions(scope, **asked), _mention)


class Passages(InProject):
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


routes = [
    path("projects/<int:pk>/mentions/", FoundMentions.as_view()),
    path("projects/<int:pk>/passages/", Passages.as_view()),
    path("characters/<int:pk>/profile/", CharacterProfile.as_view()),
]
