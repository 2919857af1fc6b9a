"""Fits the link model's weights to gold entities.

The loss is the negative log-probability of each mention's gold entity, given the gold before it.
It is convex, so there is nothing to seed. One penalty holds each rule near its starting weight,
and another holds its weights for the different forms of mention near each other.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from coref.document import Document
from coref.errors import InputError
from coref.resolvers.evidence import Evidence, first_mentions
from coref.resolvers.link.decoder import Decoder
from coref.resolvers.link.explanations import explain
from coref.resolvers.link.features import Form
from coref.resolvers.link.grounding import Grounding, unpacked
from coref.resolvers.link.inference import guess
from coref.resolvers.link.model import LinkModel
from coref.resolvers.link.rules import RULES, parsed
from coref.resolvers.partitions import unlinked
from coref.syntax import Parse
from coref.translation import gettext

Weights = NDArray[np.float64]

_TOWARDS_START = 3.0
_TOWARDS_OTHER_FORMS = 6.0
_BENEFIT_OF_DOUBT = 20.0
_SHARE_WITHOUT_TYPES = 0.25
_NEEDS_PARSE = np.array([rule in parsed.RULES for rule in RULES])
_SIGNS = np.sign([rule.prior for rule in RULES])


@dataclass(frozen=True)
class _Choices:
    """A row of `fired` for each option of each mention. `sizes` counts each mention's options."""

    fired: sparse.csr_array
    right: list[bool]
    sizes: list[int]
    importance: list[float]


def train(
    documents: Sequence[Document], parses: Sequence[Parse | None], start: LinkModel
) -> LinkModel:
    """Fits the weights. Without any parse, the rules that need one keep those of `start`."""
    chains = [chain for d in documents for chain in d.annotation.chains.values()]
    if all(len(chain) == 1 for chain in chains):
        raise InputError(gettext("There is nothing to learn from: no two mentions are linked."))
    choices = [_choices(document, None, 1) for document in documents]
    # Seeing typed documents again without types teaches the rules that guess them.
    typed = (d for d in documents if any(entity.type for entity in d.annotation.entities))
    choices += [_choices(_without_types(d), None, _SHARE_WITHOUT_TYPES) for d in typed]
    weights = _fit(choices, start.weights, free=~_NEEDS_PARSE)
    if with_parses := [_choices(d, p, 1) for d, p in zip(documents, parses, strict=True) if p]:
        weights = _fit(with_parses, weights, free=_NEEDS_PARSE)
    fitted_on = f"{len(documents)} documents, {sum(map(len, chains))} mentions"
    model = LinkModel(fitted_on, weights.round(2))
    return replace(model, trust=_trust(documents, model))


def _trust(documents: Sequence[Document], model: LinkModel) -> tuple[float, ...]:
    """For each form, how many of its top links were right, over how many were expected to be."""
    right, expected = np.full((2, len(Form)), _BENEFIT_OF_DOUBT)
    for document in documents:
        evidence, gold = Evidence(unlinked(document)), first_mentions(document.annotation)
        decoder = Decoder(Grounding(evidence), evidence.decisions())
        links = [ranked[0] for ranked in guess(decoder, model) if ranked]
        entity_of = dict(zip(document.annotation.mention, gold, strict=True))
        for link, shown in zip(links, explain(evidence, decoder, model, links), strict=True):
            if link.latest != link.entity:
                form = decoder.grounding.forms[link.mention]
                right[form] += entity_of[shown.mention] == entity_of[shown.antecedent]
                expected[form] += link.probability
    return tuple(np.minimum(right / expected, 1).round(2).tolist())


def _without_types(document: Document) -> Document:
    entities = tuple(replace(entity, type=None) for entity in document.annotation.entities)
    return replace(document, annotation=replace(document.annotation, entities=entities))


def _choices(document: Document, parse: Parse | None, importance: float) -> _Choices:
    evidence = Evidence(unlinked(document), parse)
    grounding = Grounding(evidence)
    decoder = Decoder(grounding, evidence.decisions())
    rule_sets: list[int] = []
    forms: list[int] = []
    right: list[bool] = []
    sizes = []
    for mention, entity in enumerate(first_mentions(document.annotation)):
        options = {mention: grounding.new[mention]} | decoder.options()
        if entity in options:
            rule_sets += options.values()
            forms += [grounding.forms[mention]] * len(options)
            right += [option == entity for option in options]
            sizes.append(len(options))
        decoder.advance(entity)
    rows, rules = np.nonzero(unpacked(rule_sets))
    columns = np.array(forms, dtype=int)[rows] * len(RULES) + rules
    shape = (len(rule_sets), len(Form) * len(RULES))
    fired = sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)
    return _Choices(fired, right, sizes, [importance] * len(sizes))


def _fit(choices: Sequence[_Choices], start: Weights, free: NDArray[np.bool_]) -> Weights:
    fired = sparse.vstack([choice.fired for choice in choices], format="csr")
    right = np.array([flag for choice in choices for flag in choice.right])
    sizes = np.array([size for choice in choices for size in choice.sizes])
    importance = np.array([share for choice in choices for share in choice.importance])
    firsts, row_importance = np.cumsum(sizes) - sizes, np.repeat(importance, sizes)

    def loss(flat: Weights) -> tuple[float, Weights]:
        scores = fired @ flat
        scores -= np.repeat(np.maximum.reduceat(scores, firsts), sizes)
        totals = np.add.reduceat(np.exp(scores), firsts)
        errors = np.exp(scores) / np.repeat(totals, sizes) - right
        moved = flat.reshape(start.shape) - start
        shared = moved.sum(axis=0) / (len(Form) + _TOWARDS_START / _TOWARDS_OTHER_FORMS)
        own = (moved - shared).ravel()
        penalty = (_TOWARDS_OTHER_FORMS * own @ own + _TOWARDS_START * shared @ shared) / 2
        value = importance @ (np.log(totals) - scores[right]) + penalty
        return float(value), (errors * row_importance) @ fired + _TOWARDS_OTHER_FORMS * own

    lowest = np.where(free, np.where(_SIGNS > 0, 0, -np.inf), start)
    highest = np.where(free, np.where(_SIGNS < 0, 0, np.inf), start)
    found = optimize.minimize(
        loss,
        start.ravel(),
        jac=True,
        method="L-BFGS-B",
        bounds=optimize.Bounds(lowest.ravel(), highest.ravel()),
        options={"ftol": 1e-11},
    )
    return np.asarray(found.x).reshape(start.shape)
