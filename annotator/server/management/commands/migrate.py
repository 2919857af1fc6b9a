from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.commands import migrate

from annotator.server import locks, schema
from annotator.server.backups.safeguards import back_up_before_migrating
from annotator.server.base import PlainCommand


class Command(PlainCommand, migrate.Command):
    """Django's own command, with the safeguards that every migration has."""

    requires_system_checks = migrate.Command.requires_system_checks

    @contextmanager
    def prepared(self, options: dict[str, Any]) -> Iterator[None]:
        only_looks = options["plan"] or options["check_unapplied"]
        if only_looks or (schema.applied() == schema.known() and not options["app_label"]):
            yield
        else:
            with locks.exclusive():
                back_up_before_migrating(self.report)
                if not (options["app_label"] or options["fake"] or schema.own_tables()):
                    with schema.changing():  # as `serve` does, which is quicker than replaying
                        schema.apply(schema.known())
                yield
