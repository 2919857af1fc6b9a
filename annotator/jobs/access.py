"""Shows a run only to the member who asked for it, and to the project's managers."""

from django.db.models import Exists, OuterRef, Q
from django.shortcuts import get_object_or_404

from annotator.accounts.models import Membership, Role, User
from annotator.jobs.models import Run


def run_for(user: User, pk: int) -> Run:
    member = Membership.objects.filter(user=user, project=OuterRef("project"))
    allowed = member.filter(Q(role=Role.MANAGER) | Q(user=OuterRef("requested_by")))
    return get_object_or_404(Run.objects.filter(Exists(allowed)), pk=pk)
