"""Reads which migrations the database has had, and applies the others."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import StateApps
from django.utils.translation import gettext as _

from coref.errors import InputError

Step = tuple[str, str]  # an app, and the name of one of its migrations

# These have rows before anyone has done anything.
_BOOKKEEPING = ("auth_permission", "axes_", "django_", "jobs_worker")
_ALTERS_A_TABLE = re.compile(r"\b(ALTER|CREATE|DROP) (UNIQUE )?(TABLE|INDEX)\b")


def known() -> set[Step]:
    return set(MigrationLoader(None).graph.nodes)


def applied() -> set[Step]:
    """Refuses a later version's database, which this version could damage."""
    steps = set(MigrationRecorder(connection).applied_migrations())
    if later := steps - known():
        message = _(
            "A later version of Paatra has changed this database (%(migration)s). "
            "Install that version, or restore a backup from before it."
        )
        raise InputError(message % {"migration": ".".join(min(later))})
    return steps


def models_after(steps: Collection[Step]) -> StateApps:
    return MigrationLoader(None).project_state(sorted(steps)).apps


@contextmanager
def changing() -> Iterator[None]:
    """Holds one transaction for any number of migrations."""
    # SQLite rebuilds a table to alter it, and cannot suspend foreign keys within a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def apply(steps: Collection[Step]) -> None:
    """Applies those of the migrations that are lacking. Call it within `changing`."""
    executor = MigrationExecutor(connection)
    targets = executor.loader.graph.leaf_nodes()
    plan = [
        (m, back) for m, back in executor.migration_plan(targets) if (m.app_label, m.name) in steps
    ]
    if executor.loader.applied_migrations:
        with connection.execute_wrapper(_check_rows_first):
            executor.migrate(targets, plan=plan)
        return
    # An empty database gets its tables as they end up, in a tenth of the time that replaying takes.
    with connection.schema_editor() as editor:
        for model in models_after(steps).get_models():
            if not model._meta.proxy:
                editor.create_model(model)
    for migration, _backwards in plan:
        executor.record_migration(migration)  # type: ignore[call-arg, arg-type]


def _check_rows_first(execute: Callable[..., object], sql: str, *rest: object) -> object:
    """PostgreSQL alters no table whose new rows have yet to be checked."""
    if connection.vendor == "postgresql" and _ALTERS_A_TABLE.search(sql):
        connection.check_constraints()
    return execute(sql, *rest)


def apply_all() -> None:
    apply(known())
    call_command(migrate.Command(), verbosity=0, skip_checks=True)  # adds the models' permissions


def own_tables() -> list[str]:
    """Lists Paatra's tables, of whichever version, and not any others in the database."""
    apps = {"django", *(app for app, _name in known())}
    with suppress(DatabaseError), transaction.atomic():  # this table too may be damaged
        apps |= {app for app, _name in MigrationRecorder(connection).applied_migrations()}
    prefixes = tuple(f"{app}_" for app in apps)
    return [table for table in connection.introspection.table_names() if table.startswith(prefixes)]


def tables_with_data() -> set[str]:
    def has_rows(table: str) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            return bool(cursor.fetchall())

    return {name for name in own_tables() if not name.startswith(_BOOKKEEPING) and has_rows(name)}


def drop_all() -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    for table in own_tables():
        connection.cursor().execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")
