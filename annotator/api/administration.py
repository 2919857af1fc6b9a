"""Everyone's accounts, for an administrator."""

from typing import TypedDict

from django.urls import path, reverse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts import administration, passwords
from annotator.api.account import AccountData, account_data
from annotator.api.base import Endpoint, Input
from annotator.api.schema import described


class AccountSearch(Input):
    q = serializers.CharField(default="", allow_blank=True, help_text="Part of a username.")


class RightsRequest(Input):
    admin = serializers.BooleanField(required=False, help_text="Includes the other two rights.")
    starts_projects = serializers.BooleanField(required=False)
    creates_accounts = serializers.BooleanField(required=False)


class NewAccount(RightsRequest):
    username = serializers.CharField(max_length=150)


class AccountChanges(RightsRequest):
    active = serializers.BooleanField(required=False)


class AccountWithPassword(AccountData):
    password: str


class ResetLink(TypedDict):
    link: str
    secret: str


class Accounts(Endpoint):
    @described(query=AccountSearch, lists=AccountData)
    def get(self, request: Request) -> Response:
        """All accounts. For administrators."""
        found = administration.accounts_for(self.user, self.asked(AccountSearch)["q"])
        return self.page(found, account_data)

    @described(body=NewAccount, gives=AccountWithPassword, status=201)
    def post(self, request: Request) -> Response:
        """Creates an account. Only this answer holds its generated password."""
        account, password = administration.add_account(user=self.user, **self.given(NewAccount))
        return Response(AccountWithPassword(**account_data(account), password=password), status=201)


class OneAccount(Endpoint):
    @described(body=AccountChanges, gives=AccountData)
    def patch(self, request: Request, pk: int) -> Response:
        """Deactivates or activates an account, or changes its rights."""
        account = administration.account_for(self.user, pk)
        administration.change_account(account=account, user=self.user, **self.given(AccountChanges))
        return Response(account_data(account))


class ResetLinks(Endpoint):
    @described(gives=ResetLink, status=201)
    def post(self, request: Request, pk: int) -> Response:
        """Makes a link at which the account's password can be set once, within three days."""
        account = administration.account_for(self.user, pk)
        secret = passwords.allow_reset(account=account, user=self.user)
        link = request.build_absolute_uri(reverse("reset-password", args=[secret]))
        return Response(ResetLink(link=link, secret=secret), status=201)


routes = [
    path("accounts/", Accounts.as_view()),
    path("accounts/<int:pk>/", OneAccount.as_view()),
    path("accounts/<int:pk>/reset-link/", ResetLinks.as_view()),
]
