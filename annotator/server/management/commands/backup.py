from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotator.server.backups.writer import write_backup
from annotator.server.base import PlainCommand


class Command(PlainCommand):
    help = _("Writes everything in the database to one file. The server can go on running.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help=_("an earlier backup of this name is replaced"))

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        rows = sum(table.rows for table in write_backup(file).tables.values())
        wrote = ngettext(
            "Wrote %(rows)s row to %(file)s (%(size)s).",
            "Wrote %(rows)s rows to %(file)s (%(size)s).",
            rows,
        )
        size = filesizeformat(file.stat().st_size)
        self.stdout.write(wrote % {"rows": f"{rows:,}", "file": file, "size": size})
