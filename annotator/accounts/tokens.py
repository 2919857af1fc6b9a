"""Creates and revokes API tokens. A token can do all that its owner can when it is used."""

from django.db import transaction
from django.shortcuts import get_object_or_404
from knox.models import AuthToken

from annotator.accounts.models import Token, User


@transaction.atomic
def create_token(*, user: User, name: str) -> tuple[Token, str]:
    """Returns a new token and its secret, which is not stored."""
    key, secret = AuthToken.objects.create(user)
    return user.tokens.create(name=name, digest=key.digest, beginning=secret[:8]), secret


@transaction.atomic
def revoke_token(*, user: User, pk: int) -> None:
    token = get_object_or_404(user.tokens, pk=pk)
    AuthToken.objects.filter(digest=token.digest).delete()
    token.delete()


@transaction.atomic
def revoke_all_tokens(*, user: User) -> None:
    AuthToken.objects.filter(user=user).delete()
    user.tokens.all().delete()
