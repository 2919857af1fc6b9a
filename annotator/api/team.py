from dataclasses import asdict
from typing import TypedDict

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import project_for
from annotator.accounts.models import Role
from annotator.api.agreement import FigureData
from annotator.api.base import Endpoint, Input
from annotator.api.gold import PersonRequest
from annotator.corpus.access import document_for
from annotator.curation import practice
from annotator.curation.progress import progress
from annotator.curation.work import Kind, Task, tasks
from annotator.layers import assignments, rounds, verifiers
from annotator.layers.access import layer_for
from annotator.layers.models import Assignment


class PeopleRequest(Input):
    usernames = serializers.ListField(child=serializers.CharField())


class ShareOutRequest(PeopleRequest):
    overlap = serializers.IntegerField(min_value=0, max_value=100)
    copies = serializers.IntegerField(min_value=2, max_value=20, default=2)
    verify = serializers.BooleanField(default=False, help_text="They verify each other’s work.")


class PracticeRequest(Input):
    practice = serializers.BooleanField()


class AssignmentData(TypedDict):
    document: int
    username: str
    assisted: bool


class AssignmentList(TypedDict):
    results: list[AssignmentData]


class VerifierData(TypedDict):
    username: str


class TaskData(TypedDict):
    kind: Kind
    target: int
    document: int
    description: str


class PersonData(TypedDict):
    username: str
    role: Role
    waiting: int
    in_progress: int
    submitted: int
    words: int
    checked: int


class ProgressData(TypedDict):
    documents: dict[str, int]
    people: list[PersonData]


class RoundData(TypedDict):
    under_way: bool
    ended: bool


class MistakeData(TypedDict):
    topic: str
    places: list[list[list[int]]]
    theirs: str
    gold: str


class ScoreData(TypedDict):
    figures: dict[str, FigureData]
    mistakes: list[MistakeData]


def _assignment(one: Assignment) -> AssignmentData:
    return AssignmentData(
        document=one.document_id, username=one.user.username, assisted=one.assisted
    )


def _task(task: Task) -> TaskData:
    return TaskData(
        kind=task.kind, target=task.target, document=task.document.pk, description=task.description
    )


class Work(Endpoint):
    @extend_schema(responses=list[TaskData])
    def get(self, request: Request) -> Response:
        """Lists what is waiting for the caller, the most pressing first.

        `target` is the id of a review (discuss, vote, revise), an adjudication (answer), a layer
        (decide, continue, verify, approve) or a document (annotate, adjudicate, assign).
        """
        return self.page(tasks(self.user), _task)


class Progress(Endpoint):
    @extend_schema(responses=ProgressData)
    def get(self, request: Request, pk: int) -> Response:
        """Says how many documents are at each stage, and what each member has done."""
        return Response(asdict(progress(project_for(self.user, pk))))


class ProjectAssignments(Endpoint):
    @extend_schema(responses=list[AssignmentData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists who is assigned to what."""
        found = Assignment.objects.filter(document__project=project_for(self.user, pk))
        return self.page(found.select_related("user"), _assignment)

    @extend_schema(request=ShareOutRequest, responses={201: AssignmentList})
    def post(self, request: Request, pk: int) -> Response:
        """Share out the unassigned documents. `overlap` percent go to `copies` people each."""
        project = project_for(self.user, pk)
        made = assignments.share_out(project=project, user=self.user, **self.body)
        return Response(AssignmentList(results=list(map(_assignment, made))), status=201)


class DocumentAssignments(Endpoint):
    @extend_schema(responses=list[AssignmentData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists who is assigned to a document."""
        found = document_for(self.user, pk).assignments
        return self.page(found.select_related("user"), _assignment)

    @extend_schema(request=PeopleRequest, responses=AssignmentList)
    def post(self, request: Request, pk: int) -> Response:
        """Assign a document to more people. The answer has all its assignments."""
        document = document_for(self.user, pk)
        assignments.assign(document=document, user=self.user, **self.body)
        found = document.assignments.select_related("user")
        return Response(AssignmentList(results=list(map(_assignment, found))))


class OneAssignment(Endpoint):
    def delete(self, request: Request, pk: int, username: str) -> Response:
        """Take an assignment back."""
        assignments.unassign(
            document=document_for(self.user, pk), user=self.user, username=username
        )
        return Response(status=204)


class Verifiers(Endpoint):
    @extend_schema(responses=list[VerifierData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists who has been asked to verify a document."""
        found = document_for(self.user, pk).verifiers.select_related("user")
        return self.page(found, lambda one: VerifierData(username=one.user.username))

    @extend_schema(request=PersonRequest)
    def post(self, request: Request, pk: int) -> Response:
        """Ask a member to verify it. For managers, and for an author who has submitted."""
        document = document_for(self.user, pk)
        verifiers.ask(document=document, user=self.user, **self.body)
        return Response(status=204)


class OneVerifier(Endpoint):
    def delete(self, request: Request, pk: int, username: str) -> Response:
        """Take the request back."""
        verifiers.take_back(document=document_for(self.user, pk), user=self.user, username=username)
        return Response(status=204)


class Round(Endpoint):
    @extend_schema(responses=RoundData)
    def get(self, request: Request, pk: int) -> Response:
        """Says whether the document is being annotated blind, or has been."""
        document = document_for(self.user, pk)
        return Response(
            RoundData(under_way=rounds.is_under_way(document), ended=rounds.has_ended(document))
        )


class EndRound(Endpoint):
    def post(self, request: Request, pk: int) -> Response:
        """End a blind round without waiting for everyone."""
        rounds.end(document=document_for(self.user, pk), user=self.user)
        return Response(status=204)


class Practice(Endpoint):
    @extend_schema(request=PracticeRequest)
    def post(self, request: Request, pk: int) -> Response:
        """Use a gold document for practice, or stop doing so."""
        document = document_for(self.user, pk)
        practice.set_practice(document=document, user=self.user, **self.body)
        return Response(status=204)


class Score(Endpoint):
    @extend_schema(responses=ScoreData)
    def get(self, request: Request, pk: int) -> Response:
        """Returns a submitted practice layer against the gold."""
        score = practice.score(layer_for(self.user, pk))
        mistakes = [
            {"topic": one.topic, "places": one.places, "theirs": one.first, "gold": one.second}
            for one in score.mistakes
        ]
        return Response({"figures": asdict(score)["figures"], "mistakes": mistakes})


routes = [
    path("work/", Work.as_view()),
    path("projects/<int:pk>/progress/", Progress.as_view()),
    path("projects/<int:pk>/assignments/", ProjectAssignments.as_view()),
    path("documents/<int:pk>/assignments/", DocumentAssignments.as_view()),
    path("documents/<int:pk>/assignments/<str:username>/", OneAssignment.as_view()),
    path("documents/<int:pk>/verifiers/", Verifiers.as_view()),
    path("documents/<int:pk>/verifiers/<str:username>/", OneVerifier.as_view()),
    path("documents/<int:pk>/round/", Round.as_view()),
    path("documents/<int:pk>/round/end/", EndRound.as_view()),
    path("documents/<int:pk>/practice/", Practice.as_view()),
    path("layers/<int:pk>/score/", Score.as_view()),
]
