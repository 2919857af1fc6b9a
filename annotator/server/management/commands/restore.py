from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from annotator.server.backups.reader import check_backup
from annotator.server.backups.safeguards import restore
from annotator.server.base import PlainCommand


class Command(PlainCommand):
    help = _("Checks a backup, and loads it into the database. If that fails, nothing is changed.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        choice = parser.add_mutually_exclusive_group()
        choice.add_argument("--check", action="store_true", help=_("only check the file"))
        choice.add_argument(
            "--force", action="store_true", help=_("replace the data that is there")
        )

    def handle(self, *args: Any, file: Path, check: bool, force: bool, **options: Any) -> None:
        manifest = check_backup(file)
        made = f"{manifest.made_at:%Y-%m-%d %H:%M} UTC"
        if check:
            self.stdout.write(
                _("%(file)s is a whole backup, of %(time)s.") % {"file": file, "time": made}
            )
            return
        restore(file, manifest, force=force, report=self.stdout.write)
        self.stdout.write(_("Restored the backup of %(time)s.") % {"time": made})
