"""The columns for messages, each of which is stored as its code and parameters."""

from typing import Any

from django.db import models
from pydantic import TypeAdapter

from coref.messages import Message


class MessageField(models.JSONField):
    adapter: TypeAdapter[Any] = TypeAdapter(Message)

    def from_db_value(self, *arguments: Any) -> Any:
        return self.to_python(super().from_db_value(*arguments))

    def to_python(self, value: Any) -> Any:
        return None if value is None else self.adapter.validate_python(value)

    def get_prep_value(self, value: Any) -> Any:
        is_data = isinstance(value, Message | list)
        return self.adapter.dump_python(value, mode="json") if is_data else value

    def value_to_string(self, obj: models.Model) -> Any:
        return self.get_prep_value(self.value_from_object(obj))


class MessageListField(MessageField):
    adapter = TypeAdapter(list[Message])
