"""Records that a manager lets a project's texts go to the language model's address."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from annotator.accounts import audit
from annotator.accounts.access import require_manager
from annotator.accounts.models import Project, User
from annotator.accounts.services import lock_project
from annotator.errors import ConflictError
from annotator.jobs.models import Run
from annotator.suggestions.models import Consent, ReadingRun
from coref.llm.endpoint import Endpoint


def configured() -> Endpoint | None:
    endpoint: Endpoint | None = settings.LANGUAGE_MODEL
    return endpoint


def digest() -> str:
    """Stands for the address on this installation, as `localhost` is elsewhere on another."""
    endpoint = configured()
    return (
        salted_hmac(__name__, endpoint.address, algorithm="sha256").hexdigest() if endpoint else ""
    )


def endpoint_for(project: Project) -> Endpoint | None:
    """Gives the language model, if it is on for the project."""
    endpoint = configured()
    is_on = endpoint and Consent.objects.filter(project=project, digest=digest()).exists()
    return endpoint if is_on else None


@transaction.atomic
def turn_on(*, project: Project, user: User, address: str) -> None:
    """`address` is the one that the manager was shown. It chooses nothing."""
    require_manager(project, user)
    if (endpoint := configured()) is None:
        raise ConflictError(_("This server has no language model. An administrator can set one."))
    if address != endpoint.address:
        raise ConflictError(
            _("The texts would go to %(address)s. Confirm that address.")
            % {"address": endpoint.address}
        )
    lock_project(project)
    if not endpoint_for(project):
        Consent.objects.update_or_create(project=project, defaults={"digest": digest()})
        audit.record(project, user, "turned_on_the_language_model", address=endpoint.address)


@transaction.atomic
def turn_off(*, project: Project, user: User) -> None:
    """Also cancels what is being sent. The answers are kept, for when it is on again."""
    require_manager(project, user)
    lock_project(project)
    if Consent.objects.filter(project=project).delete()[0]:
        audit.record(project, user, "turned_off_the_language_model")
    active = Run.objects.filter(
        pk__in=ReadingRun.objects.filter(project=project), state__in=Run.ACTIVE
    )
    active.update(state=Run.State.CANCELLED, finished_at=timezone.now())
