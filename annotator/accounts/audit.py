"""The audit trail records who changed a project's people, settings, gold and releases."""

from typing import Any

from django.db.models import QuerySet

from annotator.accounts.access import require_manager
from annotator.accounts.models import AuditEntry, Project, User
from coref.messages import Message, message


def record(project: Project, user: User | None, event: str, /, **parameters: object) -> None:
    """Adds one of the events of `coref.messages.audit`, in the change's own transaction."""
    plain: dict[str, Any] = {
        key: one if type(one) in (int, Message) else str(one) for key, one in parameters.items()
    }
    project.audit_entries.create(user=user, event=message(f"audit.{event}", **plain))


def record_about(account: User, user: User | None, event: str) -> None:
    """Records a change to an account in every project that it is a member of."""
    for membership in account.memberships.all():
        record(membership.project, user, event, member=account)


def trail_for(user: User, project: Project) -> QuerySet[AuditEntry]:
    """Returns the project's entries, newest first."""
    require_manager(project, user)
    return project.audit_entries.select_related("user")
