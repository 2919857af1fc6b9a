"""The heads' weights, and the part of a model that holds them. Reading them needs no PyTorch."""

from base64 import b64encode
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from pydantic import Base64Bytes, TypeAdapter
from safetensors import SafetensorError

from coref.encoder import shipped
from coref.errors import InputError
from coref.resolvers.link.model import LINKS
from coref.suggestions.model import Model, Part
from coref.translation import gettext

SHIPPED_FILE = Path(__file__).with_name("shipped.safetensors")


@dataclass(frozen=True, eq=False)
class Heads:
    """The arrays of `coref.heads.networks.Networks`, by name."""

    arrays: dict[str, NDArray[np.float16]]

    def dumps(self) -> bytes:
        return safetensors.numpy.save(self.arrays)


@dataclass(frozen=True)
class _Stored:
    """A change to the networks, their features or the named rules needs a new version."""

    version: Literal[1]
    weights: Base64Bytes


def _load(data: Any) -> Heads:
    damaged = InputError(gettext("The model’s heads are damaged."))
    try:
        arrays = safetensors.numpy.load(TypeAdapter(_Stored).validate_python(data).weights)
    except (SafetensorError, KeyError, TypeError):
        raise damaged from None
    if _shapes(arrays) != _shapes(shipped_heads().arrays):
        raise damaged
    if not all(np.isfinite(array).all() for array in arrays.values()):
        raise damaged
    return Heads(arrays)


def _shapes(arrays: dict[str, NDArray[Any]]) -> dict[str, object]:
    return {name: (array.shape, array.dtype) for name, array in arrays.items()}


HEADS = Part("heads", _load, lambda one: {"version": 1, "weights": b64encode(one.dumps()).decode()})


@cache
def shipped_heads() -> Heads:
    return Heads(safetensors.numpy.load_file(SHIPPED_FILE))


def heads_of(model: Model, language: str | None) -> Heads | None:
    """Gives a model's heads, or the shipped ones in a language that the encoder covers.

    A model that was trained without heads has none.
    """
    if model.get(LINKS) or not shipped.covers(language):
        return model.get(HEADS)
    return model.get(HEADS) or shipped_heads()
