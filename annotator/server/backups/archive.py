"""Defines a backup's manifest, and which tables and rows it has."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.migrations.state import StateApps
from django.db.models import BinaryField, Field, Model
from pydantic import BaseModel

from annotator.server.schema import Step

FORMAT = 1
MANIFEST = "manifest.json"
# Open logins and failed ones mean nothing afterwards, and a session is as good as a password.
LEFT_OUT = ("sessions", "axes")
# These tables are written empty, because their rows are large and can be made again when needed.
DERIVED = ("assist.storedembedding", "jobs.temporarypart")


class Table(BaseModel):
    columns: list[str]
    rows: int
    sha256: str


class Manifest(BaseModel):
    format: int
    made_at: datetime
    migrations: list[Step]
    tables: dict[str, Table]


def member(label: str) -> str:
    return f"tables/{label}.jsonl"


def stored_models(apps: StateApps) -> dict[str, type[Model]]:
    """Returns by label every model that has a table, including those of many-to-many fields."""
    models = apps.get_models(include_auto_created=True)
    return {m._meta.label_lower: m for m in models if m._meta.managed and not m._meta.proxy}


def stored_fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    fields = model._meta.local_concrete_fields
    return {field.attname: field for field in fields if not field.generated}


def rows_of(model: type[Model]) -> Iterator[tuple[Any, ...]]:
    fields = stored_fields(model)
    holds_files = any(isinstance(field, BinaryField) for field in fields.values())
    rows = model._base_manager.order_by("pk").values_list(*fields)
    return rows.iterator(chunk_size=1 if holds_files else 100)
