"""Defines and retires a project's attributes. Neither changes a value that anyone has given."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from annotator.accounts import audit
from annotator.accounts.models import Project, User
from annotator.schemes.storing import checked_word, locked_scheme, store
from coref.annotation.scheme import Attribute, Form, Holder
from coref.errors import InputError

READY_MADE = (
    Attribute("gender", Holder.ENTITY, Form.CHOICE, ("feminine", "masculine", "other")),
    Attribute("number", Holder.ENTITY, Form.CHOICE, ("singular", "plural")),
)
_MOST_CHOICES = 50


@transaction.atomic
def define(
    *, project: Project, user: User, name: str, of: str, form: str, choices: Sequence[str] = ()
) -> None:
    """Adds an attribute, or changes the one with this name and brings it back into use."""
    scheme = locked_scheme(project, user)
    values = tuple(dict.fromkeys(map(checked_word, choices)))
    new = Attribute(checked_word(name), Holder(of), Form(form), values)
    if new.form is Form.CHOICE and not 2 <= len(values) <= _MOST_CHOICES:
        raise InputError(_("A choice needs 2 to %(limit)s values.") % {"limit": _MOST_CHOICES})
    if new.form is not Form.CHOICE and values:
        raise InputError(_("Only a choice has a list of values."))
    old = next(
        (one for one in scheme.attributes if one.name.casefold() == new.name.casefold()), new
    )
    if (old.name, old.of) != (new.name, new.of):
        raise InputError(
            _("There is already an attribute “%(name)s”. Choose another name.") % {"name": old.name}
        )
    if new not in scheme.attributes:
        store(project, attributes=tuple((scheme.attribute | {new.name: new}).values()))
        audit.record(project, user, "changed_the_scheme.attribute", name=new.name)


@transaction.atomic
def retire(*, project: Project, user: User, name: str) -> None:
    """Stops offering an attribute. Its values stay in the layers and the exports."""
    scheme = locked_scheme(project, user)
    if name not in scheme.attribute:
        raise InputError(_("There is no attribute “%(name)s”.") % {"name": name})
    if not scheme.attribute[name].retired:
        retired = {name: replace(scheme.attribute[name], retired=True)}
        store(project, attributes=tuple((scheme.attribute | retired).values()))
        audit.record(project, user, "changed_the_scheme.attribute_retired", name=name)
