"""Counts what two annotations of one text share. `agreement` makes figures of the counts."""

from collections import Counter, defaultdict

from coref.annotation import Annotation
from coref.annotation.scheme import PAPER, Scheme
from coref.metrics.counterparts import counterparts, speech_counterparts
from coref.metrics.differences import Pair, attribute_pairs, canonical_pairs, pieces
from coref.metrics.scores import Tally


def pair_counts(first: Annotation, second: Annotation, scheme: Scheme = PAPER) -> dict[str, float]:
    """Counts what every figure but α needs from two annotations of one text."""
    pairs = [(marked[0], marked[1]) for marked in counterparts([first, second]) if len(marked) == 2]
    exact = [(a, b) for a, b in pairs if a.spans == b.spans]
    shared = {a.spans for a, _ in exact}
    counts: dict[str, float] = {"overlapping": len(pairs)}
    chains = [
        [{m.spans for m in chain} for chain in side.chains.values()] for side in (first, second)
    ]
    narrowed = [[chain & shared for chain in side if chain & shared] for side in chains]
    for scope, sides in (("all", chains), ("shared", narrowed)):
        for name, tallied in Tally.of(*sides).counts.items():
            counts |= {f"{scope}.{name}.{part}": n for part, n in vars(tallied).items()}
    types = [(first.type_of(a), second.type_of(b)) for a, b in exact]
    typed = [(a, b) for a, b in types if a and b]
    counts |= {"typed": len(typed), "typed.alike": sum(a == b for a, b in typed)}
    counts.update(Counter(f"type.{who}.{pair[who]}" for pair in typed for who in (0, 1)))
    same = {(a.id, b.id) for a, b in pairs}
    canonicals = [(a.id, b.id) in same for a, b in canonical_pairs(first, second, pairs)]
    counts |= {"canonical": len(canonicals), "canonical.alike": sum(canonicals)}
    matched, labelled = pieces(pairs)[0], defaultdict(list)
    for _mention, name, values in attribute_pairs(first, second, pairs, matched, scheme):
        if all(values):
            labelled[f"attribute\t{name}"].append(values)
    for name, given in labelled.items():
        counts |= {name: len(given), f"{name}\talike": sum(a == b for a, b in given)}
        counts.update(Counter(f"{name}\t{who}\t{pair[who]}" for pair in given for who in (0, 1)))
    return counts | _speech_counts(first, second, matched)


def _speech_counts(first: Annotation, second: Annotation, matched: list[Pair]) -> dict[str, float]:
    """Each document has speakers of its own, so chance is worked out here and not when pooled."""
    found = speech_counterparts([first, second])
    if not found:
        return {}
    both = [(marked[0], marked[1]) for marked in found if len(marked) == 2]
    in_first = {b.entity: a.entity for a, b in matched}
    named = [(a.speaker, in_first.get(b.speaker)) for a, b in both if a.speaker and b.speaker]
    own, theirs = (Counter(pair[who] for pair in named) for who in (0, 1))
    return {
        "speech": sum(map(len, found)),
        "speech.shared": len(both),
        "speaker": len(named),
        "speaker.alike": sum(a == b for a, b in named),
        "speaker.chance": sum(n * theirs[key] for key, n in own.items()) / (len(named) or 1),
    }
