from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from annotator.accounts.services import user_named
from annotator.accounts.tokens import create_token
from annotator.server.base import DatabaseCommand


class Command(DatabaseCommand):
    help = _("Prints a new API token for an account, as the last line.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        _row, token = create_token(user=user_named(name), name=_("Made by paatra token"))
        self.stdout.write(
            _("Send this as “Authorization: Token …”. It is shown only once:\n%(token)s")
            % {"token": token}
        )
