"""Creates and revokes API tokens. A token can do all that its owner can when it is used."""

from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError, transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from knox.models import AuthToken

from annotator.accounts.models import Token, User

MOST_DAYS = 3650
_USE_NOTED_EVERY = timedelta(hours=1)  # or each request of a script would be a write


@transaction.atomic
def create_token(*, user: User, name: str, days: int | None = None) -> tuple[Token, str]:
    """Returns a new token and its secret, which is not stored. Without `days` it lasts."""
    key, secret = AuthToken.objects.create(user)
    expires_at = timezone.now() + timedelta(days=days) if days else None
    token = user.tokens.create(
        name=name, digest=key.digest, beginning=secret[:8], expires_at=expires_at
    )
    return token, secret


def note_use(token: Token) -> None:
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at > _USE_NOTED_EVERY:
        with suppress(DatabaseError), transaction.atomic():  # reading goes on when the disk is full
            Token.objects.filter(pk=token.pk).update(last_used_at=now)


@transaction.atomic
def revoke_token(*, user: User, pk: int) -> None:
    token = get_object_or_404(user.tokens, pk=pk)
    AuthToken.objects.filter(digest=token.digest).delete()
    token.delete()


@transaction.atomic
def revoke_all_tokens(*, user: User) -> None:
    AuthToken.objects.filter(user=user).delete()
    user.tokens.all().delete()
