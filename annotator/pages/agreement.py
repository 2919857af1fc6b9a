"""These pages show agreement for a project or a document, and what lies behind it."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from annotator.accounts.access import manages, project_for
from annotator.agreement.findings import FIGURES, documents_behind, findings
from annotator.agreement.summary import SUBSETS, Summary, counted_for, for_documents
from annotator.agreement.tallies import HEADLINE
from annotator.corpus.access import document_for
from annotator.curation.adjudications import adjudicable_by
from annotator.exploring.tables import AGREEMENT_TABLES
from annotator.layers.access import is_blind
from annotator.pages.base import Request
from annotator.pages.templatetags.figures import topic_label
from coref.errors import InputError
from coref.metrics.agreement import (
    ALL_MEASURES,
    FEWEST_FOR_INTERVALS,
    MEASURES,
    Figure,
    Measure,
    measures,
)

_DOCUMENTS_PER_PAGE = 50
_COMPARED_PER_PAGE = 5
_MOST_PLOTTED = 300
_LEADING = ("mentions", "shared_conll", "conll")


class _Query(forms.Form):
    measure = forms.ChoiceField(choices=[(name, name) for name in MEASURES], required=False)
    figure = forms.ChoiceField(choices=[(name, name) for name in FIGURES], required=False)
    only = forms.ChoiceField(choices=[(name, name) for name in SUBSETS], required=False)
    document = forms.IntegerField(required=False)


def _asked(request: Request) -> dict[str, Any]:
    query = _Query(request.GET)
    if not query.is_valid():
        raise InputError(
            _("The address has a wrong value for: %(names)s.") % {"names": ", ".join(query.errors)}
        )
    return query.cleaned_data


def _behind(project: int, **filters: object) -> str:
    """Returns an address that lacks only the name of a figure."""
    given = {name: value for name, value in filters.items() if value}
    return f"{reverse('findings', args=[project])}?{urlencode(given | {'figure': ''}, True)}"


def _files(project: int, tables: Sequence[str], **filters: object) -> list[tuple[str, str]]:
    """Gives each table's title, and an address that lacks only the format."""
    titles = {
        "measures": _("Every measure"),
        "pairs": _("By pair"),
        "documents": _("By document"),
        "suggestions": _("With and without suggestions"),
        "verification": _("Verification rates"),
    }
    address = reverse("api:agreement-file", args=[project])
    given = {name: value for name, value in filters.items() if value}
    return [(titles[t], f"{address}?{urlencode(given | {'table': t, 'to': ''})}") for t in tables]


@require_safe
def of_project(request: Request, pk: int) -> HttpResponse:
    project, asked = project_for(request.user, pk), _asked(request)
    only, measure = asked["only"], asked["measure"] or "conll"
    summary = for_documents(counted_for(request.user, project, only))
    worst_first = sorted(summary.compared, key=lambda row: row.figures["conll"] or 0)
    page = Paginator(worst_first, _DOCUMENTS_PER_PAGE).get_page(request.GET.get("page"))
    plotted = [
        r for r in worst_first if None not in map(r.figures.get, ("mentions", "shared_conll"))
    ]
    context = {
        "project": project,
        "manages": manages(project, request.user),
        "summary": summary,
        "only": only,
        "measure": measure,
        "measures": MEASURES,
        "others": _measures(summary, without=_LEADING),
        "headline": _LEADING,
        "compared": HEADLINE,
        "unfolded": bool(asked["measure"]),
        "behind": _behind(pk, only=only),
        "heat_map": _heat_map(summary, measure, pk, only),
        "conditions": [
            (name, condition, _behind(pk, only=name))
            for name, condition in summary.conditions.items()
        ],
        "page": page,
        "rows": [(row, _figures(row.figures), _behind(pk, document=row.document)) for row in page],
        "plotted": plotted[:_MOST_PLOTTED],
        "not_plotted": len(plotted[_MOST_PLOTTED:]),
        "fewest_for_intervals": FEWEST_FOR_INTERVALS,
        "files": _files(pk, AGREEMENT_TABLES, only=only),
    }
    return render(request, "agreement/project.html", context)


