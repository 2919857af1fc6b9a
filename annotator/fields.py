"""The columns that hold the library's values as JSON."""

from typing import Any

from django.db import models
from pydantic import TypeAdapter

from coref.annotation.scheme import Scheme
from coref.messages import Message


class _ValueField(models.JSONField):
    adapter: TypeAdapter[Any]

    def from_db_value(self, *arguments: Any) -> Any:
        return self.to_python(super().from_db_value(*arguments))

    def to_python(self, value: Any) -> Any:
        return None if value is None else self.adapter.validate_python(value)

    def get_prep_value(self, value: Any) -> Any:
        is_data = isinstance(value, Message | Scheme | list)
        return self.adapter.dump_python(value, mode="json") if is_data else value

    def value_to_string(self, obj: models.Model) -> Any:
        return self.get_prep_value(self.value_from_object(obj))

    def validate(self, value: Any, model_instance: models.Model | None) -> None:
        super().validate(self.get_prep_value(value), model_instance)


class MessageField(_ValueField):
    adapter = TypeAdapter(Message)


class MessageListField(_ValueField):
    adapter = TypeAdapter(list[Message])


class SchemeField(_ValueField):
    adapter = TypeAdapter(Scheme)
