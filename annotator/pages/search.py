"""This page searches a project's texts for words, and its gold for mentions."""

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
from annotator.exploring import access
from annotator.exploring.actors import KEY, most_mentioned
from annotator.exploring.mentions import Mentions, Result
from annotator.pages.base import Request, refusals_on
from annotator.pages.forms import PlainForm
from coref.annotation import Kind
from coref.exploring.statistics import kind_labels
from coref.text.excerpts import excerpt
from coref.text.search import Hit, hits

_DOCUMENTS_PER_PAGE = 20
_HITS_PER_DOCUMENT = 5
_HITS_PER_PAGE = 100
_MOST_OFFERED = 200
_OF_MENTIONS = ("actor", "type", "kind", "attribute", "value")


class SearchForm(PlainForm):
    q = forms.CharField(required=False, max_length=LONGEST_QUERY)
    work = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    document = forms.IntegerField(required=False)
    actor = forms.RegexField(KEY, required=False)
    type = forms.CharField(required=False)
    kind = forms.ChoiceField(required=False, choices=[(kind, kind) for kind in Kind])
    attribute = forms.CharField(required=False)
    value = forms.CharField(required=False)


@require_safe
def search(request: Request, pk: int) -> HttpResponse:
    project, given = project_for(request.user, pk), request.GET
    of_mentions = any(given.get(name) for name in _OF_MENTIONS)
    form = SearchForm(data=given if of_mentions or given.get("q") else None)
    asked = form.cleaned_data if form.is_valid() else {}
    whole = access.Scope(request.user, project)
    context = {
        "project": project,
        "manages": manages(project, request.user),
        "form": form,
        "of_mentions": of_mentions,
        "has_gold": whole.documents.exists(),
        "actors": most_mentioned(whole, _MOST_OFFERED, asked.get("actor")),
        "types": [one for one in project.scheme.types if not one.replaced],
        "kinds": kind_labels(),
        "works": project.works.all(),
    }
    if asked:
        with refusals_on(form):
            query, document, number = asked["q"], asked["document"], given.get("page")
            if of_mentions:
                scope = access.within(request.user, project, asked["work"], document)
                found = Mentions(scope, q=query, **{name: asked[name] for name in _OF_MENTIONS})
                context |= _mentions(found, number, in_one=document is not None)
            else:
                revisions = revisions_with(project, query, document, asked["work"])
                if document is not None:
                    context |= _in_one(next(iter(revisions), None), query, number)
                else:
                    context |= _in_all(revisions, query, number)
    return render(request, "search/results.html", context)


def _mentions(found: Mentions, number: str | None, *, in_one: bool) -> dict[str, Any]:
    if in_one:
        page = Paginator(found, _HITS_PER_PAGE).get_page(number)
        results = [Result(page[0].document, page.paginator.count, list(page))] if page else []
        return {"page": page, "results": results}
    documents = Paginator(found.documents(), _DOCUMENTS_PER_PAGE).get_page(number)
    return {"page": documents, "results": found.first_in(documents, _HITS_PER_DOCUMENT)}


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


def _result(revision: TextRevision, total: int, shown: Iterable[Hit]) -> dict[str, Any]:
    return {
        "document": revision.document,
        "total": total,
        "hits": [(hit.sentence + 1, excerpt(revision.content, [hit.span])) for hit in shown],
    }


routes = [
    path("projects/<int:pk>/search/", search, name="search"),
]
