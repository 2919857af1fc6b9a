"""A manager's page for training a model on the gold, and choosing the one in use."""

from dataclasses import dataclass

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, F
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from annotator.accounts.access import project_for, require_manager
from annotator.curation.gold import corpus_of
from annotator.downloads import send_model
from annotator.pages.base import Request, refusals_on, submitted
from annotator.pages.forms import PlainForm
from annotator.pages.language_model import project_context
from annotator.suggestions import adoption, training
from annotator.suggestions.comparison import latest_comparison, request_comparison
from annotator.suggestions.models import TrainedModel
from coref import encoder as encoders

_MODELS_PER_PAGE = 5
_GIVEN_MENTIONS = gettext_lazy("CoNLL F1, given the gold mentions")
_MEASURES = {
    "mentions": (gettext_lazy("Finding mentions"), gettext_lazy("F1 of exact spans")),
    "links": (gettext_lazy("Linking, with mln"), _GIVEN_MENTIONS),
    "bart": (gettext_lazy("Linking, with bart"), _GIVEN_MENTIONS),
    "end_to_end": (
        gettext_lazy("Both, from raw text"),
        gettext_lazy("CoNLL F1 with mln, without singletons"),
    ),
}


@dataclass(frozen=True)
class Measure:
    name: object
    meaning: object
    own: float | None
    rival: float | None
    shipped: float | None

    @property
    def gain(self) -> str:
        """The lead over the better of the other two."""
        others = [score for score in (self.rival, self.shipped) if score is not None]
        if self.own is None or not others:
            return ""
        return f"{round(100 * self.own, 1) - round(100 * max(others), 1):+.1f}".replace("-", "−")


def _measures(model: TrainedModel) -> list[Measure]:
    shipped = model.shipped_scores or {}
    return [
        Measure(*said, model.scores[key], model.rival_scores[key], shipped.get(key))
        for key, said in _MEASURES.items()
    ]


def _beaten_by(model: TrainedModel) -> str:
    """Names which other model is better by the measure that takes in finding and linking."""
    own = round(model.scores["end_to_end"], 3)
    rival_scores = model.rival_scores if model.rival_id else None
    for name, scores in (("shipped", model.shipped_scores), ("rival", rival_scores)):
        if scores and own < round(scores["end_to_end"], 3):
            return name
    return ""


def show(request: Request, pk: int) -> HttpResponse:
    project = project_for(request.user, pk)
    require_manager(project, request.user)
    form = PlainForm(**submitted(request))
    if form.is_valid():
        with refusals_on(form):
            training.request_training(project=project, user=request.user)
            return redirect("training", pk)
    models = project.trained_models.select_related("created_by").annotate(
        size=Count("documents"), rival_number=F("rival__number")
    )
    page = Paginator(models.order_by("-number"), _MODELS_PER_PAGE).get_page(request.GET.get("page"))
    in_use, before, *_ = *adoption.adopted(project)[:2], None, None
    context = {
        "project": project,
        "manages": True,
        "form": form,
        "gold": corpus_of(project).count(),
        "shortfall": training.shortfall(project),
        "run": training.latest_training(project),
        "comparison": latest_comparison(project),
        "llm": project_context(project, request.user),
        "in_use": in_use,
        "shipped_encoder": encoders.SHIPPED,
        "before": before,
        "page": page,
        "models": [(model, _measures(model), _beaten_by(model)) for model in page],
    }
    return render(request, "training/show.html", context)


@require_safe
def progress(request: Request, pk: int) -> HttpResponse:
    project = project_for(request.user, pk)
    require_manager(project, request.user)
    run = training.latest_training(project)
    if not (run and run.active):
        return HttpResponseClientRefresh()
    return render(request, "jobs/progress.html", {"run": run, "manages": True})


def compare(request: Request, pk: int) -> HttpResponse:
    """A POST starts a comparison of the suggesters, and a GET shows its progress."""
    project = project_for(request.user, pk)
    require_manager(project, request.user)
    if request.method == "POST":
        request_comparison(project=project, user=request.user)
        return redirect("training", pk)
    run = latest_comparison(project)
    if not (run and run.active):
        return HttpResponseClientRefresh()
    return render(request, "jobs/progress.html", {"run": run, "manages": True})


@require_POST
def adopt(request: Request, pk: int) -> HttpResponse:
    model = adoption.model_for(request.user, pk)
    adoption.adopt(model=model, user=request.user)
    messages.success(
        request, gettext("New suggestions now come from %(model)s.") % {"model": model}
    )
    return redirect("training", model.project_id)


@require_POST
def go_back(request: Request, pk: int) -> HttpResponse:
    model = adoption.model_for(request.user, pk)
    adoption.go_back(model=model, user=request.user)
    in_use = adoption.adopted(model.project).first() or gettext("the shipped model")
    messages.success(
        request, gettext("New suggestions come from %(model)s again.") % {"model": in_use}
    )
    return redirect("training", model.project_id)


@require_safe
def download(request: Request, pk: int) -> HttpResponse:
    return send_model(adoption.model_for(request.user, pk))


routes = [
    path("projects/<int:pk>/training/", show, name="training"),
    path("projects/<int:pk>/training/progress/", progress, name="training-progress"),
    path("projects/<int:pk>/training/compare/", compare, name="compare"),
    path("models/<int:pk>/adopt/", adopt, name="adopt-model"),
    path("models/<int:pk>/go-back/", go_back, name="drop-model"),
    path("models/<int:pk>/file/", download, name="download-model"),
]
