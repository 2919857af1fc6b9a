"""These routes manage a project's members and invitations."""

from collections.abc import Iterable
from datetime import datetime
from typing import NotRequired, TypedDict

from django.urls import path, reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts import invitations, services, signup
from annotator.accounts.access import project_for, require_manager
from annotator.accounts.models import Invitation, Membership, Role, User
from annotator.api.account import AccountWithToken, PasswordRequest, account_with_token
from annotator.api.base import Endpoint, Input, OpenEndpoint
from annotator.curation import departures
from annotator.curation.open_work import Work, WorkKind, left_behind, open_work


class MemberRequest(Input):
    username = serializers.CharField(max_length=150)
    role = serializers.ChoiceField(Role.values)
    new_account = serializers.BooleanField(default=False, help_text="Create the account too.")


class SuccessorRequest(Input):
    successor = serializers.CharField(
        default="", allow_blank=True, help_text="The member who gets the work. For managers."
    )


class InvitationRequest(Input):
    role = serializers.ChoiceField(Role.values)
    days = serializers.IntegerField(
        default=invitations.USUAL_DAYS, min_value=1, max_value=invitations.MOST_DAYS
    )
    most_uses = serializers.IntegerField(
        default=None, allow_null=True, min_value=1, max_value=invitations.MOST_USES
    )


class SignUpRequest(PasswordRequest):
    username = serializers.CharField(max_length=150)


class MemberData(TypedDict):
    project: int
    username: str
    role: Role
    password: NotRequired[str]


class OpenWorkData(TypedDict):
    username: str
    kind: WorkKind
    document: int


class HandedOnData(TypedDict):
    given: list[OpenWorkData]
    rest: list[OpenWorkData]


class NewcomerData(AccountWithToken):
    project: int
    role: Role


class InvitationData(TypedDict):
    id: int
    role: Role
    state: Invitation.State
    uses: int
    most_uses: int | None
    creates_accounts: bool
    expires_at: datetime
    created_by: str


class InvitationWithLink(InvitationData):
    link: str
    secret: str


def member_data(membership: Membership) -> MemberData:
    return MemberData(
        project=membership.project_id, username=membership.user.username, role=Role(membership.role)
    )


def _work(person: User, work: Iterable[Work]) -> list[OpenWorkData]:
    return [
        OpenWorkData(username=person.username, kind=one.kind, document=one.document.pk)
        for one in work
    ]


def _invitation(invitation: Invitation) -> InvitationData:
    return InvitationData(
        id=invitation.pk,
        role=Role(invitation.role),
        state=invitation.state,
        uses=invitation.uses,
        most_uses=invitation.most_uses,
        creates_accounts=invitation.creates_accounts,
        created_by=invitation.created_by.username,
        expires_at=invitation.expires_at,
    )


class Members(Endpoint):
    @extend_schema(responses=list[MemberData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the project's members."""
        return self.page(project_for(self.user, pk).memberships.select_related("user"), member_data)

    @extend_schema(request=MemberRequest, responses={201: MemberData})
    def post(self, request: Request, pk: int) -> Response:
        """Changes a member's role, or adds a member, which needs `creates_accounts`.

        A new account's `password` is given only here.
        """
        project, body = project_for(self.user, pk), self.body
        if body.pop("new_account"):
            membership, password = services.add_new_member(project=project, user=self.user, **body)
            return Response(member_data(membership) | {"password": password}, status=201)
        membership = services.set_role(project=project, user=self.user, **body)
        return Response(member_data(membership), status=201)


class OneMember(Endpoint):
    @extend_schema(parameters=[SuccessorRequest])
    def delete(self, request: Request, pk: int, username: str) -> Response:
        """Removes a member, or with the caller's own name leaves the project.

        Their work stays, and what is open goes to the `successor` or back to the team.
        """
        project = project_for(self.user, pk)
        departures.remove_member(project=project, user=self.user, username=username, **self.query)
        return Response(status=204)


class MemberWork(Endpoint):
    @extend_schema(responses=list[OpenWorkData])
    def get(self, request: Request, pk: int, username: str) -> Response:
        """Lists the open work that a member would leave, or has left."""
        project = project_for(self.user, pk)
        person = departures.person_for(self.user, project, username)
        return self.page(_work(person, open_work(project, person)), dict)

    @extend_schema(request=SuccessorRequest, responses=HandedOnData)
    def post(self, request: Request, pk: int, username: str) -> Response:
        """Hands on the work of someone who has gone. `rest` is what the successor cannot have."""
        project = project_for(self.user, pk)
        done = departures.hand_on(project=project, user=self.user, username=username, **self.body)
        given, rest = _work(done.person, done.given), _work(done.person, done.rest)
        return Response(HandedOnData(given=given, rest=rest))


class LeftBehind(Endpoint):
    @extend_schema(responses=list[OpenWorkData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the open work of those who have left or are deactivated. For managers."""
        require_manager(project := project_for(self.user, pk), self.user)
        found = left_behind(project).items()
        return self.page([one for person, work in found for one in _work(person, work)], dict)


class Invitations(Endpoint):
    @extend_schema(responses=list[InvitationData])
    def get(self, request: Request, pk: int) -> Response:
        """Lists the project's invitations, newest first."""
        project = project_for(self.user, pk)
        return self.page(invitations.invitations_for(self.user, project), _invitation)

    @extend_schema(request=InvitationRequest, responses={201: InvitationWithLink})
    def post(self, request: Request, pk: int) -> Response:
        """Makes an invitation. Only this answer holds its link, and the secret that ends it."""
        project = project_for(self.user, pk)
        made, secret = invitations.invite(project=project, user=self.user, **self.body)
        link = request.build_absolute_uri(reverse("join", args=[secret]))
        return Response(InvitationWithLink(**_invitation(made), link=link, secret=secret), 201)


class OneInvitation(Endpoint):
    def delete(self, request: Request, pk: int) -> Response:
        """Revokes an invitation. Those who joined by it stay."""
        invitations.revoke(invitation=invitations.invitation_for(self.user, pk), user=self.user)
        return Response(status=204)


class Join(Endpoint):
    @extend_schema(responses=MemberData)
    def post(self, request: Request, secret: str) -> Response:
        """Joins a project by an invitation's secret. A member keeps the role that they have."""
        membership = signup.join(
            invitation=invitations.invitation_with_secret(secret), user=self.user
        )
        return Response(member_data(membership))


class SignUp(OpenEndpoint):
    @extend_schema(request=SignUpRequest, responses={201: NewcomerData})
    def post(self, request: Request, secret: str) -> Response:
        """Creates an account by an invitation's secret, and joins the project."""
        joined = signup.sign_up(invitation=invitations.invitation_with_secret(secret), **self.body)
        account = account_with_token(joined.user, _("Made on joining"))
        role = Role(joined.role)
        return Response(NewcomerData(**account, project=joined.project_id, role=role), 201)


routes = [
    path("projects/<int:pk>/members/", Members.as_view()),
    path("projects/<int:pk>/members/<str:username>/", OneMember.as_view()),
    path("projects/<int:pk>/members/<str:username>/work/", MemberWork.as_view()),
    path("projects/<int:pk>/left-work/", LeftBehind.as_view()),
    path("projects/<int:pk>/invitations/", Invitations.as_view()),
    path("invitations/<int:pk>/", OneInvitation.as_view()),
    path("join/<str:secret>/", Join.as_view()),
    path("join/<str:secret>/account/", SignUp.as_view()),
]
