"""Base classes for Paatra's management commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error
from django.utils.translation import gettext as _

from annotator.server import locks
from annotator.server.backups import safeguards
from coref.errors import InputError


class PlainCommand(BaseCommand):
    """Refuses in one line. It skips Django's checks, which are about the code and take seconds."""

    requires_system_checks: Any = ()

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            with self.prepared(options):
                return super().execute(*args, **options)
        except (InputError, OSError) as error:
            raise CommandError(error) from None
        except Error as error:
            raise CommandError(_("The database failed: %(error)s") % {"error": error}) from error

    @contextmanager
    def prepared(self, options: dict[str, Any]) -> Iterator[None]:
        """Does what must come before the command, and holds what it needs while it runs."""
        yield

    def report(self, line: str) -> None:
        """Writes to standard error, since scripts read the last line of standard output."""
        self.stderr.write(line, str)


class DatabaseCommand(PlainCommand):
    """Migrates first, so that it works on a new installation and after an upgrade."""

    @contextmanager
    def prepared(self, options: dict[str, Any]) -> Iterator[None]:
        safeguards.upgrade(self.report)
        with locks.shared():
            yield
