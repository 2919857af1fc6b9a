from datetime import datetime
from typing import TypedDict

from django.http import HttpResponseBase
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import manages, project_for
from annotator.api.base import Endpoint, Input
from annotator.api.runs import RunState, run_state
from annotator.api.schema import FILE
from annotator.corpus import stored
from annotator.downloads import send_release
from annotator.releases import services
from annotator.releases.access import release_for, releases_in
from annotator.releases.contents import Counts
from annotator.releases.markdown import Section, as_markdown
from annotator.releases.models import Placement, Release, Split
from annotator.releases.services import USUAL
from coref.formats import WRITABLE


class ReleaseRequest(Input):
    version = serializers.CharField(max_length=40)
    licence = serializers.CharField(max_length=1000)
    description = serializers.CharField(default="", allow_blank=True, max_length=20_000)
    formats = serializers.ListField(
        child=serializers.ChoiceField([entry.name for entry in WRITABLE]),
        default=USUAL["formats"],
        min_length=1,
    )
    dev = serializers.IntegerField(
        default=USUAL["dev"], min_value=0, max_value=100, help_text="Percent of the documents."
    )
    test = serializers.IntegerField(
        default=USUAL["test"], min_value=0, max_value=100, help_text="Percent of the documents."
    )
    seed = serializers.IntegerField(
        default=USUAL["seed"], min_value=0, max_value=services.LARGEST_SEED
    )
    pseudonyms = serializers.BooleanField(default=USUAL["pseudonyms"])


class ReleaseSummary(TypedDict):
    id: int
    version: str
    run: int
    created_by: str
    created_at: datetime


class ListedRelease(ReleaseSummary):
    withheld: bool


class ReleaseData(ReleaseSummary):
    licence: str
    description: str
    formats: list[str]
    shares: dict[str, int]
    seed: int
    pseudonyms: bool
    size: int
    sha256: str
    counts: dict[str, Counts]
    notes: dict[str, list[str]]
    card: str
    warnings: list[str]
    people: dict[str, str]


class PlacementData(TypedDict):
    document: int
    name: str
    split: Split


def _summary(release: Release) -> ReleaseSummary:
    return ReleaseSummary(
        id=release.pk,
        version=release.version,
        run=release.run_id,
        created_by=release.run.requested_by.username,
        created_at=release.created_at,
    )


def _release(release: Release) -> ReleaseData:
    run = release.run
    return ReleaseData(
        **_summary(release),
        licence=run.licence,
        description=run.description,
        formats=run.formats,
        shares=run.shares,
        seed=run.seed,
        pseudonyms=run.pseudonyms,
        size=release.size,
        sha256=release.sha256,
        counts=release.counts,
        notes=release.notes,
        card=as_markdown(stored.load(list[Section], release.card)),
        warnings=[],
        people={},
    )


def _placement(placement: Placement) -> PlacementData:
    return PlacementData(
        document=placement.gold.document_id, name=placement.name, split=Split(placement.split)
    )


class Releases(Endpoint):
    @extend_schema(responses=list[ListedRelease])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the project's releases, newest first.

        One is `withheld` while the caller is blind to one of its documents. Its routes give 409.
        """
        releases = releases_in(project_for(self.user, pk), self.user)
        return self.page(
            releases, lambda r: ListedRelease(**_summary(r), withheld=vars(r)["withheld"])
        )

    @extend_schema(request=ReleaseRequest, responses={201: RunState})
    def post(self, request: Request, pk: int) -> Response:
        """Queues the job that releases the project's gold. Once that is done, it is listed."""
        project = project_for(self.user, pk)
        run = services.request_release(project=project, user=self.user, **self.body)
        return Response(run_state(run), status=201)


class OneRelease(Endpoint):
    @extend_schema(responses=ReleaseData)
    def get(self, request: Request, pk: int) -> Response:
        """Returns a release, with its data card in Markdown and `notes` on what formats dropped.

        With pseudonyms, only a manager gets the `people` behind them, and `warnings` of usernames
        that stand in texts or descriptions.
        """
        release = release_for(self.user, pk)
        data = _release(release)
        if release.run.pseudonyms and manages(release.project, self.user):
            names = release.project.pseudonyms.select_related("user")
            data["people"] = {str(name): name.user.username for name in names}
            data["warnings"] = list(map(str, release.warnings))
        return Response(data)


class ReleasedDocuments(Endpoint):
    @extend_schema(responses=list[PlacementData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists each document of a release, with its split and its name in the files."""
        return self.page(release_for(self.user, pk).placements.select_related("gold"), _placement)


class ReleaseFile(Endpoint):
    @extend_schema(responses=FILE)
    def get(self, request: Request, pk: int) -> HttpResponseBase:
        """Returns the zip. It is the same bytes every time."""
        return send_release(release_for(self.user, pk))


routes = [
    path("projects/<int:pk>/releases/", Releases.as_view()),
    path("releases/<int:pk>/", OneRelease.as_view()),
    path("releases/<int:pk>/documents/", ReleasedDocuments.as_view()),
    path("releases/<int:pk>/file/", ReleaseFile.as_view()),
]
