"""A large import or export is only for whoever asked for it, while they may still see it."""

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotator.accounts.access import projects_of, require_manager, require_reviewer
from annotator.accounts.models import Project, Role, User
from annotator.curation.models import Gold
from annotator.errors import ConflictError
from annotator.exchange.models import ExportRun, ImportRun
from annotator.jobs.models import Run
from annotator.layers.access import blind_to, layers_for
from annotator.layers.models import Layer


def runs_of(user: User, project: Project) -> QuerySet[Run]:
    """Gives the user's imports and exports, the latest first."""
    managed = user.memberships.filter(role=Role.MANAGER).values("project")
    own = Run.objects.filter(project=project, requested_by=user, temporary=True)
    own = own.filter(Q(exportrun__isnull=False) | Q(project__in=managed))
    own = own.select_related("importrun", "exportrun").order_by("-pk")
    return own.defer("exportrun__golds", "exportrun__layers")


def import_for(user: User, pk: int) -> ImportRun:
    run = get_object_or_404(ImportRun, pk=pk, requested_by=user, project__in=projects_of(user))
    require_manager(run.project, user)
    return run


def export_for(user: User, pk: int) -> ExportRun:
    """Returns the run. Its file and notes need `require_readable`."""
    run = get_object_or_404(ExportRun, pk=pk, requested_by=user, project__in=projects_of(user))
    if run.scope != ExportRun.Scope.CAST:
        require_reviewer(run.project, user)
    return run


def require_readable(run: ExportRun) -> None:
    """Refuses a file that is not there, or that holds work which has been hidden since."""
    if run.state != Run.State.DONE:
        raise ConflictError(_("This export has no file, as it has not finished."))
    if not run.temporary_parts.exists():  # a backup leaves them out
        raise ConflictError(_("This file is no longer kept. Export it again."))
    user, here = run.requested_by, Q(document__project=run.project_id)
    golds = Gold.objects.filter(here, blind_to(user))
    layers = Layer.objects.filter(here).exclude(pk__in=layers_for(user).filter(here))
    for held, hidden in ((run.golds, golds), (run.layers, layers)):
        if not set(held).isdisjoint(hidden.values_list("pk", flat=True)):
            raise ConflictError(
                _("This file holds work that has since been hidden from you. Export it again.")
            )
