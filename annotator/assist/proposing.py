"""Mentions that a layer lacks, each with the actors that it may stand for."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from annotator.assist.cache import Reading
from coref.annotation import Annotation
from coref.checks import refused_spans
from coref.mentions import Proposal, with_proposals
from coref.resolvers import Resolver, Suggestion

# Enough for a long story. It keeps the cost of a refresh from growing with a novel.
MOST_AT_ONCE = 1500
_STEP = 150
_MOST_CANDIDATES = 3
_LEAST_PROBABLE = 0.05
_MOST_REASONS = 2


class Candidate(NamedTuple):
    """`other` is the id of a mention in the layer, or the span of another proposed one."""

    other: str | Sequence[int]
    probability: float | None
    reasons: Sequence[str]


class Proposed(NamedTuple):
    span: Sequence[int]
    type: str | None
    probability: float | None
    reason: str
    candidates: Sequence[Candidate]


def unanswered(reading: Reading, annotation: Annotation) -> list[Proposal]:
    refused = refused_spans(annotation)
    return [one for one in reading.finder.propose(annotation) if (one.span,) not in refused]


def around(found: list[Proposal], offset: int) -> list[Proposal]:
    """At most `MOST_AT_ONCE`, most of them after the offset. A small move gives the same ones."""
    place = bisect(found, offset, key=lambda one: one.span.start)
    start = max(0, min((place // _STEP - 2) * _STEP, len(found) - MOST_AT_ONCE))
    return found[start : start + MOST_AT_ONCE]


def with_candidates(
    found: list[Proposal],
    reading: Reading,
    annotation: Annotation,
    resolver: Resolver,
    progress: Callable[[float], None],
) -> list[Proposed]:
    if not found:
        return []
    document = with_proposals(reading.document(annotation), found)
    links = resolver.run(reading.evidence(document, "proposed"), reading.options(progress))
    candidates = _candidates(links.suggestions, annotation, document.annotation)
    return [
        Proposed(
            one.span,
            one.type,
            _rounded(one.probability),
            one.reason,
            sorted(candidates[one.span], key=lambda c: -(c.probability or 1))[:_MOST_CANDIDATES],
        )
        for one in found
    ]


def _candidates(
    links: Sequence[Suggestion], given: Annotation, whole: Annotation
) -> dict[object, list[Candidate]]:
    """By the span of a proposed mention, whichever end of the link it is."""
    found: dict[object, list[Candidate]] = defaultdict(list)
    for link in links:
        key, other = link.mention, link.antecedent
        if key in given.mention:
            key, other = other, key
        if key not in given.mention and (link.probability or 1) >= _LEAST_PROBABLE:
            found[whole.mention[key].spans[0]].append(
                Candidate(
                    other if other in given.mention else whole.mention[other].spans[0],
                    _rounded(link.probability),
                    link.reasons[:_MOST_REASONS],
                )
            )
    return found


def _rounded(probability: float | None) -> float | None:
    return None if probability is None else round(probability, 3)
