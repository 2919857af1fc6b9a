"""This page searches a project's texts."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from annotator.accounts.access import manages, project_for
from annotator.corpus.models import TextRevision
from annotator.corpus.search import LONGEST_QUERY, Matches, revisions_with
from annotator.pages.base import Request, refusals_on
from annotator.pages.forms import PlainForm
from coref.text.excerpts import excerpt
from coref.text.search import Hit, hits

_DOCUMENTS_PER_PAGE = 20
_HITS_PER_DOCUMENT = 5
_HITS_PER_PAGE = 100


class SearchForm(PlainForm):
    q = forms.CharField(max_length=LONGEST_QUERY)
    document = forms.IntegerField(required=False)


@require_safe
def search(request: Request, pk: int) -> HttpResponse:
    project = project_for(request.user, pk)
    form = SearchForm(data=request.GET if request.GET.get("q") else None)
    context = {"project": project, "manages": manages(project, request.user), "form": form}
    if form.is_valid():
        with refusals_on(form):
            query, document = form.cleaned_data["q"], form.cleaned_data["document"]
            revisions, number = revisions_with(project, query, document), request.GET.get("page")
            if document is not None:
                context |= _in_one(next(iter(revisions), None), query, number)
            else:
                context |= _in_all(revisions, query, number)
    return render(request, "search/results.html", context)


def _in_all(revisions: Matches, query: str, number: str | None) -> dict[str, Any]:
    page = Paginator(revisions, _DOCUMENTS_PER_PAGE).get_page(number)
    found = ((revision, hits(revision.text, query)) for revision in page)
    results = [
        _result(revision, len(every), every[:_HITS_PER_DOCUMENT]) for revision, every in found
    ]
    return {"page": page, "results": results}


def _in_one(revision: TextRevision | None, query: str, number: str | None) -> dict[str, Any]:
    if revision is None:
        return {}
    page = Paginator(hits(revision.text, query), _HITS_PER_PAGE).get_page(number)
    return {"page": page, "results": [_result(revision, page.paginator.count, page)]}


def _result(revision: TextRevision, count: int, shown: Iterable[Hit]) -> dict[str, Any]:
    return {
        "document": revision.document,
        "count": count,
        "hits": [(hit.sentence + 1, excerpt(revision.content, [hit.span])) for hit in shown],
    }


routes = [
    path("projects/<int:pk>/search/", search, name="search"),
]
