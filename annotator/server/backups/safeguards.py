"""Restores and migrates only when no other process is running and a copy is safe."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.private_files import ensure_file
from annotator.server import locks, schema
from annotator.server.backups import archive
from annotator.server.backups.reader import check_backup, load_backup
from annotator.server.backups.writer import write_backup
from coref.errors import InputError

Report = Callable[[str], object]


def upgrade(report: Report) -> None:
    """Applies the migrations that are lacking. Of processes that start together, one does it."""
    if _is_up_to_date():
        return
    try:
        with locks.exclusive():
            if schema.applied() != schema.known():
                back_up_before_migrating(report)
                with schema.changing():
                    schema.apply_all()
    except locks.InUseError:
        if not _is_up_to_date():
            raise


def back_up_before_migrating(report: Report) -> None:
    if schema.tables_with_data():
        report(_("Backed up to %(path)s, before migrating.") % {"path": _keep_backup("upgrade")})


def restore(path: Path, manifest: archive.Manifest, *, force: bool, report: Report) -> None:
    """Loads a checked backup. What was there is backed up, or else set aside as it is."""
    with locks.exclusive():
        readable = _is_readable()
        if not readable or schema.tables_with_data():
            if not force:
                raise InputError(
                    _(
                        "The database already holds data, so nothing was changed. To replace all "
                        "of it, stop the server and add --force."
                    )
                )
            if not readable:
                replace = _replace_file if connection.vendor == "sqlite" else _replace_tables
                kept = replace(path, manifest)
                report(
                    _("The database was damaged or of a later version, so it is kept as it was.")
                )
                report(kept)
                return
            report(_("What the database held is in %(path)s.") % {"path": _keep_backup("restore")})
        with schema.changing():
            schema.drop_all()
            load_backup(path, manifest)


def _is_up_to_date() -> bool:
    with locks.shared():
        return schema.applied() == schema.known()


def _is_readable() -> bool:
    """Says whether this version can make a backup that has everything in the database."""
    try:
        cursor = connection.cursor()
        if connection.vendor == "sqlite" and (
            cursor.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]
            or cursor.execute("PRAGMA foreign_key_check").fetchall()
        ):
            return False
        models = archive.stored_models(schema.models_after(schema.applied())).values()
        for model in models:
            for _row in archive.rows_of(model):
                pass
        return schema.tables_with_data() <= {model._meta.db_table for model in models}
    except DatabaseError as error:
        if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
            raise locks.InUseError from error
        return False
    except ValueError:  # a later version's migrations, or a value that is not of its column's type
        return False


def _keep_backup(occasion: str) -> Path:
    path = _new_path(occasion).with_suffix(".zip")
    write_backup(path)
    check_backup(path)
    return path


def _new_path(occasion: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"before-{occasion}-{timezone.localtime():%Y%m%d-%H%M%S-%f}"


def _replace_file(path: Path, manifest: archive.Manifest) -> str:
    """Builds the new SQLite file first, so that a failure leaves the old one in its place."""
    old, kept = Path(connection.settings_dict["NAME"]), _new_path("restore")
    real = old.resolve()
    with tempfile.TemporaryDirectory(dir=real.parent, prefix=".paatra-") as folder:
        with _connected_to(new := ensure_file(Path(folder, old.name))), schema.changing():
            load_backup(path, manifest)
        kept.mkdir(mode=0o700)
        for ending in ("", "-wal", "-shm", "-journal"):
            if (part := Path(f"{real}{ending}")).exists():
                shutil.move(part, kept / f"{old.name}{ending}")
        new.replace(real)
    return _("Its files are in %(path)s.") % {"path": kept}


@contextmanager
def _connected_to(file: Path) -> Iterator[None]:
    with ExitStack() as stack:
        stack.callback(connection.settings_dict.update, NAME=connection.settings_dict["NAME"])
        stack.callback(connection.close)
        connection.close()
        connection.settings_dict["NAME"] = file
        yield


def _replace_tables(path: Path, manifest: archive.Manifest) -> str:
    """Moves PostgreSQL's tables to another schema, which needs none of their rows to be read."""
    kept, quote = (
        f"before_restore_{timezone.localtime():%Y%m%d_%H%M%S_%f}",
        connection.ops.quote_name,
    )
    with schema.changing(), connection.cursor() as cursor:
        cursor.execute(f"CREATE SCHEMA {kept}")
        for table in schema.own_tables():
            cursor.execute(f"ALTER TABLE {quote(table)} SET SCHEMA {kept}")
        load_backup(path, manifest)
    return _("Its tables are in the schema %(name)s.") % {"name": kept}
