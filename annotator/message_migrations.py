"""Migrates a column of finished English to messages that hold that text."""

from typing import Any

from django.db import migrations, models
from django.db.migrations.operations.base import Operation
from django.db.models.functions import Cast, JSONObject


def as_message(code: str, **columns: str) -> Cast:
    """Makes the JSON text of a message whose parameters come from these columns."""
    parameters = JSONObject(**{name: models.F(column) for name, column in columns.items()})
    return Cast(JSONObject(code=models.Value(code), parameters=parameters), models.TextField())


def to_messages(
    app: str, model: str, name: str, field: Any, value: Cast | None = None
) -> list[Operation]:
    def convert(apps: Any, schema_editor: Any) -> None:
        rows = apps.get_model(app, model).objects
        if field.null:
            rows.filter(**{name: ""}).update(**{name: None})
        rows.exclude(**{name: None}).update(**{name: value or as_message("text", text=name)})
        if (
            schema_editor.connection.vendor == "postgresql"
        ):  # it alters no table with checks pending
            schema_editor.connection.check_constraints()

    return [
        migrations.AlterField(model, name, models.TextField(null=field.null)),
        migrations.RunPython(convert),
        migrations.AlterField(model, name, field),
    ]
