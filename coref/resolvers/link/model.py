"""The link model's weights, and the part of a model that holds them."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, FiniteFloat, TypeAdapter

from coref.errors import InputError
from coref.languages import language_for
from coref.resolvers.link.features import Form
from coref.resolvers.link.rules import RULES
from coref.suggestions.model import Model, Part
from coref.translation import gettext

NOTHING = "nothing"

_FORMS = [form.name.lower() for form in Form]
_RULE_NUMBERS = {rule.name: number for number, rule in enumerate(RULES)}


@dataclass(frozen=True)
class _Table:
    fitted_on: str
    forms: list[str]
    trust: list[Annotated[float, Field(gt=0, le=1)]]
    links: dict[str, list[FiniteFloat]]


@dataclass(frozen=True, eq=False)
class LinkModel:
    """The link weights, with a row for each form of mention and a column for each rule.

    The weights are fitted with the right entities before each mention. `trust` is how much of a
    link's probability remains, for each form, when the entity is itself partly a guess.
    """

    fitted_on: str
    weights: NDArray[np.float64]
    trust: tuple[float, ...] = (1.0,) * len(Form)

    @classmethod
    def unfitted(cls) -> "LinkModel":
        return cls(NOTHING, np.tile([float(rule.prior) for rule in RULES], (len(Form), 1)))


def _load(data: Any) -> LinkModel:
    """Reads the weights. A missing rule has none, and one that this Paatra lacks is skipped."""
    table = TypeAdapter(_Table).validate_python(data)
    rows = (table.trust, *table.links.values())
    if table.forms != _FORMS or any(len(row) != len(_FORMS) for row in rows):
        raise InputError(
            gettext("Each row of a model needs a number for %(forms)s.", forms=", ".join(_FORMS))
        )
    weights = np.zeros((len(Form), len(RULES)))
    for name, row in table.links.items():
        if name in _RULE_NUMBERS:
            weights[:, _RULE_NUMBERS[name]] = row
    return LinkModel(table.fitted_on, weights, tuple(table.trust))


def _dump(model: LinkModel) -> dict[str, Any]:
    rows = dict(zip(_RULE_NUMBERS, (model.weights.T.round(2) + 0).tolist(), strict=True))
    return vars(_Table(model.fitted_on, _FORMS, list(model.trust), rows))


LINKS = Part("links", _load, _dump)


@cache
def shipped(language: str) -> LinkModel:
    """Returns the weights in the language's pack, or each rule's prior if it has none."""
    path = language_for(language).link_weights
    model = Model.loads(path.read_bytes(), [LINKS]) if path else Model()
    return model.get(LINKS) or LinkModel.unfitted()
