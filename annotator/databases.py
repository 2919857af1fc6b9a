"""Builds Django's settings for SQLite and for PostgreSQL."""

import sys
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from annotator.private_files import ensure_file

_KEPT_OPEN = {"CONN_MAX_AGE": 600}


def sqlite(path: Path) -> dict[str, Any]:
    # With these a second writer waits its turn, and a commit outlives a power cut.
    options = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    }
    # Windows lacks the file lock by which writers line up.
    engine = "django.db.backends.sqlite3" if sys.platform == "win32" else "annotator.server.sqlite"
    return {"ENGINE": engine, "NAME": ensure_file(path), "OPTIONS": options, **_KEPT_OPEN}


def postgresql(url: str) -> dict[str, Any]:
    """Reads the URL with PostgreSQL's own library, so that it means what it means to `psql`."""
    from psycopg import ProgrammingError, conninfo

    try:
        options = {"connect_timeout": 5, **conninfo.conninfo_to_dict(url)}
        name = options.pop("dbname")
    except (ProgrammingError, KeyError):
        raise ImproperlyConfigured(
            "PAATRA_DATABASE_URL must be like postgresql://user:password@host/database"
        ) from None
    # PostgreSQL would compile the queries that say who sees what, which takes longer than they do.
    options["options"] = f"-c jit=off {options.get('options', '')}"
    engine = "django.db.backends.postgresql"
    checked = {"CONN_HEALTH_CHECKS": True}
    return {"ENGINE": engine, "NAME": name, "OPTIONS": options, **_KEPT_OPEN, **checked}
