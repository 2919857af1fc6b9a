"""The link model's weights, and the file that holds them. Loading one never runs code."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, FiniteFloat

from coref.errors import InputError
from coref.languages import LANGUAGES
from coref.resolvers.link.features import Form
from coref.resolvers.link.rules import RULES
from coref.versioned import Header

_HEADER = Header("paatra-model", 1)
_FORMS = [form.name.lower() for form in Form]
_RULE_NUMBERS = {rule.name: number for number, rule in enumerate(RULES)}


@dataclass(frozen=True)
class _File(Header):
    language: str
    fitted_on: str
    forms: list[str]
    trust: list[Annotated[float, Field(gt=0, le=1)]]
    links: dict[str, list[FiniteFloat]]


@dataclass(frozen=True, eq=False)
class LinkModel:
    """`weights` has a row for each form of mention, and a column for each rule.

    The weights are fitted with the right entities before each mention. `trust` is how much of a
    link's probability remains, for each form, when the entity is itself partly a guess.
    """

    language: str
    fitted_on: str
    weights: NDArray[np.float64]
    trust: tuple[float, ...] = (1.0,) * len(Form)

    @classmethod
    def unfitted(cls, language: str) -> "LinkModel":
        return cls(language, "nothing", np.tile([float(r.prior) for r in RULES], (len(Form), 1)))

    @classmethod
    def loads(cls, data: bytes) -> "LinkModel":
        """A rule that the file lacks has no weight, and one that this Paatra lacks is skipped."""
        file = _HEADER.load(_File, data, "a model")
        rows = (file.trust, *file.links.values())
        if file.forms != _FORMS or any(len(row) != len(_FORMS) for row in rows):
            raise InputError(f"Each row of a model needs a number for {', '.join(_FORMS)}.")
        weights = np.zeros((len(Form), len(RULES)))
        for name, row in file.links.items():
            if name in _RULE_NUMBERS:
                weights[:, _RULE_NUMBERS[name]] = row
        return cls(file.language, file.fitted_on, weights, tuple(file.trust))

    def dumps(self) -> bytes:
        """JSON, laid out as a table with a line for each rule."""
        header = _File(
            _HEADER.format,
            _HEADER.version,
            self.language,
            self.fitted_on,
            _FORMS,
            list(self.trust),
            {},
        )
        fields = [
            f'"{key}": {json.dumps(value)}' for key, value in vars(header).items() if key != "links"
        ]
        rows = (
            f"  {json.dumps(rule.name) + ':':<34}[{','.join(f'{w + 0:6.2f}' for w in column)}]"
            for rule, column in zip(RULES, self.weights.T.round(2), strict=True)
        )
        table = '"links": {\n' + ",\n".join(rows) + "\n}"
        return ("{\n" + ",\n".join([*fields, table]) + "\n}\n").encode()


@cache
def shipped(language: str) -> LinkModel:
    """A language without weights of its own gets Hindi's, of which the wording rules still work."""
    code = language if language in LANGUAGES else "hi"
    return LinkModel.loads((files(__package__) / "weights" / f"{code}.json").read_bytes())
