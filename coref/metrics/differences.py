"""Where two annotations of one text disagree, and what each says there."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from coref.annotation import Annotation, Mention
from coref.metrics.counterparts import Spans, counterparts
from coref.text import wording
from coref.translation import gettext, ngettext

Pair = tuple[Mention, Mention]


class Topic(StrEnum):
    """A thing that people can differ about. Topics are settled in this order."""

    MENTION = "mention"
    BOUNDARY = "boundary"
    LINK = "link"
    TYPE = "type"
    CANONICAL = "canonical"
    MEMBERS = "members"


@dataclass(frozen=True)
class Difference:
    """A disagreement.

    `places` are what to look at: one mention, or one from each part of a divided entity.
    """

    topic: Topic
    places: tuple[Spans, ...]
    first: str
    second: str


def differences(first: Annotation, second: Annotation, content: str) -> list[Difference]:
    """Lists the differences between two annotations in reading order."""
    found, pairs = [], []
    for marked in counterparts([first, second]):
        if len(marked) == 2:
            pairs.append((marked[0], marked[1]))
        else:
            says = (
                gettext("a mention") if who in marked else gettext("not a mention")
                for who in (0, 1)
            )
            found.append(Difference(Topic.MENTION, tuple(m.spans for m in marked.values()), *says))

    def between(topic: Topic, one: Mention, other: Mention) -> Difference:
        says = (f"“{wording(content, mention.spans)}”" for mention in (one, other))
        places = (one.spans,) if topic is Topic.BOUNDARY else (one.spans, other.spans)
        return Difference(topic, places, *says)

    found += [between(Topic.BOUNDARY, a, b) for a, b in pairs if a.spans != b.spans]
    found += _of_links(pairs)
    for a, b in {(a.entity, b.entity): (a, b) for a, b in reversed(pairs)}.values():
        if (types := (first.type_of(a), second.type_of(b)))[0] != types[1]:
            found.append(
                Difference(Topic.TYPE, (a.spans,), *(t or gettext("no type") for t in types))
            )
    same = {(a.id, b.id) for a, b in pairs}
    for a, b in canonical_pairs(first, second, pairs):
        if (a.id, b.id) not in same:
            found.append(between(Topic.CANONICAL, a, b))
    found += _of_members(first, second, pairs, content)
    return sorted(found, key=lambda difference: difference.places)


def canonical_pairs(first: Annotation, second: Annotation, pairs: list[Pair]) -> list[Pair]:
    """Pairs the canonical mentions of entities that mostly match and have several mentions."""
    return [
        (first.mention[first.entity[a].canonical], second.mention[second.entity[b].canonical])
        for (a, b), shared in Counter((a.entity, b.entity) for a, b in pairs).items()
        if 2 * shared > max(len(first.chains[a]), len(second.chains[b])) > 1
    ]


def _of_members(
    first: Annotation, second: Annotation, pairs: list[Pair], content: str
) -> Iterator[Difference]:
    """Yields the entities whose members differ. Two members match if they share a mention."""
    same = {(a.entity, b.entity): a for a, b in reversed(pairs)}
    for (one, other), mention in same.items():
        own, theirs = first.entity[one].members, second.entity[other].members
        matched = [pair for pair in product(own, theirs) if pair in same]
        if {a for a, _b in matched} != set(own) or {b for _a, b in matched} != set(theirs):
            says = (
                ", ".join(f"“{side.name_of(key, content)}”" for key in keys)
                or gettext("no members")
                for side, keys in ((first, own), (second, theirs))
            )
            yield Difference(Topic.MEMBERS, (mention.spans,), *says)


def _of_links(pairs: list[Pair]) -> Iterator[Difference]:
    for who in (0, 1):
        parts: dict[str, dict[str, Spans]] = defaultdict(dict)
        for pair in pairs:
            parts[pair[who].entity].setdefault(pair[1 - who].entity, pair[who].spans)
        for divided in parts.values():
            if len(divided) > 1:
                says = [
                    gettext("one entity"),
                    ngettext(
                        "%(count)s entity", "%(count)s entities", len(divided), count=len(divided)
                    ),
                ]
                yield Difference(Topic.LINK, tuple(divided.values()), says[who], says[1 - who])
