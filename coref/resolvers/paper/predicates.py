"""The evidence predicates of Table 2 in Ramrakhiyani et al., as the pairs that they hold for.

A pair is two mention indices, the earlier first. NER(x, t) is `Profile.type`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from coref.annotation import Kind
from coref.resolvers.evidence import Evidence, Profile
from coref.syntax import Relation
from coref.syntax.structure import neighbours

Pair = tuple[int, int]
Predicate = Callable[[Evidence], Iterable[Pair]]

_EDIT_SIMILARITY = 0.8
_SHORTEST_AFFIX = 3
# A thousand identical names make half a million similar pairs. The nearest ones say the same.
_SIMILAR_PER_MENTION = 10


def related(relation: Relation) -> Predicate:
    return lambda evidence: sorted(evidence.structure.relations[relation])


def pronoun_like(profile: Profile) -> bool:
    return profile.kind is Kind.PRONOUN or profile.definite


def lexically_similar(evidence: Evidence) -> Iterator[Pair]:
    """Finds LexSim: nominals a few edits apart, or of which one begins or ends the other."""
    uses: dict[str, list[Profile]] = defaultdict(list)
    for profile in evidence.profiles:
        if profile.kind is not Kind.PRONOUN:
            uses[" ".join(profile.words)].append(profile)
    similar = _similar_forms(list(uses))
    seen: dict[tuple[str, str | None], list[int]] = defaultdict(list)
    types = {profile.type for profile in evidence.profiles}
    for profile in evidence.profiles:
        if profile.kind is not Kind.PRONOUN:
            form = " ".join(profile.words)
            earlier = (
                index
                for other in similar[form]
                for name in ({profile.type, None} if profile.type else types)
                for index in seen.get((other, name), ())[-_SIMILAR_PER_MENTION:]
            )
            yield from (
                (index, profile.number) for index in sorted(earlier)[-_SIMILAR_PER_MENTION:]
            )
            seen[form, profile.type].append(profile.number)


def _similar_forms(forms: list[str]) -> dict[str, set[str]]:
    similar = {form: {form} for form in forms}
    by_ends: dict[tuple[str, str], list[str]] = defaultdict(list)
    for form in forms:
        searches: list[tuple[Callable[..., float], float]] = [
            (Levenshtein.normalized_similarity, _EDIT_SIMILARITY)
        ]
        if len(form) >= _SHORTEST_AFFIX:
            searches += [(Prefix.similarity, len(form)), (Postfix.similarity, len(form))]
        found = [
            other
            for scorer, cutoff in searches
            for other, _, _ in process.extract(
                form, forms, scorer=scorer, score_cutoff=cutoff, limit=None
            )
        ]
        # One edit in words: a middle name that only one of the two has.
        if " " in form:
            ends = (form.split()[0], form.split()[-1])
            found += [other for other in by_ends[ends] if other.count(" ") != form.count(" ")]
            by_ends[ends].append(form)
        for other in found:
            similar[form].add(other)
            similar[other].add(form)
    return similar


def consecutive(evidence: Evidence) -> Iterator[Pair]:
    """Finds the pairs in which one mention directly follows another, unless both are nominal."""
    profiles = evidence.profiles
    for a, b in neighbours(evidence.document.text, [profile.tokens for profile in profiles]):
        first, second = profiles[a], profiles[b]
        if first.tokens.stop == second.tokens.start and Kind.PRONOUN in (first.kind, second.kind):
            yield a, b


def antecedents(evidence: Evidence) -> Iterator[Pair]:
    """Finds IsAntecedent: the closest nominal of a fitting type, in this sentence or the last.

    Each pronoun or definite mention gets at most one, which is the paper's uniqueness rule.
    """
    for nominal, profile in closest_nominals(evidence, pronoun_like):
        if profile.sentence - nominal.sentence <= 1:
            yield nominal.number, profile.number


def closest_nominals(
    evidence: Evidence, needs_one: Callable[[Profile], bool]
) -> Iterator[tuple[Profile, Profile]]:
    latest: dict[str | None, list[Profile]] = defaultdict(list)
    for profile in evidence.profiles:
        if not needs_one(profile):
            latest[profile.type].append(profile)
            continue
        before = (
            next((p for p in reversed(earlier) if p.tokens.stop <= profile.tokens.start), None)
            for earlier in latest.values()
        )
        fitting = [other for other in before if other and other.agrees_in_type(profile)]
        if fitting:
            yield max(fitting, key=lambda other: (other.tokens.stop, -other.number)), profile
