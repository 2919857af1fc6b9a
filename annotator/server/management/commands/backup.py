from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotator.server.backups.writer import write_backup
from annotator.server.base import PlainCommand


class Command(PlainCommand):
    help = "Writes everything in the database to one file. The server can go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="an earlier backup of this name is replaced")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        rows = sum(table.rows for table in write_backup(file).tables.values())
        self.stdout.write(f"Wrote {rows:,} rows to {file} ({file.stat().st_size:,} bytes).")
