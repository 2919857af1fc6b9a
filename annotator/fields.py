"""The column for a message, which is stored as its code and parameters."""

from typing import Any

from django.db import models
from pydantic import TypeAdapter

from coref.messages import Message

_MESSAGE = TypeAdapter(Message)


class MessageField(models.JSONField):
    def from_db_value(self, *arguments: Any) -> Message | None:
        return self.to_python(super().from_db_value(*arguments))

    def to_python(self, value: Any) -> Message | None:
        return None if value is None else _MESSAGE.validate_python(value)

    def get_prep_value(self, value: Any) -> Any:
        return _MESSAGE.dump_python(value, mode="json") if isinstance(value, Message) else value

    def value_to_string(self, obj: models.Model) -> Any:
        return self.get_prep_value(self.value_from_object(obj))
