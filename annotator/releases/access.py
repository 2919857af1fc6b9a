"""A release is open to reviewers and managers who are blind to none of its documents."""

from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy

from annotator.accounts.access import projects_of, require_reviewer
from annotator.accounts.models import Project, User
from annotator.errors import ConflictError
from annotator.layers.access import blind_to
from annotator.releases.models import Placement, Release

WITHHELD = gettext_lazy(
    "This release holds the gold of a document that you have not submitted, or that is being "
    "annotated blind. You can open it when that is over."
)


def _blinding(user: User) -> QuerySet[Placement]:
    return Placement.objects.filter(blind_to(user, "gold__document"))


def releases_in(project: Project, user: User) -> QuerySet[Release]:
    """Returns the project's releases. Show no counts of one that is `withheld`."""
    require_reviewer(project, user)
    withheld = Exists(_blinding(user).filter(release=OuterRef("pk")))
    releases = project.releases.select_related("run__requested_by").defer("card", "notes")
    return releases.annotate(withheld=withheld)


def release_for(user: User, pk: int) -> Release:
    release = get_object_or_404(Release, pk=pk, project__in=projects_of(user))
    require_reviewer(release.project, user)
    if _blinding(user).filter(release=release).exists():
        raise ConflictError(WITHHELD)
    return release
