"""These pages import texts and layers, and report what was added."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from annotator.accounts.access import project_for, require_manager
from annotator.accounts.models import Project
from annotator.corpus.access import document_for
from annotator.corpus.models import Document
from annotator.exchange import services, sizes
from annotator.exchange.access import import_for
from annotator.exchange.models import ImportRun
from annotator.exchange.options import Options
from annotator.exchange.reports import Report, documents_of
from annotator.exchange.uploads import Given, Source, read_pasted, read_sources, sources_of
from annotator.pages import previews
from annotator.pages.base import Request, refusals_on, submitted
from annotator.pages.forms import DescriptionForm, PasteForm, PlainForm
from annotator.suggestions import outside
from coref.corrections.artifacts import Sort
from coref.downloads import is_offline
from coref.formats import READABLE, read_address
from coref.formats.io import limits

_GOLD, _SUGGESTIONS = ":gold", ":suggestions"  # no user name has a colon
_OUTCOMES_SHOWN = 200


class DestinationForm(PlainForm):
    whose = forms.ChoiceField(required=False, label=gettext_lazy("Import their mentions as"))
    separate = forms.BooleanField(
        required=False,
        label=gettext_lazy("Always add new documents"),
        help_text=gettext_lazy(
            "Otherwise a layer goes onto the document that already has its words."
        ),
    )

    def __init__(self, project: Project, document: Document | None, **options: Any) -> None:
        super().__init__(**options)
        self.document = document
        names = project.memberships.values_list("user__username", flat=True)
        self.fields["whose"].choices = [  # type: ignore[attr-defined]
            ("", _("A layer of mine, open for editing")),
            (_GOLD, _("Gold")),
            (_SUGGESTIONS, _("Suggestions, for people to correct")),
            (_("A member’s submitted layer"), [(name, name) for name in sorted(names)]),
        ]
        if document:
            del self.fields["separate"]

    def options(self, **others: Any) -> Options:
        whose = self.cleaned_data["whose"]
        return Options(
            annotator="" if whose in (_GOLD, _SUGGESTIONS) else whose,
            suggestions=whose == _SUGGESTIONS,
            gold=whose == _GOLD,
            document=self.document.pk if self.document else None,
            separate=self.cleaned_data.get("separate", False),
            **others,
        )


class AddressForm(PlainForm):
    address = forms.CharField(
        label=gettext_lazy("Address of a Wikipedia or Wikisource page"),
        max_length=2000,
        widget=forms.TextInput({"inputmode": "url", "spellcheck": "false"}),
    )


def add_texts(request: Request, pk: int) -> HttpResponse:
    """Imports texts.

    The first form asks for a preview. The preview's form sends the same texts back.
    """
    project = project_for(request.user, pk)
    require_manager(project, request.user)
    sources: list[Given] = [*previews.unpack(request.POST.get("packed", "")), *_uploaded(request)]
    chapters = "chapters" in request.POST if "packed" in request.POST else None
    clean = _cleaning(request)
    pasting = bool(request.POST.get("content", "").strip())
    description = DescriptionForm(**submitted(request))
    where = DestinationForm(project, None, **submitted(request))
    paste = PasteForm(use_required_attribute=False, **submitted(request) if pasting else {})
    if paste.is_valid():
        given = paste.cleaned_data
        with refusals_on(paste):
            pasted = Source(given["title"], given["content"].encode(), pasted=True)
            sources.append(read_pasted(pasted, project))
    fetching = bool(request.POST.get("address", "").strip())
    address = AddressForm(use_required_attribute=False, **submitted(request) if fetching else {})
    if address.is_valid():
        sources.append(page := read_address(address.cleaned_data["address"], project.language))
        if page.problem:
            address.add_error("address", page.problem)
    context = _context(project, where) | {"description": description}
    if description.is_valid() and where.is_valid() and not (paste.errors or address.errors):
        options = where.options(
            described=description.cleaned_data, clean=clean, chapters=bool(chapters)
        )
        if "preview" in request.POST:
            if sizes.is_slow_to_read(sources):
                run = services.queue_import(
                    project=project,
                    user=request.user,
                    sources=sources,
                    options=options,
                    preview=ImportRun.Preview.OF_TEXTS,
                )
                return redirect("import", run.pk)
            read = list(read_sources(sources, project))
            if packed := previews.pack_if_previewable(read):
                context |= previews.preview(project, read, clean, chapters)
                return render(request, "imports/preview.html", context | {"packed": packed})
            sources = [*read]
        report = services.start_import(
            project=project, user=request.user, sources=sources, options=options
        )
        if isinstance(report, ImportRun):
            return redirect("import", report.pk)
        added = {what for what, count in report.totals.items() if count}
        if added == {"documents"} and not (report.problems or report.notes):
            return _after_plain_texts(request, project, report.documents)
        context |= _reported(report)
        paste = PasteForm(use_required_attribute=False)
        address = AddressForm(use_required_attribute=False)
    context |= {"paste": paste, "address": None if is_offline() and not address.errors else address}
    return render(request, "imports/texts.html", context)


def add_layers(request: Request, pk: int) -> HttpResponse:
    document = document_for(request.user, pk)
    project = document.project
    require_manager(project, request.user)
    where = DestinationForm(project, document, **submitted(request))
    context = _context(project, where) | {"document": document}
    if where.is_valid():
        report = services.start_import(
            project=project, user=request.user, sources=_uploaded(request), options=where.options()
        )
        if isinstance(report, ImportRun):
            return redirect("import", report.pk)
        context |= _reported(report)
    return render(request, "imports/layers.html", context)


def large_import(request: Request, pk: int) -> HttpResponse:
    """Shows an import's progress, its preview or its report. A POST lets it go on."""
    run = import_for(request.user, pk)
    context: dict[str, Any] = {"project": run.project, "run": run}
    chapters = "chapters" in request.POST if request.method == "POST" else None
    if request.method == "POST" and "preview" not in request.POST:
        services.go_on(run=run, clean=_cleaning(request), chapters=bool(chapters))
        return redirect("import", pk)
    if run.awaits_confirmation:
        read = services.previewed(run)
        context |= previews.preview(run.project, read, _cleaning(request), chapters)
        return render(request, "imports/preview.html", context)
    if not run.active:
        context |= _reported(services.report_on(run)) | {"can_go_on": services.can_go_on(run)}
    return render(request, "imports/run.html", context)


