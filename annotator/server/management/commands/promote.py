from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from annotator.accounts.administration import promote
from annotator.accounts.services import user_named
from annotator.server.base import DatabaseCommand


class Command(DatabaseCommand):
    help = _("Makes an account an administrator.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        promote(account=(account := user_named(name)))
        self.stdout.write(
            _("%(name)s is an administrator, with “Manage accounts” in the user menu.")
            % {"name": account}
        )
