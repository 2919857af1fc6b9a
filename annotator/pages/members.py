"""These pages manage a project's members and invitations."""

from itertools import groupby

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotator.accounts import invitations, services, signup
from annotator.accounts.access import manages, project_for, require_manager, role_in
from annotator.accounts.models import Membership, Project, Role, User
from annotator.curation import departures
from annotator.curation.open_work import left_behind, open_work
from annotator.pages.account import NewPasswordForm, log_in
from annotator.pages.base import Request, is_resent, refusals_on, submitted
from annotator.pages.forms import MemberForm, PlainForm


class InvitationForm(PlainForm):
    prefix = "invitation"

    role = forms.ChoiceField(label=gettext_lazy("They join as"), choices=Role)
    days = forms.IntegerField(
        label=gettext_lazy("Days until it expires"),
        initial=invitations.USUAL_DAYS,
        min_value=1,
        max_value=invitations.MOST_DAYS,
    )
    most_uses = forms.IntegerField(
        label=gettext_lazy("How many can use it"),
        required=False,
        min_value=1,
        max_value=invitations.MOST_USES,
        help_text=gettext_lazy("Leave it empty for any number."),
    )


class SignUpForm(NewPasswordForm):
    username = forms.CharField(
        label=gettext_lazy("Username"),
        max_length=150,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "username"}),
        help_text=gettext_lazy(
            "In any script, without spaces. Your team sees it beside your work."
        ),
    )
    field_order = ("username",)


def _page(request: Request, project: Project, **shown: object) -> HttpResponse:
    """Shows a new password or link in this response only. A message would put it in a cookie."""
    context = {
        "project": project,
        "memberships": project.memberships.select_related("user"),
        "roles": Role.choices,
    }
    if manages(project, request.user):
        links = invitations.invitations_for(request.user, project)
        context |= {
            "manages": True,
            "left_behind": left_behind(project),
            "form": MemberForm(),
            "invitation_form": InvitationForm(),
            "invitations": [invitation for invitation in links if invitation.is_open],
        }
    return render(request, "members/list.html", context | shown)


@never_cache
def members(request: Request, pk: int) -> HttpResponse:
    project = project_for(request.user, pk)
    if request.method != "POST":
        return _page(request, project)
    require_manager(project, request.user)
    form = MemberForm(**submitted(request))
    if form.is_valid():
        name, role = form.cleaned_data["username"], form.cleaned_data["role"]
        with refusals_on(form):
            if form.cleaned_data["new_account"]:
                _membership, password = services.add_new_member(
                    project=project, user=request.user, username=name, role=role
                )
                return _page(request, project, created=name, password=password)
            service = services.set_role if "change" in request.POST else services.add_member
            member = service(project=project, user=request.user, username=name, role=role).user
            sentence = _("%(name)s now has the role %(role)s.")
            messages.success(request, sentence % {"name": member, "role": Role(role).label})
            return redirect("members", pk)
    return _page(request, project, form=form)


def remove_member(request: Request, pk: int) -> HttpResponse:
    """Shows a member's open work. A POST removes them, and hands it on."""
    project = project_for(request.user, pk)
    if request.method != "POST":
        leaver = services.removable(project, request.user, request.GET.get("username", ""))
        return _open_work_page(request, project, leaver.user, gone=False)
    departure = departures.remove_member(project=project, user=request.user, **_names(request))
    if departure.person == request.user:
        left = _("You have left %(project)s. Your work stays there.")
        messages.success(request, left % {"project": project})
        return redirect("home")
    removed = _("%(name)s is no longer a member. Their work stays.")
    messages.success(request, removed % {"name": departure.person})
    return _report(request, project, departure)


def hand_on(request: Request, pk: int) -> HttpResponse:
    """Shows the open work of someone who has gone. A POST hands it on."""
    project = project_for(request.user, pk)
    require_manager(project, request.user)
    if request.method != "POST":
        person = departures.person_for(request.user, project, request.GET.get("username", ""))
        return _open_work_page(request, project, person, gone=True)
    departure = departures.hand_on(project=project, user=request.user, **_names(request))
    return _report(request, project, departure)


