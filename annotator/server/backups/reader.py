"""Checks a backup, and loads it."""

import hashlib
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.management.color import no_style
from django.db import connection, connections
from django.db.models import Field, JSONField, Model
from django.utils.translation import gettext as _

from annotator.server import schema
from annotator.server.backups import archive
from coref.errors import InputError

_BYTES_AT_ONCE = 2**20


def check_backup(path: Path) -> archive.Manifest:
    """Reads the whole file, and refuses it unless it is whole and this version can load it."""
    with _opened(path) as zipped:
        stated = json.loads(zipped.read(archive.MANIFEST))
        later = InputError(
            _("A later version of Paatra made %(path)s. Upgrade, then restore it.") % {"path": path}
        )
        if stated["format"] > archive.FORMAT:
            raise later
        manifest = archive.Manifest.model_validate(stated)
        if set(manifest.migrations) - schema.known():
            raise later
        models = archive.stored_models(schema.models_after(manifest.migrations))
        expected = {label: set(archive.stored_fields(model)) for label, model in models.items()}
        listed = {label: set(table.columns) for label, table in manifest.tables.items()}
        if not listed or listed != expected:
            raise BadZipFile(_("its tables are not those of its version"))
        for label, table in manifest.tables.items():
            with zipped.open(archive.member(label)) as member:
                if hashlib.file_digest(member, "sha256").hexdigest() != table.sha256:  # type: ignore[call-overload]
                    raise BadZipFile(_("the checksum of %(table)s is wrong") % {"table": label})
    return manifest


def load_backup(path: Path, manifest: archive.Manifest) -> None:
    """Loads a checked backup where Paatra has no tables. Call it within `schema.changing`."""
    with ZipFile(path) as zipped:
        schema.apply(manifest.migrations)
        models = archive.stored_models(schema.models_after(manifest.migrations))
        for label, table in manifest.tables.items():
            _load_table(zipped, label, models[label], table.columns)
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            connection.cursor().execute(statement)
        schema.apply_all()
        if connection.vendor == "postgresql":  # until it has counted the rows, it plans badly
            tables = ", ".join(map(connection.ops.quote_name, schema.own_tables()))
            connection.cursor().execute(f"ANALYZE {tables}")


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as zipped:
            yield zipped
    except InputError:
        raise
    except OSError as error:
        raise InputError(
            _("%(path)s cannot be read: %(reason)s.") % {"path": path, "reason": error.strerror}
        ) from None
    except (
        BadZipFile,
        EOFError,
        KeyError,
        RuntimeError,
        TypeError,
        ValueError,
        zlib.error,
    ) as error:
        raise InputError(
            _("%(path)s is damaged, or is not a backup of Paatra: %(error)s.")
            % {"path": path, "error": error}
        ) from None


def _load_table(zipped: ZipFile, label: str, model: type[Model], columns: list[str]) -> None:
    """Inserts in plain SQL, since saving a model would reset its dates and write its parent."""
    database = connections["default"]
    fields = [archive.stored_fields(model)[column] for column in columns]
    table = database.ops.quote_name(model._meta.db_table)
    names = [database.ops.quote_name(str(field.column)) for field in fields]
    insert = f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})"

    def prepared(field: "Field[Any, Any]", value: object) -> Any:
        if isinstance(field, JSONField) and not field.null:  # then None is JSON's own null
            return field.get_db_prep_value(value, database)
        return field.get_db_prep_save(field.to_python(value), database)

    with database.cursor() as cursor, zipped.open(archive.member(label)) as member:
        cursor.execute(f"DELETE FROM {table}")  # a migration may have added rows
        while lines := member.readlines(_BYTES_AT_ONCE):
            cursor.executemany(
                insert, [list(map(prepared, fields, json.loads(row))) for row in lines]
            )
