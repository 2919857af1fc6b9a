import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256

from django.forms import Form
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django_htmx.middleware import HtmxDetails

from annotator.accounts.models import User
from annotator.errors import ConflictError
from coref.errors import InputError

_FORMS_REMEMBERED = 50


class Request(HttpRequest):
    """Holds a request that has passed the login and htmx middleware."""

    user: User
    htmx: HtmxDetails


def submitted(request: Request) -> dict[str, object]:
    """Returns the arguments that bind a form to a POST, and leave it blank otherwise."""
    return {"data": request.POST, "files": request.FILES} if request.method == "POST" else {}


@contextmanager
def refusals_on(form: Form) -> Iterator[None]:
    """Shows a service's refusal on the form, so that what was typed is not lost."""
    try:
        yield
    except (InputError, ConflictError) as error:
        form.add_error(None, str(error))


@contextmanager
def unless_done(is_done: Callable[[], bool]) -> Iterator[None]:
    """Lets a form that is sent twice end where it did the first time, and not in a refusal."""
    try:
        yield
    except ConflictError:
        if not is_done():
            raise


def is_resent(request: Request) -> bool:
    """Says whether this very form was sent before, as by a reload, and notes that it now has been.

    Each showing of a form has a CSRF token of its own, so one that is filled in again differs.
    """
    if "csrfmiddlewaretoken" not in request.POST:
        return False
    digest = sha256(f"{request.path}?{request.POST.urlencode()}".encode()).hexdigest()[:16]
    sent = request.session.get("sent_forms", [])
    if digest not in sent:
        request.session["sent_forms"] = [*sent, digest][-_FORMS_REMEMBERED:]
    return digest in sent


def seen_version(request: Request) -> int:
    try:
        return int(request.POST.get("version", ""))
    except ValueError:
        raise InputError(_("The request does not say which version of the layer it saw.")) from None


def whole_number(given: str | None) -> int:
    """Reads a number that a page put in its form, and that a database can hold."""
    if not (given and re.fullmatch(r"-?\d{1,18}", given.strip())):
        raise InputError(_("The form came back incomplete. Reload the page and try again."))
    return int(given)
