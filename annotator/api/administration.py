"""These routes let an administrator manage accounts."""

from typing import TypedDict

from django.urls import path, reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts import administration, passwords
from annotator.accounts.access import active_members
from annotator.accounts.models import Project
from annotator.api.account import AccountData, account_data
from annotator.api.base import Endpoint, Input
from annotator.api.members import MemberData, member_data
from annotator.curation import departures


class AccountQuery(Input):
    q = serializers.CharField(default="", allow_blank=True, help_text="Part of a username.")


class RightsRequest(Input):
    admin = serializers.BooleanField(required=False, help_text="Includes the other two rights.")
    starts_projects = serializers.BooleanField(required=False)
    creates_accounts = serializers.BooleanField(required=False)


class AccountRequest(RightsRequest):
    username = serializers.CharField(max_length=150)


class AccountChangeRequest(RightsRequest):
    active = serializers.BooleanField(required=False)


class AccountWithPassword(AccountData):
    password: str


class ResetLink(TypedDict):
    link: str
    secret: str


class ManagerRequest(Input):
    username = serializers.CharField(max_length=150)


class StakeData(TypedDict):
    project: int
    name: str
    tasks: int
    only_manager: bool


class UnmanagedProjectData(TypedDict):
    id: int
    name: str
    members: list[str]


def _stake(stake: departures.Stake) -> StakeData:
    return StakeData(
        project=stake.project.pk,
        name=stake.project.name,
        tasks=stake.tasks,
        only_manager=stake.only_manager,
    )


def _unmanaged(project: Project) -> UnmanagedProjectData:
    members = [member.username for member in active_members(project)]
    return UnmanagedProjectData(id=project.pk, name=project.name, members=members)


class Accounts(Endpoint):
    @extend_schema(parameters=[AccountQuery], responses=list[AccountData])
    def get(self, request: Request) -> Response:
        """Lists all accounts. For administrators."""
        found = administration.accounts_for(self.user, self.query["q"])
        return self.page(found, account_data)

    @extend_schema(request=AccountRequest, responses={201: AccountWithPassword})
    def post(self, request: Request) -> Response:
        """Creates an account. Only this answer holds its generated password."""
        account, password = administration.add_account(user=self.user, **self.body)
        return Response(AccountWithPassword(**account_data(account), password=password), status=201)


class OneAccount(Endpoint):
    @extend_schema(request=AccountChangeRequest, responses=AccountData)
    def patch(self, request: Request, pk: int) -> Response:
        """Deactivates or activates an account, or changes its rights."""
        account = administration.account_for(self.user, pk)
        departures.change_account(account=account, user=self.user, **self.body)
        return Response(account_data(account))


class ResetLinks(Endpoint):
    @extend_schema(responses={201: ResetLink})
    def post(self, request: Request, pk: int) -> Response:
        """Makes a link at which the account's password can be set once, within three days."""
        account = administration.account_for(self.user, pk)
        secret = passwords.allow_reset(account=account, user=self.user)
        link = request.build_absolute_uri(reverse("reset-password", args=[secret]))
        return Response(ResetLink(link=link, secret=secret), status=201)


class AccountWork(Endpoint):
    @extend_schema(responses=list[StakeData])
    def get(self, request: Request, pk: int) -> Response:
        """Counts the account's open work in each project, which deactivating it would free."""
        account = administration.account_for(self.user, pk)
        return self.page(departures.stakes_for(self.user, account), _stake)


class UnmanagedProjects(Endpoint):
    @extend_schema(responses=list[UnmanagedProjectData])
    def get(self, request: Request) -> Response:
        """Lists the projects whose managers are all deactivated."""
        return self.page(administration.unmanaged_for(self.user), _unmanaged)


class NewManager(Endpoint):
    @extend_schema(request=ManagerRequest, responses={201: MemberData})
    def post(self, request: Request, pk: int) -> Response:
        """Makes an account the manager of a project that has none."""
        project = administration.unmanaged_project_for(self.user, pk)
        made = administration.appoint_manager(project=project, user=self.user, **self.body)
        return Response(member_data(made), status=201)


routes = [
    path("accounts/", Accounts.as_view()),
    path("accounts/<int:pk>/", OneAccount.as_view()),
    path("accounts/<int:pk>/reset-link/", ResetLinks.as_view()),
    path("accounts/<int:pk>/work/", AccountWork.as_view()),
    path("accounts/unmanaged-projects/", UnmanagedProjects.as_view()),
    path("accounts/unmanaged-projects/<int:pk>/manager/", NewManager.as_view()),
]
