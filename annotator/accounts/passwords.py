"""Changes passwords, and resets them without email.

Only an administrator, or a command on the server, makes a reset link. A manager cannot: a
member's account also opens projects that are not that manager's.
"""

from typing import Any

from django.contrib.auth import password_validation
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from annotator.accounts import audit
from annotator.accounts.access import require_administrator
from annotator.accounts.models import User
from annotator.accounts.tokens import revoke_all_tokens
from annotator.errors import ConflictError
from coref.errors import InputError


class _ResetLinks(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}{user.epoch or ''}"


reset_links = _ResetLinks()


def check_strength(password: str) -> None:
    try:
        password_validation.validate_password(password)
    except ValidationError as error:
        raise InputError(" ".join(error.messages)) from None


@transaction.atomic
def allow_reset(*, account: User, user: User | None) -> str:
    """Returns a reset link's secret, which a login, a new password or three days will end.

    A command on the server has no `user`.
    """
    if user:
        require_administrator(user)
    if not account.is_active:
        raise ConflictError(
            _("%(account)s is deactivated. Activate the account first.") % {"account": account}
        )
    audit.record_about(account, user, "made_a_password_reset_link_for")
    return f"{account.pk}-{reset_links.make_token(account)}"


def account_to_reset(secret: str) -> User:
    pk, _dash, token = secret.partition("-")
    is_number = pk.isascii() and pk.isdigit() and len(pk) < 19
    account = User.objects.filter(pk=pk, is_active=True).first() if is_number else None
    if account is None or not reset_links.check_token(account, token):
        raise InputError(
            _(
                "This link has been used, has expired or is incomplete. Ask an administrator for a "
                "new one."
            )
        )
    return account


@transaction.atomic
def reset_password(*, secret: str, password: str) -> User:
    """Sets the password, and ends all logins and tokens in case someone else had got in."""
    User.objects.select_for_update(no_key=True).get(pk=account_to_reset(secret).pk)
    account = account_to_reset(secret)  # again, now that no other use of the link is under way
    set_password(user=account, password=password)
    revoke_all_tokens(user=account)
    audit.record_about(account, account, "reset_the_password_of")
    return account


def set_password(*, user: User, password: str) -> None:
    """Sets a new password, which logs the user out of every browser. Their tokens stay."""
    check_strength(password)
    user.set_password(password)
    user.save(update_fields=("password",))
