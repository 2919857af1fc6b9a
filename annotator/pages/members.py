"""These pages manage a project's members and invitations."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotator.accounts import invitations, services, signup
from annotator.accounts.access import manages, project_for, require_manager, role_in
from annotator.accounts.models import Membership, Project, Role
from annotator.pages.account import NewPasswordForm, log_in
from annotator.pages.base import Request, refusals_on, submitted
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
            services.set_role(project=project, user=request.user, username=name, role=role)
            messages.success(
                request,
                _("%(name)s now has the role %(role)s.") % {"name": name, "role": Role(role).label},
            )
            return redirect("members", pk)
    return _page(request, project, form=form)


@require_POST
def remove_member(request: Request, pk: int) -> HttpResponse:
    project, name = project_for(request.user, pk), request.POST.get("username", "")
    revoked = services.remove_member(project=project, user=request.user, username=name)
    if not role_in(project, request.user):
        left = _("You have left %(project)s. Your work stays there.")
        messages.success(request, left % {"project": project})
        return redirect("home")
    messages.success(
        request, _("%(name)s is no longer a member. Their work stays.") % {"name": name}
    )
    if revoked:
        messages.info(request, _("Invitation links that they made or joined by are revoked."))
    return redirect("members", pk)


@require_POST
@never_cache
def invite(request: Request, pk: int) -> HttpResponse:
    project = project_for(request.user, pk)
    require_manager(project, request.user)
    form = InvitationForm(**submitted(request))
    if not form.is_valid():
        return _page(request, project, invitation_form=form)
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
    path("projects/<int:pk>/members/invite/", invite, name="invite"),
    path("invitations/<int:pk>/revoke/", revoke, name="revoke-invitation"),
    path("join/<str:secret>/", join, name="join"),
]