def _names(request: Request) -> dict[str, str]:
    return {key: request.POST.get(key, "") for key in ("username", "successor")}


def _open_work_page(request: Request, project: Project, person: User, gone: bool) -> HttpResponse:
    by_kind = groupby(open_work(project, person), lambda work: work.kind)
    staying = project.memberships.filter(user__is_active=True).exclude(user=person)
    context = {
        "project": project,
        "person": person,
        "gone": gone,
        "groups": [(kind, [work.document for work in found]) for kind, found in by_kind],
        "successors": manages(project, request.user) and staying.select_related("user"),
    }
    return render(request, "members/departure.html", context)


def _report(request: Request, project: Project, departure: departures.Departure) -> HttpResponse:
    if count := len(departure.given):
        sentence = ngettext(
            "%(count)s task went to %(name)s.", "%(count)s tasks went to %(name)s.", count
        )
        messages.success(request, sentence % {"count": count, "name": request.POST["successor"]})
    if count := len(departure.rest):
        sentence = ngettext(
            "%(count)s task is left to the team. What nobody can take up is in your “My work”.",
            "%(count)s tasks are left to the team. What nobody can take up is in your “My work”.",
            count,
        )
        messages.info(request, sentence % {"count": count})
    if departure.revoked:
        messages.info(request, _("Invitation links that they made or joined by are revoked."))
    return redirect("members", project.pk)


@require_POST
@never_cache
def invite(request: Request, pk: int) -> HttpResponse:
    project = project_for(request.user, pk)
    require_manager(project, request.user)
    form = InvitationForm(**submitted(request))
    if not form.is_valid():
        return _page(request, project, invitation_form=form)
    if is_resent(request):
        messages.info(request, _("That link was made already, and is not shown again."))
        return redirect("members", pk)
    _invitation, secret = invitations.invite(
        project=project, user=request.user, **form.cleaned_data
    )
    return _page(request, project, link=request.build_absolute_uri(reverse("join", args=[secret])))


@require_POST
def revoke(request: Request, pk: int) -> HttpResponse:
    invitation = invitations.invitation_for(request.user, pk)
    invitations.revoke(invitation=invitation, user=request.user)
    messages.success(request, _("The link no longer works. Those who joined by it stay."))
    return redirect("members", invitation.project_id)


@login_not_required
@never_cache
def join(request: Request, secret: str) -> HttpResponse:
    invitation = invitations.invitation_with_secret(secret)
    known = request.user.is_authenticated
    if known and role_in(invitation.project, request.user):
        return redirect("project", invitation.project_id)
    signup.require_open(invitation)
    if known and request.method == "POST":
        return _welcome(request, signup.join(invitation=invitation, user=request.user))
    form = SignUpForm(**submitted(request))
    if form.is_valid():
        name, password = form.cleaned_data["username"], form.cleaned_data["password"]
        with refusals_on(form):
            membership = signup.sign_up(invitation=invitation, username=name, password=password)
            log_in(request, membership.user)
            return _welcome(request, membership)
    return render(request, "registration/join.html", {"invitation": invitation, "form": form})


def _welcome(request: Request, membership: Membership) -> HttpResponse:
    welcomes = {
        "annotator": _("You have joined %(project)s as annotator."),
        "reviewer": _("You have joined %(project)s as reviewer."),
        "manager": _("You have joined %(project)s as manager."),
    }
    messages.success(request, welcomes[membership.role] % {"project": membership.project})
    return redirect("project", membership.project_id)


routes = [
    path("projects/<int:pk>/members/", members, name="members"),
    path("projects/<int:pk>/members/remove/", remove_member, name="remove-member"),
    path("projects/<int:pk>/members/hand-on/", hand_on, name="hand-on"),
    path("projects/<int:pk>/members/invite/", invite, name="invite"),
    path("invitations/<int:pk>/revoke/", revoke, name="revoke-invitation"),
    path("join/<str:secret>/", join, name="join"),
]