def _cleaning(request: Request) -> tuple[Sort, ...]:
    return tuple(sort for sort in Sort if sort in request.POST.getlist("clean"))


def _uploaded(request: Request) -> list[Source]:
    folder = sources_of(request.FILES.getlist("folder"), request.POST.getlist("path"))
    return sources_of(request.FILES.getlist("file")) + folder


def _context(project: Project, where: DestinationForm) -> dict[str, Any]:
    return {
        "project": project,
        "manages": True,
        "where": where,
        "formats": [entry for entry in READABLE if not entry.is_raw],
        "largest": limits.UPLOAD_BYTES,
    }


def _reported(report: Report) -> dict[str, Any]:
    shown = report.outcomes[:_OUTCOMES_SHOWN]
    documents = documents_of(shown)
    outcomes = [(step, documents[step.document]) for step in shown if step.document]
    return {"report": report, "outcomes": outcomes, "more": len(report.outcomes) - len(shown)}


def _after_plain_texts(request: Request, project: Project, added: list[Document]) -> HttpResponse:
    sentence = ngettext("Added %(count)s document.", "Added %(count)s documents.", len(added))
    messages.success(request, sentence % {"count": len(added)})
    if len(added) == 1:
        return redirect("document", added[0].pk)
    return redirect("project", project.pk)


@require_POST
def drop_suggestions(request: Request, pk: int) -> HttpResponse:
    outside.remove(document=document_for(request.user, pk), user=request.user)
    return redirect("document", pk)


routes = [
    path("documents/<int:pk>/drop-suggestions/", drop_suggestions, name="drop-suggestions"),
    path("projects/<int:pk>/add/", add_texts, name="add-texts"),
    path("documents/<int:pk>/import/", add_layers, name="import-layers"),
    path("imports/<int:pk>/", large_import, name="import"),
]
