"""Recognises a script by its token, and a browser by its login."""

from typing import Any

from django.utils.translation import gettext as _
from knox import auth
from knox.crypto import hash_token
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from annotator import logins
from annotator.accounts import tokens
from annotator.accounts.models import Token, User
from annotator.joins import Join

_TOKEN = Join(
    """
    knox_authtoken k JOIN accounts_token t ON t.digest = k.digest
    JOIN accounts_user u ON u.id = k.user_id WHERE k.digest = %s
    """,
    t=Token,
    u=User,
)


class TokenAuthentication(auth.TokenAuthentication):  # type: ignore[misc]
    def authenticate_credentials(self, secret: bytes) -> tuple[User, Token]:
        """Needs one query. An expired token is not deleted, and stays in its owner's list."""
        found = _TOKEN.first(hash_token(secret.decode()))
        if found is None:
            raise exceptions.AuthenticationFailed(_("Invalid token."))
        token, token.user = found
        self.validate_user(token)
        if token.has_expired:
            raise exceptions.AuthenticationFailed(_("This token has expired. Make a new one."))
        tokens.note_use(token)
        return token.user, token


class SessionAuthentication(authentication.SessionAuthentication):
    def authenticate(self, request: Request) -> Any:
        found = super().authenticate(request)
        if found is None and (reason := logins.why_ended(request._request)):
            raise exceptions.PermissionDenied(reason)
        return found
