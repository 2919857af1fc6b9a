"""What Krippendorff's α is made of, by Passonneau's method.

The units are the spans that everyone marked. An annotator's value for a unit is the set of the
other units in its entity, and two values are 1 - MASI apart. Two empty sets agree.

The expected disagreement compares every value with every other. Values from entities that share
no unit have nothing in common, and the rest fall into five cases for each pair of entities, so
the sum takes no time even for a novel.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations, product

from coref.annotation import Annotation


def alpha_counts(annotations: Sequence[Annotation]) -> dict[str, float]:
    """Counts that can be summed over documents.

    `observed` sums the distances within units. `alike` sums the similarity of every two values,
    but for the `empty` ones: those also agree across documents.
    """
    entity_of = [{m.spans: m.entity for m in annotation.mentions} for annotation in annotations]
    units = set(entity_of[0]).intersection(*entity_of[1:])
    sizes = [Counter(entities[unit] for unit in units) for entities in entity_of]
    people = range(len(annotations))
    others = set(permutations(people, 2))
    observed = alike = 0.0
    for i, j in product(people, people):
        for (one, other), shared in Counter(
            (entity_of[i][u], entity_of[j][u]) for u in units
        ).items():
            a, b = sizes[i][one], sizes[j][other]
            if (i, j) in others and a + b > 2:
                observed += shared * (1 - _masi(a - 1, b - 1, shared - 1))
            alike += sum(
                pairs * _masi(a - 1, b - 1, common)
                for pairs, common in (
                    (shared, shared - 1),  # the same unit
                    (shared * (shared - 1), shared - 2),  # two units that are in both entities
                    (shared * (a - shared), shared - 1),  # one that is, and one that is not
                    (shared * (b - shared), shared - 1),
                    ((a - shared) * (b - shared), shared),  # neither is
                )
                if pairs
            )
    return {
        "alpha.values": len(units) * len(annotations),
        "alpha.observed": observed / (len(annotations) - 1),
        "alpha.alike": alike,
        "alpha.empty": sum(size == 1 for counts in sizes for size in counts.values()),
    }


def _masi(one: int, other: int, common: int) -> float:
    """Returns the similarity of two sets of these sizes, and 0 if they have nothing in common."""
    if common <= 0:
        return 0
    monotonicity = 3 if one == other == common else 2 if common == min(one, other) else 1
    return common / (one + other - common) * monotonicity / 3
