from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from annotator.locations import stanza_dir
from annotator.suggestions.parser import discard_damaged, download
from coref.errors import InputError
from coref.languages import LANGUAGES
from coref.syntax import stanza


class Command(BaseCommand):
    help = _("Downloads Stanza's Hindi model now. The server otherwise does so when first needed.")

    _quarters = 0

    def _report(self, done: float) -> None:
        if int(4 * done) > self._quarters:
            self._quarters = int(4 * done)
            self.stdout.write(f"{self._quarters / 4:.0%}")

    def handle(self, *args: Any, **options: Any) -> None:
        for language in (code for code, pack in LANGUAGES.items() if pack.has_parser):
            try:
                discard_damaged(language)
                if not stanza.installed(stanza_dir(), language):
                    download(language, self._report)
            except InputError as error:
                raise CommandError(error) from None
            model = stanza.installed(stanza_dir(), language)
            self.stdout.write(
                _("%(model)s is in %(folder)s") % {"model": model, "folder": stanza_dir()}
            )
