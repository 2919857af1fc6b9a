from datetime import datetime
from typing import TypedDict

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import project_for, require_reviewer
from annotator.accounts.models import User
from annotator.api.base import ActionEndpoint, Endpoint, Input
from annotator.characters import known, services
from annotator.characters.access import appearances_for, character_for
from annotator.characters.matches import matches_for
from annotator.characters.models import Step
from annotator.characters.summaries import Summary, ranked, summaries
from annotator.corpus.models import Character
from annotator.layers.access import layer_for, require_owner


def _id(**options: bool) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**63 - 1, **options)  # type: ignore[arg-type]


class CastQuery(Input):
    work = _id(required=False)
    q = serializers.CharField(required=False, source="query", help_text="Part of a name.")


class DescriptionRequest(Input):
    name = serializers.CharField(required=False)
    other_names = serializers.ListField(child=serializers.CharField(), required=False)
    type = serializers.CharField(required=False, allow_blank=True)
    description = serializers.CharField(
        required=False, allow_blank=True, max_length=services.LONGEST_DESCRIPTION
    )
    identifier = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=services.LONGEST_NAME,
        help_text="Such as a Wikidata QID.",
    )
    work = _id(required=False, allow_null=True)


class NewCharacterRequest(DescriptionRequest):
    name = serializers.CharField()


class CharactersRequest(Input):
    characters = serializers.ListField(child=_id(), max_length=10_000)


class SplitRequest(Input):
    document = _id()
    entity = serializers.CharField()


class UndoRequest(Input):
    step = _id()


class CharacterData(TypedDict):
    """`key` is what entities and exports name. The counts and `gold_names` are of visible gold."""

    id: int
    key: str
    name: str
    other_names: list[str]
    gold_names: list[str]
    type: str | None
    description: str
    identifier: str
    work: int | None
    documents: int
    mentions: int


class AppearanceData(TypedDict):
    document: int
    entity: str
    mentions: int


class MatchData(TypedDict):
    name: str
    characters: list[int]


class CastStepData(TypedDict):
    id: int
    action: Step.Action
    characters: list[int]
    summary: str
    undone: bool
    created_by: str
    created_at: datetime


def _character(summary: Summary) -> CharacterData:
    one = summary.character
    return CharacterData(
        id=one.pk,
        key=one.key,
        name=one.name,
        other_names=one.other_names,
        gold_names=[name for name in summary.names if name not in one.other_names],
        type=one.project.scheme.in_force(one.type or None),
        description=one.description,
        identifier=one.identifier,
        work=one.work_id,
        documents=summary.documents,
        mentions=summary.mentions,
    )


def _one(character: Character, user: User) -> CharacterData:
    return _character(*summaries(user, character.project, [character.pk]))


def _step(step: Step) -> dict[str, object]:
    fields = {name: getattr(step, name) for name in CastStepData.__annotations__}
    return fields | {"summary": str(step.summary), "created_by": step.created_by.username}


class Characters(Endpoint):
    @extend_schema(parameters=[CastQuery], responses=list[CharacterData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the cast, the most mentioned first, as far as the caller is not blind to it."""
        project = project_for(self.user, pk)
        ids = self.paginate(ranked(self.user, project, **self.query))
        found = summaries(self.user, project, ids)
        return self.paginator.get_paginated_response(list(map(_character, found)))

    @extend_schema(request=NewCharacterRequest, responses={201: CharacterData})
    def post(self, request: Request, pk: int) -> Response:
        """Adds a character, which every member can see."""
        project = project_for(self.user, pk)
        character = services.describe(project=project, user=self.user, **self.body)
        return Response(_one(character, self.user), status=201)


class OneCharacter(Endpoint):
    @extend_schema(responses=CharacterData)
    def get(self, request: Request, pk: int) -> Response:
        """Returns a character, or the one that it was merged into."""
        return Response(_one(character_for(self.user, pk), self.user))

    @extend_schema(request=DescriptionRequest, responses=CharacterData)
    def patch(self, request: Request, pk: int) -> Response:
        """Changes what is given. From then on every member can see the description."""
        one = character_for(self.user, pk)
        one = services.describe(project=one.project, user=self.user, character=one, **self.body)
        return Response(_one(one, self.user))

    def delete(self, request: Request, pk: int) -> Response:
        """Removes a character that is in no gold."""
        services.remove(character=character_for(self.user, pk), user=self.user)
        return Response(status=204)


class Appearances(Endpoint):
    @extend_schema(responses=list[AppearanceData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the entities of the gold that are this character."""
        one = character_for(self.user, pk)
        found = appearances_for(self.user, one.project).filter(character=one)
        return self.page(found.values(*AppearanceData.__annotations__), dict)


class Split(Endpoint):
    @extend_schema(request=SplitRequest, responses=CastStepData)
    def post(self, request: Request, pk: int) -> Response:
        """Makes one appearance a new character. That changes its document's gold."""
        one = character_for(self.user, pk)
        return Response(_step(services.split(character=one, user=self.user, **self.body)))


class Matches(Endpoint):
    @extend_schema(responses=list[MatchData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the characters that have a name in common. Merge them, or keep them apart."""
        found = matches_for(self.user, project_for(self.user, pk))
        return self.page(found, lambda one: MatchData(name=one.name, characters=one.characters))


class Steps(Endpoint):
    @extend_schema(responses=list[CastStepData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the decisions about the cast that can be undone, the latest first."""
        project = project_for(self.user, pk)
        require_reviewer(project, self.user)
        return self.page(services.steps_for(self.user, project), _step)


class CastAction(ActionEndpoint):
    prefix = "projects"

    @extend_schema(responses=CastStepData)
    def post(self, request: Request, pk: int) -> Response:
        project = project_for(self.user, pk)
        return Response(_step(self.service(project=project, user=self.user, **self.body)))


class LayerCast(Endpoint):
    @extend_schema(responses=list[known.Offered])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the characters for the owner to tie entities to, with `set_character`."""
        layer = layer_for(self.user, pk)
        require_owner(layer, self.user)
        return self.page(known.offered_to(layer), dict)


_action = CastAction.route

routes = [
    path("projects/<int:pk>/characters/", Characters.as_view()),
    path("projects/<int:pk>/characters/matches/", Matches.as_view()),
    path("projects/<int:pk>/characters/steps/", Steps.as_view()),
    _action("characters/merge", services.merge, CharactersRequest, "Make characters one."),
    _action(
        "characters/keep-apart", services.keep_apart, CharactersRequest, "Say that they all differ."
    ),
    _action("characters/undo", services.undo, UndoRequest, "Undo a decision about the cast."),
    path("characters/<int:pk>/", OneCharacter.as_view()),
    path("characters/<int:pk>/appearances/", Appearances.as_view()),
    path("characters/<int:pk>/split/", Split.as_view()),
    path("layers/<int:pk>/characters/", LayerCast.as_view()),
]
