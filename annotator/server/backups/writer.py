"""Writes a backup."""

import hashlib
import json
import os
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from django.db import connection
from django.db.models import Model
from django.utils import timezone
from django.utils.duration import duration_iso_string
from django.utils.translation import gettext as _

from annotator.private_files import ensure_file
from annotator.server import schema
from annotator.server.backups import archive
from coref.annotation.scheme import Scheme
from coref.errors import InputError
from coref.messages import Message


def write_backup(path: Path) -> archive.Manifest:
    """Copies the database at one moment, while others write. The file appears only when whole."""
    if path.exists() and not _replaceable(path):
        raise InputError(
            _("%(path)s is there already, and is not a backup. Choose another name.")
            % {"path": path}
        )
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".paatra-") as folder:
            draft = ensure_file(Path(folder, "draft"))
            with draft.open("wb") as file:
                manifest = _write(file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        _sync_folder(path.parent)
    except OSError as error:
        raise InputError(
            _("%(path)s cannot be written: %(reason)s.") % {"path": path, "reason": error.strerror}
        ) from None
    return manifest


def _sync_folder(folder: Path) -> None:
    """Makes a new file's name outlive a power cut, as its content does."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _replaceable(path: Path) -> bool:
    if path.is_file() and is_zipfile(path):
        with ZipFile(path) as earlier:
            return archive.MANIFEST in earlier.namelist()
    return path.is_file() and path.stat().st_size == 0


def _write(file: IO[bytes]) -> archive.Manifest:
    with _one_moment(), ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        made_at = timezone.now()
        steps = sorted(step for step in schema.applied() if step[0] not in archive.LEFT_OUT)
        if not steps:
            raise InputError(
                _("This database is empty. Check PAATRA_DATA_DIR or PAATRA_DATABASE_URL.")
            )
        models = archive.stored_models(schema.models_after(steps))
        tables = {label: _write_table(zipped, label, models[label]) for label in sorted(models)}
        manifest = archive.Manifest(
            format=archive.FORMAT, made_at=made_at, migrations=steps, tables=tables
        )
        zipped.writestr(archive.MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


@contextmanager
def _one_moment() -> Iterator[None]:
    """Reads from one snapshot. Django's transaction would block SQLite's writers."""
    level = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
    connection.cursor().execute(f"BEGIN{level}")
    try:
        yield
    finally:
        connection.cursor().execute("ROLLBACK")


def _write_table(zipped: ZipFile, label: str, model: type[Model]) -> archive.Table:
    fields = archive.stored_fields(model)
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_json).encode
    digest, count = hashlib.sha256(), 0
    with zipped.open(archive.member(label), "w", force_zip64=True) as member:
        for row in () if label in archive.DERIVED else archive.rows_of(model):
            line = f"{encode(row)}\n".encode()
            member.write(line)
            digest.update(line)
            count += 1
    return archive.Table(columns=list(fields), rows=count, sha256=digest.hexdigest())


def _as_json(value: object) -> object:
    """What each field's `to_python` reads back."""
    if isinstance(value, Message | Scheme):
        return asdict(value)
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)
