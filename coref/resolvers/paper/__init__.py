"""The Markov logic resolver of Ramrakhiyani et al., and its two baselines."""

from dataclasses import replace

import numpy as np

from coref.annotation import Kind
from coref.messages import message
from coref.mln import infer
from coref.resolvers.evidence import Evidence
from coref.resolvers.paper.predicates import Pair, closest_nominals
from coref.resolvers.paper.rules import ANTECEDENT, LEXICAL_SIMILARITY, Grounding, ground
from coref.resolvers.paper.suggestions import suggest
from coref.resolvers.resolution import Resolution
from coref.suggestions import Advance, Options

SAMPLES = 100
THRESHOLD = 0.3


def resolve(evidence: Evidence, options: Options, advance: Advance) -> Resolution:
    return _infer(evidence, ground(evidence), options, advance)


def first_baseline(evidence: Evidence, options: Options, advance: Advance) -> Resolution:
    """Runs B1: the closure of similar wording and of each pronoun's closest noun phrase."""
    rules = (LEXICAL_SIMILARITY, replace(ANTECEDENT, holds=_pronoun_antecedents))
    groundings = ground(evidence, rules)
    decided = evidence.decisions()
    clusters = decided.copy()
    for grounding in groundings:
        clusters.join(grounding.clause.a, grounding.clause.b)
    labels = clusters.labels()
    return Resolution(labels, suggest(evidence, decided, labels, groundings, lambda a, b: None))


def second_baseline(evidence: Evidence, options: Options, advance: Advance) -> Resolution:
    """Runs B2: the paper's network, with only the rules that fire within one sentence."""
    sentence = [profile.sentence for profile in evidence.profiles]
    within = [g for g in ground(evidence) if sentence[g.clause.a] == sentence[g.clause.b]]
    return _infer(evidence, within, options, advance)


def _pronoun_antecedents(evidence: Evidence) -> list[Pair]:
    pairs = closest_nominals(evidence, lambda profile: profile.kind is Kind.PRONOUN)
    return [(nominal.number, pronoun.number) for nominal, pronoun in pairs]


def _infer(
    evidence: Evidence, groundings: list[Grounding], options: Options, advance: Advance
) -> Resolution:
    decided = evidence.decisions()
    clauses = [grounding.clause for grounding in groundings]
    inference = infer(decided, clauses, samples=SAMPLES, seed=options.seed, progress=advance)
    labels = inference.best
    if not options.exact_map:
        clusters = decided.copy()
        for clause in clauses:
            if clause.weight == -np.inf and clause not in inference.softened:
                clusters.separate(clause.a, clause.b)
        for _, a, b in sorted(inference.likely_pairs(THRESHOLD), reverse=True):
            clusters.join(a, b)
        labels = clusters.labels()

    def probability(a: int, b: int) -> float:
        return float(np.mean(inference.samples[:, a] == inference.samples[:, b]))

    notes = []
    if inference.softened:
        notes.append(message("note.softened", count=len(inference.softened)))
    if not inference.exact:
        notes.append(message("note.inexact"))
    suggestions = suggest(evidence, decided, labels, groundings, probability)
    return Resolution(labels, suggestions, tuple(notes))
