"""A manager's page for training a model on the gold, and choosing the one in use."""

from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count, F
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from annotator.accounts.access import project_for, require_manager
from annotator.curation.gold import corpus_of
from annotator.downloads import send_model
from annotator.pages.base import Request, refusals_on, submitted
from annotator.pages.forms import PlainForm
from annotator.suggestions import adoption, training
from annotator.suggestions.models import TrainedModel
from coref import encoder as encoders

_MODELS_PER_PAGE = 5
_MEASURES = {
    "mentions": ("Finding mentions", "F1 of exact spans"),
    "links": ("Linking, with mln", "CoNLL F1, given the gold mentions"),
    "bart": ("Linking, with bart", "CoNLL F1, given the gold mentions"),
    "end_to_end": ("Both, from raw text", "CoNLL F1 with mln, without singletons"),
}


class TrainingForm(PlainForm):
    detector = forms.ChoiceField(
        label="Find mentions with",
        choices=(("crf", "A CRF: quick"), ("encoder", "An encoder: better, but slower")),
        initial="crf",
        required=False,
    )
    encoder = forms.CharField(
        label="The encoder, if you chose one",
        initial=encoders.DEFAULT,
        required=False,
        max_length=300,
        help_text="A name on the Hugging Face Hub, which is downloaded once (1.1 GB for the "
        "default). An administrator can also give a folder on the server.",
    )

    @property
    def chosen_encoder(self) -> str:
        wanted = self.cleaned_data["detector"] == "encoder"
        return self.cleaned_data["encoder"] or encoders.DEFAULT if wanted else ""


@dataclass(frozen=True)
class Measure:
    name: str
    meaning: str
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
    rival = "rival" if model.rival_id else "shipped"
    for name, scores in (("shipped", model.shipped_scores), (rival, model.rival_scores)):
        if scores and own < round(scores["end_to_end"], 3):
            return name
    return ""


def show(request: Request, pk: int) -> HttpResponse:
    project = project_for(request.user, pk)
    require_manager(project, request.user)
    form = TrainingForm(**submitted(request))
    if form.is_valid():
        try:
            with refusals_on(form):
                chosen = form.chosen_encoder
                training.request_training(project=project, user=request.user, encoder=chosen)
                return redirect("training", pk)
        except PermissionDenied as error:
            form.add_error("encoder", str(error))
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
        "in_use": in_use,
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


@require_POST
def adopt(request: Request, pk: int) -> HttpResponse:
    model = adoption.model_for(request.user, pk)
    adoption.adopt(model=model, user=request.user)
    messages.success(request, f"New suggestions now come from {model}.")
    return redirect("training", model.project_id)


@require_POST
def go_back(request: Request, pk: int) -> HttpResponse:
    model = adoption.model_for(request.user, pk)
    adoption.go_back(model=model, user=request.user)
    in_use = adoption.adopted(model.project).first() or "the shipped model"
    messages.success(request, f"New suggestions come from {in_use} again.")
    return redirect("training", model.project_id)


@require_safe
def download(request: Request, pk: int) -> HttpResponse:
    return send_model(adoption.model_for(request.user, pk))


routes = [
    path("projects/<int:pk>/training/", show, name="training"),
    path("projects/<int:pk>/training/progress/", progress, name="training-progress"),
    path("models/<int:pk>/adopt/", adopt, name="adopt-model"),
    path("models/<int:pk>/go-back/", go_back, name="drop-model"),
    path("models/<int:pk>/file/", download, name="download-model"),
]
