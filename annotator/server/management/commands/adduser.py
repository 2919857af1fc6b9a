from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from annotator.accounts.administration import has_administrator
from annotator.accounts.models import User
from annotator.accounts.services import create_user
from annotator.server.base import DatabaseCommand


class Command(DatabaseCommand):
    help = _("Creates an account, and prints its generated password as the last line.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--admin", action="store_true", help=_("may manage all accounts"))
        parser.add_argument("--starts-projects", action="store_true", help=_("may start projects"))
        parser.add_argument(
            "--creates-accounts",
            action="store_true",
            help=_("may create accounts, and add by name"),
        )

    def handle(self, *args: Any, name: str, admin: bool, **options: Any) -> None:
        first = not User.objects.exists()  # nobody is there to give it the rights
        user, password = create_user(
            username=name,
            admin=admin,
            starts_projects=first or options["starts_projects"],
            creates_accounts=first or options["creates_accounts"],
        )
        if not has_administrator():
            self.report(_("There is no administrator yet. Make one with: paatra promote NAME"))
        self.stdout.write(
            _("Created %(user)s. The password is shown only this once:\n%(password)s")
            % {"user": user, "password": password}
        )
