"""The schema of a layer's commands, taken from the classes that check them."""

from functools import cache
from typing import Any

from drf_spectacular.utils import extend_schema_field
from pydantic import TypeAdapter
from rest_framework import serializers

from annotator.api.field_names import require_known
from annotator.layers.operations import UndoOrRedo
from coref.editing import Command

_REFERENCE = "#/components/schemas/{model}"


@extend_schema_field({"$ref": _REFERENCE.format(model="Command")})
class CommandField(serializers.DictField):
    def to_internal_value(self, data: Any) -> Any:
        command = super().to_internal_value(data)
        _check_names(command, "command.")
        steps = command.get("commands")
        for number, step in enumerate(steps if isinstance(steps, list) else ()):
            if isinstance(step, dict):
                _check_names(step, f"command.commands.{number}.")
        return command


def _check_names(command: dict[str, Any], path: str) -> None:
    """A command whose `op` is unknown is refused when it is parsed, with the list of them."""
    fields = _fields_by_op()
    if "op" not in command:
        require_known(command, set().union(*fields.values()), path)
    require_known(command, fields.get(str(command.get("op")), command), path)


@cache
def _fields_by_op() -> dict[str, set[str]]:
    fields = [one.get("properties", {}) for one in command_schemas().values()]
    return {
        op: set(named)
        for named in fields
        if "op" in named
        for op in named["op"].get("enum") or [named["op"]["const"]]
    }


def command_schemas() -> dict[str, Any]:
    whole = TypeAdapter[Any](Command | UndoOrRedo).json_schema(ref_template=_REFERENCE)
    named: dict[str, Any] = whole["$defs"]
    for one in named.values():
        if "op" in one.get("properties", ()):  # the server makes an `id` that is left out
            one["required"] = ["op", *(n for n in one["required"] if n not in ("id", "op"))]
    named["Span"]["examples"] = [[0, 4]]
    return named | {"Command": {"oneOf": whole["anyOf"]}}
