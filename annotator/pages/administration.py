"""These pages let an administrator manage accounts."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from annotator.accounts import administration, passwords
from annotator.accounts.access import active_members
from annotator.curation import departures
from annotator.pages.base import Request, refusals_on, submitted
from annotator.pages.forms import PlainForm

_ACCOUNTS_PER_PAGE = 100


class AccountForm(PlainForm):
    username = forms.CharField(label=gettext_lazy("Username"), max_length=150)
    starts_projects = forms.BooleanField(required=False, label=gettext_lazy("May start projects"))
    creates_accounts = forms.BooleanField(required=False, label=gettext_lazy("May create accounts"))
    admin = forms.BooleanField(required=False, label=gettext_lazy("Administrator"))


@never_cache
def accounts(request: Request) -> HttpResponse:
    found = administration.accounts_for(request.user, request.GET.get("q", "").strip())
    form, context = AccountForm(**submitted(request)), dict[str, object]()
    if form.is_valid():
        with refusals_on(form):
            created, password = administration.add_account(user=request.user, **form.cleaned_data)
            form, context = AccountForm(), {"created": created, "password": password}
    page = Paginator(found, _ACCOUNTS_PER_PAGE).get_page(request.GET.get("page"))
    unmanaged = administration.unmanaged_for(request.user)
    context["unmanaged"] = [(project, active_members(project)) for project in unmanaged]
    return render(request, "accounts/list.html", context | {"form": form, "accounts": page})


@require_POST
def change(request: Request, pk: int) -> HttpResponse:
    account = administration.account_for(request.user, pk)
    keys = ("active", "admin", "starts_projects", "creates_accounts")
    asked = {key: request.POST[key] == "yes" for key in keys if key in request.POST}
    departures.change_account(account=account, user=request.user, **asked)
    messages.success(request, _("The account %(account)s is changed.") % {"account": account})
    return redirect("accounts")


@require_safe
def deactivate(request: Request, pk: int) -> HttpResponse:
    account = administration.account_for(request.user, pk)
    context = {"account": account, "stakes": departures.stakes_for(request.user, account)}
    return render(request, "accounts/deactivate.html", context)


@require_POST
def appoint_manager(request: Request, pk: int) -> HttpResponse:
    name = request.POST.get("username", "").strip()
    project = administration.unmanaged_project_for(request.user, pk)
    made = administration.appoint_manager(project=project, user=request.user, username=name)
    sentence = _("%(name)s manages “%(project)s”.") % {"name": made.user, "project": made.project}
    messages.success(request, sentence)
    return redirect("accounts")


@require_POST
@never_cache
def reset_link(request: Request, pk: int) -> HttpResponse:
    account = administration.account_for(request.user, pk)
    secret = passwords.allow_reset(account=account, user=request.user)
    link = request.build_absolute_uri(reverse("reset-password", args=[secret]))
    return render(request, "accounts/reset_link.html", {"account": account, "link": link})


routes = [
    path("accounts/", accounts, name="accounts"),
    path("accounts/<int:pk>/change/", change, name="change-account"),
    path("accounts/<int:pk>/reset-link/", reset_link, name="reset-link"),
    path("accounts/<int:pk>/deactivate/", deactivate, name="deactivate"),
    path("accounts/unmanaged-projects/<int:pk>/manager/", appoint_manager, name="appoint-manager"),
]
