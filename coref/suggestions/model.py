"""A model is a manifest with named parts, in one JSON file. Loading one never runs code.

A part holds numbers, words and safetensors, which the file spells in Base64. The code that uses a
part declares it, and `coref.suggesters.PARTS` lists them all.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np
import safetensors.numpy
from pydantic import Base64Bytes, TypeAdapter, ValidationError

from coref.errors import InputError
from coref.translation import gettext
from coref.versioned import Header

Value = TypeVar("Value")

_HEADER = Header("paatra-model", 2)


@dataclass(frozen=True)
class Part(Generic[Value]):
    """The name of a part, and how its value is read from JSON values and written to them."""

    name: str
    load: Callable[[Any], Value]
    dump: Callable[[Value], Any]

    @classmethod
    def of(cls, name: str, shape: type[Value]) -> "Part[Value]":
        """Declares a part whose value pydantic can check."""
        return cls(
            name,
            lambda data: TypeAdapter(shape).validate_python(data),
            lambda value: TypeAdapter(shape).dump_python(value, mode="json", exclude_defaults=True),
        )


# The `coref.text.copies` sketch of each text that a model was trained on.
TEXTS = Part.of("texts", list[Base64Bytes])


@dataclass(frozen=True)
class _Manifest(Header):
    language: str
    parts: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Model:
    """A model with no parts stands for the shipped one."""

    language: str | None = None
    parts: Mapping[Part[Any], Any] = field(default_factory=dict)

    def get(self, part: Part[Value]) -> Value | None:
        return self.parts.get(part)

    def with_part(self, part: Part[Value], value: Value | None) -> "Model":
        return Model(self.language, {**self.parts, part: value})

    @classmethod
    def loads(cls, data: bytes, known: Iterable[Part[Any]]) -> "Model":
        """Raises InputError unless every part is whole and is among the `known`."""
        by_name = {part.name: part for part in known}
        try:
            content = TypeAdapter(dict[str, Any]).validate_json(data)
            if content.get("version") == 1:
                data = json.dumps(_from_version_1(content)).encode()
            file = _HEADER.load(_Manifest, data, gettext("a model"))
            if unknown := sorted(file.parts.keys() - by_name.keys()):
                raise InputError(
                    gettext(
                        "The model has a part that this Paatra lacks: “%(part)s”.", part=unknown[0]
                    )
                )
            parts = {by_name[name]: by_name[name].load(file.parts[name]) for name in file.parts}
        except ValidationError as error:
            raise InputError.from_validation(gettext("The file, read as a model,"), error) from None
        return cls(file.language, parts)

    def dumps(self) -> bytes:
        parts = {p.name: p.dump(value) for p, value in self.parts.items() if value is not None}
        return f"{_layout(vars(_HEADER) | {'language': self.language, 'parts': parts})}\n".encode()


def _layout(value: Any) -> str:
    """Gives each key a line and keeps each list on one, so that a table of weights reads as one."""
    if not isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    return "{\n" + ",\n".join(f"{_layout(k)}: {_layout(v)}" for k, v in value.items()) + "\n}"


def _from_version_1(file: dict[str, Any]) -> dict[str, Any]:
    """Converts version 1, which has link weights at the top and the tagger's arrays apart."""
    parts = {"links": file} | {
        name: part
        for name in ("tree", "baseline_tree", "detector")
        if (part := file.pop(name, None))
    }
    try:
        if detector := parts.get("detector"):
            detector["rescorer"] = detector.pop("second_look")
            if tagger := detector.get("tagger"):
                arrays = {
                    n: np.frombuffer(b64decode(a), "<f2") for n, a in tagger["arrays"].items()
                }
                tagger["weights"] = b64encode(safetensors.numpy.save(arrays)).decode()
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError(gettext("The model’s detector is damaged.")) from None
    return file | {"version": 2, "parts": parts}
