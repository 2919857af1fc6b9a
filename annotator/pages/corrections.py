"""These pages let a manager correct a document's text."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from annotator.accounts.access import require_manager
from annotator.corpus.access import document_for
from annotator.corpus.models import Document, TextRevision
from annotator.corrections import services
from annotator.curation import gold
from annotator.curation.stranded import stranded_for
from annotator.pages.base import Request, refusals_on, submitted, whole_number
from annotator.pages.forms import PlainForm
from coref.corrections.inflections import inflected_forms
from coref.corrections.replacements import extent, occurrences
from coref.corrections.variants import Variant, same_word
from coref.errors import InputError
from coref.languages import Language, language_for
from coref.mentions.spellings import name_variants
from coref.text import Span, Text
from coref.text.excerpts import Excerpt, excerpt

_SENTENCES_PER_PAGE = 100
_GROUPS_PER_PAGE = 20
_REVISIONS_PER_PAGE = 100
_PLACES_SHOWN = 500
_EXAMPLES = 2


class SpellingForm(PlainForm):
    replacement = forms.CharField(
        label=gettext_lazy("Correct to"),
        required=False,
        max_length=services.LONGEST_WORDS,
        widget=forms.TextInput({"autofocus": True}),
    )
    delete = forms.BooleanField(label=gettext_lazy("Delete the words instead"), required=False)

    def chosen(self) -> str:
        """Returns the replacement. An empty field alone must not delete anything."""
        if self.cleaned_data["delete"]:
            return ""
        if not self.cleaned_data["replacement"]:
            raise InputError(_("Give the correct spelling, or tick “Delete the words instead”."))
        return str(self.cleaned_data["replacement"])


def spelling(request: Request, pk: int) -> HttpResponse:
    document = _managed(request, pk)
    given = request.POST or request.GET
    words = given.get("words", "").strip()
    form = SpellingForm(initial={"replacement": words}, **submitted(request))
    if form.is_valid():
        with refusals_on(form):
            return _correct(
                request,
                services.correct_spelling,
                document,
                words=words,
                replacement=form.chosen(),
                at=None if "everywhere" in given else list(map(whole_number, given.getlist("at"))),
                inflected=given.get("everywhere") != "on",
            )
    revision = document.revision
    text = revision.text
    spans = [extent(text, run) for run in occurrences(text, words)] if words else []
    # Offsets into an older text could tick the wrong places in this one.
    stale = given.get("revision", str(revision.pk)) != str(revision.pk)
    ticked = set() if stale else set(given.getlist("at"))
    if len(spans) == 1:
        ticked.add(str(spans[0].start))

    def places(found: list[Span]) -> list[tuple[int, Excerpt, bool]]:
        return [
            (span.start, excerpt(text.content, [span]), str(span.start) in ticked)
            for n, span in enumerate(found)
            if n < _PLACES_SHOWN or str(span.start) in ticked
        ]

    language = language_for(document.project.language)
    inflected = [extent(text, found.run) for found in inflected_forms(text, words, language)]
    context = _sentences(request, text) | {
        "form": form,
        "words": words,
        "longest": services.LONGEST_WORDS,
        "count": len(spans),
        "places": places(spans),
        "inflected_count": len(inflected),
        "inflected": places(inflected),
        "total": len(spans) + len(inflected),
    }
    return _page(request, "spelling", revision, context)


def names(request: Request, pk: int) -> HttpResponse:
    document = _managed(request, pk)
    if request.method == "POST":
        return _correct(
            request,
            services.unify_variants,
            document,
            variants=request.POST.getlist("variants"),
            spelling=request.POST.get("spelling", ""),
            inflected="inflected" in request.POST,
        )
    revision = document.revision
    language = language_for(document.project.language)
    groups = name_variants(revision.text, language)
    page = Paginator(groups, _GROUPS_PER_PAGE).get_page(request.GET.get("page"))
    shown = [_group(group, revision.text, language) for group in page]
    return _page(request, "names", revision, {"page": page, "groups": shown})


def sentences(request: Request, pk: int) -> HttpResponse:
    document = _managed(request, pk)
    if request.method == "POST":
        action = "join" if "join" in request.POST else "split"
        service = services.join_sentences if action == "join" else services.split_sentence
        seen, at = (
            whole_number(request.POST.get("revision")),
            whole_number(request.POST.get(action)),
        )
        revision = service(document=document, user=request.user, revision=seen, at=at)
        start = max(tokens[0].start for tokens in revision.text.sentences if tokens[0].start <= at)
        return _done(request, revision, f"#at{start}")
    revision = document.revision
    return _page(request, "sentences", revision, _sentences(request, revision.text))


@require_safe
def history(request: Request, pk: int) -> HttpResponse:
    document = _managed(request, pk)
    revisions = document.revisions.select_related("corrected_by").order_by("-number")
    brief = revisions.only("document", "number", "summary", "corrected_by", "created_at")
    page = Paginator(brief, _REVISIONS_PER_PAGE).get_page(request.GET.get("page"))
    return _page(request, "history", document.revision, {"page": page})


def _correct(
    request: Request, service: Callable[..., TextRevision], document: Document, **asked: Any
) -> HttpResponse:
    """Makes the correction or, if it would strand mentions, shows them and asks again."""
    try:
        revision = service(
            document=document,
            user=request.user,
            revision=whole_number(request.POST.get("revision")),
            may_strand=whole_number(request.POST.get("may_strand", "0")),
            **asked,
        )
    except services.WouldStrandError as refusal:
        kept = request.POST.keys() - {"csrfmiddlewaretoken", "may_strand"}
        found = gold.current(document)
        context = {
            "refusal": refusal,
            "hidden": refusal.count - len(refusal.shown),
            "gold_layer": found and found.snapshot.layer_id,
            "fields": [(name, value) for name in kept for value in request.POST.getlist(name)],
        }
        return _page(request, "confirm", document.revision, context)
    return _done(request, revision)


def _managed(request: Request, pk: int) -> Document:
    document = document_for(request.user, pk)
    require_manager(document.project, request.user)
    return document


def _sentences(request: Request, text: Text) -> dict[str, Any]:
    page = Paginator(text.sentence_tokens, _SENTENCES_PER_PAGE).get_page(request.GET.get("page"))
    words = [
        [(text.tokens[t].start, text.words[t], text.gap_after(t)) for t in run] for run in page
    ]
    return {"page": page, "sentences": words}


def _group(group: list[Variant], text: Text, language: Language) -> dict[str, Any]:
    variants = [
        {
            "spelling": variant.spelling,
            "invisible": not variant.spelling.isprintable(),
            "ticked": same_word(variant.spelling, group[0].spelling),
            "count": len(variant.places),
            "examples": [excerpt(text.content, [place]) for place in variant.places[:_EXAMPLES]],
        }
        for variant in group
    ]
    found = (
        form for variant in group for form in inflected_forms(text, variant.spelling, language)
    )
    return {"variants": variants, "inflected": sorted({form.name + form.ending for form in found})}


def _page(
    request: Request, name: str, revision: TextRevision, context: dict[str, Any]
) -> HttpResponse:
    document = revision.document
    shared = {"project": document.project, "document": document, "revision": revision}
    return render(request, f"corrections/{name}.html", shared | context)


def _done(request: Request, revision: TextRevision, anchor: str = "") -> HttpResponse:
    messages.success(request, str(revision.summary))
    found = gold.current(revision.document)
    if found and stranded_for(request.user).filter(
        layer=found.snapshot.layer_id, revision=revision
    ):
        return redirect("stranded", found.snapshot.layer_id)
    query = f"?{urlencode({'page': request.GET['page']})}" if "page" in request.GET else ""
    return redirect(f"{request.path}{query}{anchor}")


routes = [
    path("documents/<int:pk>/correct/", spelling, name="correct-spelling"),
    path("documents/<int:pk>/correct/names/", names, name="correct-names"),
    path("documents/<int:pk>/correct/sentences/", sentences, name="correct-sentences"),
    path("documents/<int:pk>/correct/history/", history, name="revisions"),
]
