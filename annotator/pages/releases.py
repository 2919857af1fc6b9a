"""These pages list, make and download a project's releases."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from annotator.accounts.access import manages, project_for, require_manager
from annotator.curation.gold import corpus_of
from annotator.downloads import send_release
from annotator.pages.base import Request, refusals_on, submitted
from annotator.pages.forms import PlainForm
from annotator.releases import services
from annotator.releases.access import WITHHELD, release_for, releases_in
from coref.formats import WRITABLE

_RELEASES_PER_PAGE = 20


class ReleaseForm(PlainForm):
    version = forms.CharField(label=gettext_lazy("Version"), max_length=40)
    licence = forms.CharField(
        label=gettext_lazy("Licence"),
        max_length=1000,
        help_text=gettext_lazy("Such as CC BY 4.0. The texts’ own licences are listed too."),
    )
    description = forms.CharField(
        label=gettext_lazy("Description"),
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 3}),
        help_text=gettext_lazy("For the data card: what this is, what is new, and its BibTeX."),
    )
    formats = forms.MultipleChoiceField(
        choices=[(entry.name, gettext_lazy(entry.title)) for entry in WRITABLE],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": gettext_lazy("Choose at least one format.")},
    )
    dev = forms.IntegerField(label=gettext_lazy("Dev, %"), min_value=0, max_value=100)
    test = forms.IntegerField(label=gettext_lazy("Test, %"), min_value=0, max_value=100)
    seed = forms.IntegerField(
        label=gettext_lazy("Seed"), min_value=0, max_value=services.LARGEST_SEED
    )
    pseudonyms = forms.BooleanField(
        required=False,
        label=gettext_lazy("Use pseudonyms"),
        help_text=gettext_lazy("The files say “Person 1” where they would have a username."),
    )


def releases(request: Request, pk: int) -> HttpResponse:
    project = project_for(request.user, pk)
    if request.method == "POST":
        require_manager(project, request.user)
    form = ReleaseForm(initial=services.suggested(project), **submitted(request))
    if form.is_valid():
        with refusals_on(form):
            services.request_release(project=project, user=request.user, **form.cleaned_data)
            return redirect("releases", pk)
    pages = Paginator(releases_in(project, request.user), _RELEASES_PER_PAGE)
    context = {
        "project": project,
        "manages": manages(project, request.user),
        "form": form,
        "gold": corpus_of(project).count(),
        "run": services.latest_run(project),
        "page": pages.get_page(request.GET.get("page")),
        "why_withheld": WITHHELD,
    }
    return render(request, "releases/list.html", context)


@require_safe
def progress(request: Request, pk: int) -> HttpResponse:
    project = project_for(request.user, pk)
    require_manager(project, request.user)
    run = services.latest_run(project)
    if not (run and run.active):
        return HttpResponseClientRefresh()
    return render(request, "jobs/progress.html", {"run": run, "manages": True})


@require_safe
def show(request: Request, pk: int) -> HttpResponse:
    release = release_for(request.user, pk)
    context = {
        "project": release.project,
        "release": release,
        "manages": manages(release.project, request.user),
        "pseudonyms": release.project.pseudonyms.select_related("user"),
    }
    return render(request, "releases/show.html", context)


@require_safe
def download(request: Request, pk: int) -> HttpResponseBase:
    return send_release(release_for(request.user, pk))


routes = [
    path("projects/<int:pk>/releases/", releases, name="releases"),
    path("projects/<int:pk>/releases/progress/", progress, name="release-progress"),
    path("releases/<int:pk>/", show, name="release"),
    path("releases/<int:pk>/file/", download, name="download-release"),
]
