"""Recognises a script by its token, and a browser by its login."""

from typing import Any

from django.utils.translation import gettext as _
from knox import auth
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from annotator import logins
from annotator.accounts import tokens
from annotator.accounts.models import Token


class TokenAuthentication(auth.TokenAuthentication):  # type: ignore[misc]
    def _cleanup_token(self, auth_token: Any) -> bool:
        """An expired token stays in its owner's list, so knox has none to look for."""
        return False

    def validate_user(self, auth_token: Any) -> Any:
        found = super().validate_user(auth_token)
        token = Token.objects.filter(digest=auth_token.digest).first()
        if token is None or token.has_expired:
            raise exceptions.AuthenticationFailed(_("This token has expired. Make a new one."))
        tokens.note_use(token)
        return found


class SessionAuthentication(authentication.SessionAuthentication):
    def authenticate(self, request: Request) -> Any:
        found = super().authenticate(request)
        if found is None and (reason := logins.why_ended(request._request)):
            raise exceptions.PermissionDenied(reason)
        return found
