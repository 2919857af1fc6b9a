"""Sorts a project's pages into groups of tabs."""

from typing import Any, NamedTuple

from django import template
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy

from annotator.accounts.access import role_in
from annotator.accounts.models import Role

register = template.Library()


class Tab(NamedTuple):
    """Names a page and who is offered it. The routes in `also` show the same tab."""

    route: str
    title: Promise
    roles: tuple[Role, ...] = tuple(Role)
    also: tuple[str, ...] = ()


_MANAGERS = (Role.MANAGER,)
_GROUPS = (
    (
        gettext_lazy("Texts"),
        Tab("project", gettext_lazy("Documents"), also=("export",)),
        Tab(
            "cast",
            gettext_lazy("Cast"),
            also=("matches", "new-character", "edit-character", "new-work", "edit-work"),
        ),
        Tab("search", gettext_lazy("Search")),
        Tab("add-texts", gettext_lazy("Add texts"), _MANAGERS, also=("import",)),
    ),
    (
        gettext_lazy("Team"),
        Tab("progress", gettext_lazy("Progress")),
        Tab("members", gettext_lazy("Members"), also=("invite",)),
    ),
    (
        gettext_lazy("Results"),
        Tab("project-agreement", gettext_lazy("Agreement")),
        Tab("statistics", gettext_lazy("Statistics")),
        Tab("casebook", gettext_lazy("Casebook")),
        Tab("releases", gettext_lazy("Releases"), (Role.MANAGER, Role.REVIEWER)),
        Tab("training", gettext_lazy("Training"), _MANAGERS),
    ),
    (
        gettext_lazy("Manage"),
        Tab("settings", gettext_lazy("Settings"), _MANAGERS),
        Tab(
            "scheme",
            gettext_lazy("Types and attributes"),
            _MANAGERS,
            also=("edit-type", "retire-type", "edit-attribute"),
        ),
        Tab("audit", gettext_lazy("Audit trail"), _MANAGERS),
    ),
)


@register.inclusion_tag("projects/tabs.html", takes_context=True)
def project_tabs(context: template.Context) -> dict[str, Any]:
    """Shows the groups that hold a page for the user, and the tabs of the one that they are in."""
    project, route = context["project"], context["request"].resolver_match.url_name
    role = role_in(project, context["user"])
    offered = [(title, [tab for tab in tabs if role in tab.roles]) for title, *tabs in _GROUPS]
    groups = [(title, tabs) for title, tabs in offered if tabs]
    here = next((t for _, tabs in groups for t in tabs if route in (t.route, *t.also)), None)
    return {"project": project, "groups": groups, "here": here}
