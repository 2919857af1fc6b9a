from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from annotator.accounts.passwords import allow_reset
from annotator.accounts.services import user_named
from annotator.server.base import DatabaseCommand


class Command(DatabaseCommand):
    help = _("Prints a one-time link at which someone chooses a new password, as the last line.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        path = reverse("reset-password", args=[allow_reset(account=user_named(name), user=None)])
        self.stdout.write(
            _("Give this to %(name)s alone. It works once, within three days.") % {"name": name}
        )
        if not settings.PUBLIC_URL:
            self.stdout.write(_("If they open Paatra at another host or port, put that in."))
        self.stdout.write(f"{settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{path}")