def _measures(summary: Summary, without: tuple[str, ...]) -> dict[str, Measure]:
    return measures(name for name in summary.agreement.figures if name not in without)


def _figures(values: dict[str, float | None]) -> dict[str, Figure]:
    return {name: Figure(values[name], MEASURES[name].undefined) for name in HEADLINE}


def _heat_map(summary: Summary, measure: str, project: int, only: str) -> dict[str, list[Any]]:
    """Gives each person a cell for each other: their figure and its address, or None."""
    people = sorted({name for pair in summary.pairs for name in pair})

    def cell(one: str, other: str) -> dict[str, Any] | None:
        pair = (min(one, other), max(one, other))
        if pooled := summary.pairs.get(pair):
            behind = _behind(project, only=only, person=pair)
            return {"figure": pooled.figures[measure], "count": pooled.documents, "behind": behind}
        return None

    return {one: [cell(one, other) for other in people] for one in people}


@require_safe
def of_document(request: Request, pk: int) -> HttpResponse:
    document = document_for(request.user, pk)
    project, blind = document.project, is_blind(request.user, document)
    summary = for_documents([] if blind else [document])
    columns = [
        (
            _("%(one)s and %(other)s") % {"one": pair[0], "other": pair[1]},
            pooled,
            _behind(project.pk, document=pk, person=pair),
        )
        for pair, pooled in summary.pairs.items()
    ]
    if len(columns) > 1:
        columns.insert(0, (_("Everyone"), summary.agreement, _behind(project.pk, document=pk)))
    context = {
        "project": project,
        "document": document,
        "blind": blind,
        "summary": summary,
        "measures": _measures(summary, without=() if len(columns) > 1 else _LEADING),
        "behind": _behind(project.pk, document=pk),
        "columns": columns,
        "files": _files(project.pk, ("measures", "pairs"), document=pk),
        "findings": columns and findings([document], "all")[document],
        "adjudicable": adjudicable_by(request.user).filter(pk=pk).exists(),
    }
    return render(request, "agreement/document.html", context)


@require_safe
def behind(request: Request, pk: int) -> HttpResponse:
    project, asked = project_for(request.user, pk), _asked(request)
    figure, people = asked["figure"] or "all", request.GET.getlist("person")
    documents = documents_behind(
        request.user, project, figure, people, asked["only"], asked["document"]
    )
    page = Paginator(documents, _COMPARED_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "project": project,
        "title": _findings_title(figure),
        "people": people,
        "page": page,
        "found": findings(list(page), figure, people, asked["only"]).items(),
    }
    return render(request, "agreement/findings.html", context)


def _findings_title(figure: str) -> str:
    if measure := ALL_MEASURES.get(figure):
        return _("Disagreements that lower %(measure)s (%(group)s)") % {
            "measure": _(measure.title),
            "group": _(measure.group),
        }
    titles = {
        "all": _("Every disagreement"),
        "corrected": _("Every fix by a verifier"),
        "typed": _("Links that were typed, and later overturned"),
        "accepted": _("Links that were accepted, and later overturned"),
        "accepted_singly": _("Links that were accepted singly, and later overturned"),
        "confirmed_with_sentence": _(
            "Links that were confirmed with their sentence, and later overturned"
        ),
    }
    return titles.get(figure) or _("Fixes by a verifier: %(kind)s") % {
        "kind": topic_label(figure.removeprefix("corrected_"))
    }


routes = [
    path("projects/<int:pk>/agreement/", of_project, name="project-agreement"),
    path("projects/<int:pk>/agreement/findings/", behind, name="findings"),
    path("documents/<int:pk>/agreement/", of_document, name="agreement"),
]
