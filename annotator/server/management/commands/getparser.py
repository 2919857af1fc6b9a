from typing import Any

from django.core.management import BaseCommand, CommandError

from annotator.assist.parser import download
from annotator.locations import stanza_dir
from coref.errors import InputError
from coref.syntax import stanza


class Command(BaseCommand):
    help = "Downloads Stanza's Hindi model now. The server otherwise does so when first needed."

    def handle(self, *args: Any, **options: Any) -> None:
        for language in stanza.LANGUAGES:
            try:
                if not stanza.installed(stanza_dir(), language):
                    download(language, lambda done: self.stdout.write(f"{done:.0%}"))
            except InputError as error:
                raise CommandError(error) from None
            self.stdout.write(f"{stanza.installed(stanza_dir(), language)} is in {stanza_dir()}")
