from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from annotator.accounts.services import user_named
from annotator.accounts.tokens import MOST_DAYS, create_token
from annotator.server.base import DatabaseCommand
from coref.errors import InputError


class Command(DatabaseCommand):
    help = _("Prints a new API token for an account, as the last line.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--days", type=int, help=_("until it expires; by default it lasts"))

    def handle(self, *args: Any, name: str, days: int | None, **options: Any) -> None:
        if days is not None and not 1 <= days <= MOST_DAYS:
            raise InputError(_("Give from 1 to %(most)s days.") % {"most": MOST_DAYS})
        _row, token = create_token(user=user_named(name), name=_("Made by paatra token"), days=days)
        self.stdout.write(
            _("Send this as “Authorization: Token …”. It is shown only once:\n%(token)s")
            % {"token": token}
        )
