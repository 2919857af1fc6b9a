"""Resolvers propose links among mentions. None changes what a person has decided."""

from collections.abc import Callable
from dataclasses import dataclass

from coref.resolvers import paper
from coref.resolvers.bart import decoder
from coref.resolvers.evidence import Evidence
from coref.resolvers.link import inference
from coref.resolvers.link.model import LinkModel
from coref.resolvers.partitions import linked, unlinked
from coref.resolvers.resolution import Options, Resolution, Suggestion

__all__ = [
    "DEFAULT",
    "RESOLVERS",
    "Evidence",
    "LinkModel",
    "Options",
    "Resolution",
    "Suggestion",
    "linked",
    "unlinked",
]


@dataclass(frozen=True)
class Resolver:
    title: str
    run: Callable[[Evidence, Options], Resolution]
    needs_training: bool = False


RESOLVERS = {
    "mln": Resolver("The link model, with fitted weights", inference.resolve),
    "mln-paper": Resolver("The Hindi paper’s Markov logic network", paper.resolve),
    "b1": Resolver("Baseline 1: similar wording and closest antecedent", paper.first_baseline),
    "b2": Resolver("Baseline 2: the paper’s rules within a sentence", paper.second_baseline),
    "bart": Resolver("The Bengali paper’s decision tree", decoder.resolve, needs_training=True),
}
DEFAULT = "mln"
