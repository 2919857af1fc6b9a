"""The audit trail records who changed a project's people, settings, gold and releases."""

from django.db.models import QuerySet

from annotator.accounts.access import require_manager
from annotator.accounts.models import AuditEntry, Project, User


def record(*, project: Project, user: User | None, action: str, subject: str) -> None:
    """Adds an entry. Call it in the transaction that makes the change.

    `action` is a fixed phrase in the past tense, such as "approved", and `subject` is the plain
    text that ends the sentence.
    """
    AuditEntry.objects.create(project=project, user=user, action=action, subject=subject)


def record_about(account: User, *, user: User | None, action: str) -> None:
    """Records a change to an account in every project that it is a member of."""
    for membership in account.memberships.all():
        record(project=membership.project, user=user, action=action, subject=account.username)


def trail_for(user: User, project: Project) -> QuerySet[AuditEntry]:
    """Returns the project's entries, newest first."""
    require_manager(project, user)
    return project.audit_entries.select_related("user")
