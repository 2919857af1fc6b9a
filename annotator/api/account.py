"""These routes manage the caller's own account."""

from datetime import datetime
from typing import TypedDict

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import logins
from annotator.accounts import passwords, tokens
from annotator.accounts.models import Token, User
from annotator.api.base import Endpoint, Input, OpenEndpoint


class PasswordRequest(Input):
    password = serializers.CharField(trim_whitespace=False)


class PasswordChangeRequest(PasswordRequest):
    old_password = serializers.CharField(trim_whitespace=False)


class TokenRequest(Input):
    name = serializers.CharField(max_length=100)
    days = serializers.IntegerField(
        default=None,
        allow_null=True,
        min_value=1,
        max_value=tokens.MOST_DAYS,
        help_text="Until it expires. Without this it never does.",
    )


class AccountData(TypedDict):
    id: int
    username: str
    admin: bool
    starts_projects: bool
    creates_accounts: bool
    active: bool
    last_login: datetime | None


class AccountWithToken(AccountData):
    token: str


class TokenData(TypedDict):
    id: int
    name: str
    beginning: str
    created_at: datetime
    expires_at: datetime | None
    last_used_at: datetime | None


class TokenWithSecret(TokenData):
    token: str


def account_data(account: User) -> AccountData:
    return AccountData(
        id=account.pk,
        username=account.username,
        admin=account.is_staff,
        starts_projects=account.may_start_projects,
        creates_accounts=account.may_create_accounts,
        active=account.is_active,
        last_login=account.last_login,
    )


def account_with_token(account: User, occasion: str) -> AccountWithToken:
    """Gives the account a token, where a page would log its owner in."""
    _row, secret = tokens.create_token(user=account, name=occasion)
    return AccountWithToken(**account_data(account), token=secret)


def _token(token: Token) -> TokenData:
    return TokenData(
        id=token.pk,
        name=token.name,
        beginning=token.beginning,
        created_at=token.created_at,
        expires_at=token.expires_at,
        last_used_at=token.last_used_at,
    )


class Me(Endpoint):
    @extend_schema(responses=AccountData)
    def get(self, request: Request) -> Response:
        """Returns the caller's account."""
        return Response(account_data(self.user))


class Password(Endpoint):
    @extend_schema(request=PasswordChangeRequest)
    def post(self, request: Request) -> Response:
        """Changes the caller's password, and logs them out of every browser. Tokens stay."""
        logins.require_password(request._request, self.user, self.body["old_password"])
        passwords.set_password(user=self.user, password=self.body["password"])
        return Response(status=204)


class Reset(OpenEndpoint):
    @extend_schema(request=PasswordRequest, responses=AccountWithToken)
    def post(self, request: Request, secret: str) -> Response:
        """Sets a password by the secret that ends a reset link. Earlier tokens are revoked."""
        account = passwords.reset_password(secret=secret, **self.body)
        return Response(account_with_token(account, _("Made on resetting the password")))


class Tokens(Endpoint):
    @extend_schema(responses=list[TokenData])
    def get(self, request: Request) -> Response:
        """Lists the caller's tokens, newest first. `last_used_at` is right to the hour."""
        return self.page(self.user.tokens.all(), _token)

    @extend_schema(request=TokenRequest, responses={201: TokenWithSecret})
    def post(self, request: Request) -> Response:
        """Makes a token. Only this answer holds it."""
        token, secret = tokens.create_token(user=self.user, **self.body)
        return Response(TokenWithSecret(**_token(token), token=secret), status=201)


class OneToken(Endpoint):
    def delete(self, request: Request, pk: int) -> Response:
        """Revokes one of the caller's tokens."""
        tokens.revoke_token(user=self.user, pk=pk)
        return Response(status=204)


routes = [
    path("me/", Me.as_view()),
    path("me/password/", Password.as_view()),
    path("reset/<str:secret>/", Reset.as_view()),
    path("tokens/", Tokens.as_view()),
    path("tokens/<int:pk>/", OneToken.as_view()),
]
