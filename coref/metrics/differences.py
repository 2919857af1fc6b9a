"""Where two annotations of one text disagree, and what each says there."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import product

from coref.annotation import Annotation, Mention, Speech
from coref.annotation.records import character_label
from coref.annotation.scheme import PAPER, Form, Scheme
from coref.annotation.speech import describe_roles
from coref.metrics.counterparts import Spans, counterparts, speech_counterparts
from coref.text import wording
from coref.translation import gettext

Pair = tuple[Mention, Mention]


class Topic(StrEnum):
    """A thing that people can differ about. Topics are settled in this order."""

    MENTION = "mention"
    BOUNDARY = "boundary"
    LINK = "link"
    TYPE = "type"
    CANONICAL = "canonical"
    MEMBERS = "members"
    NAME = "name"
    CHARACTER = "character"
    ATTRIBUTE = "attribute"
    SPEECH = "speech"
    SPEAKER = "speaker"


@dataclass(frozen=True)
class Difference:
    """A disagreement.

    `places` are what to look at: one mention, or one from each side of a link. A link `retypes` if
    it also gives its mentions another type, which is not listed as a second difference.
    """

    topic: Topic
    places: tuple[Spans, ...]
    first: str
    second: str
    retypes: bool = field(default=False, kw_only=True)

    @property
    def topics(self) -> set[Topic]:
        """Returns every topic that the difference bears on."""
        return {self.topic, Topic.TYPE} if self.retypes else {self.topic}


def differences(
    first: Annotation, second: Annotation, content: str, scheme: Scheme = PAPER
) -> list[Difference]:
    """Lists the differences between two annotations in reading order. Names and notes are none."""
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
    matched, strays = pieces(pairs)
    found += _of_links(first, second, matched, strays, content)
    for a, b in matched:
        if (types := (first.type_of(a), second.type_of(b)))[0] != types[1]:
            labels = (scheme.title(name) if name else gettext("no type") for name in types)
            found.append(Difference(Topic.TYPE, (a.spans,), *labels))
        ties = first.entity[a.entity].character, second.entity[b.entity].character
        if ties[0] != ties[1]:
            labels = (f"“{character_label(key)}”" if key else gettext("nobody") for key in ties)
            found.append(Difference(Topic.CHARACTER, (a.spans,), *labels))
    same = {(a.id, b.id) for a, b in pairs}
    for a, b in canonical_pairs(first, second, pairs):
        if (a.id, b.id) not in same:
            found.append(between(Topic.CANONICAL, a, b))
    found += _of_members(first, second, pairs, matched, content)
    for mention, name, values in attribute_pairs(first, second, pairs, matched, scheme):
        if values[0] != values[1]:
            said = (f"{name}: {value or '–'}" for value in values)
            found.append(Difference(Topic.ATTRIBUTE, (mention.spans,), *said))
    found += _of_speech(first, second, matched, content)
    return sorted(found, key=lambda difference: difference.places)


def canonical_pairs(first: Annotation, second: Annotation, pairs: list[Pair]) -> list[Pair]:
    """Pairs the canonical mentions of entities that mostly match and have several mentions."""
    return [
        (first.mention[first.entity[a].canonical], second.mention[second.entity[b].canonical])
        for (a, b), shared in Counter((a.entity, b.entity) for a, b in pairs).items()
        if 2 * shared > max(len(first.chains[a]), len(second.chains[b])) > 1
    ]


def attribute_pairs(
    first: Annotation, second: Annotation, pairs: list[Pair], matched: list[Pair], scheme: Scheme
) -> Iterator[tuple[Mention, str, tuple[str | None, str | None]]]:
    """Yields each attribute that either gave a shared mention or entity, with both values.

    Text is left out, since two people seldom write the same.
    """
    given = [(a, a.attributes, b.attributes) for a, b in pairs]
    given += [
        (a, first.entity[a.entity].attributes, second.entity[b.entity].attributes)
        for a, b in matched
    ]
    for mention, own, theirs in given:
        for name in own | theirs:
            if name not in scheme.attribute or scheme.attribute[name].form is not Form.TEXT:
                yield mention, name, (own.get(name), theirs.get(name))


def _of_speech(
    first: Annotation, second: Annotation, matched: list[Pair], content: str
) -> Iterator[Difference]:
    same = {(a.entity, b.entity) for a, b in matched} | {(None, None)}
    sides = (first, second)
    for marked in speech_counterparts(sides):
        places = (next(iter(marked.values())).spans,)
        if len(marked) == 1:
            says = (gettext("speech") if who in marked else gettext("not speech") for who in (0, 1))
            yield Difference(Topic.SPEECH, places, *says)
        elif any(
            (getattr(marked[0], role), getattr(marked[1], role)) not in same
            for role in Speech.entity_fields
        ):
            roles = (describe_roles(marked[who], sides[who], content) for who in (0, 1))
            yield Difference(Topic.SPEAKER, places, *map(str, roles))


def _of_members(
    first: Annotation, second: Annotation, pairs: list[Pair], matched: list[Pair], content: str
) -> Iterator[Difference]:
    """Yields the entities whose members differ. Two members match if they share a mention."""
    same = {(a.entity, b.entity) for a, b in pairs}
    for mention, other in matched:
        own, theirs = first.entity[mention.entity].members, second.entity[other.entity].members
        alike = [pair for pair in product(own, theirs) if pair in same]
        if {a for a, _b in alike} != set(own) or {b for _a, b in alike} != set(theirs):
            says = (
                ", ".join(f"“{side.name_of(key, content)}”" for key in keys)
                or gettext("no members")
                for side, keys in ((first, own), (second, theirs))
            )
            yield Difference(Topic.MEMBERS, (mention.spans,), *says)


def pieces(pairs: list[Pair]) -> tuple[list[Pair], list[Pair]]:
    """Matches entities one to one, by the mentions that they share.

    A piece is the mentions that both put in one entity, and its first pair stands for it. Returns
    the pieces by which entities match, and the rest. The largest match first and, of equal ones,
    those that stand in the way of fewest others.
    """
    sizes = Counter((a.entity, b.entity) for a, b in pairs)
    firsts = {(a.entity, b.entity): (a, b) for a, b in reversed(pairs)}
    parts = Counter(entity for key in sizes for entity in enumerate(key))
    taken: set[tuple[int, str]] = set()
    matched, strays = [], []
    for key in sorted(sizes, key=lambda key: (-sizes[key], parts[0, key[0]] + parts[1, key[1]])):
        if taken.isdisjoint(enumerate(key)):
            taken.update(enumerate(key))
            matched.append(firsts[key])
        else:
            strays.append(firsts[key])
    return matched, strays


def _of_links(
    first: Annotation, second: Annotation, matched: list[Pair], strays: list[Pair], content: str
) -> Iterator[Difference]:
    """Yields one difference for each stray piece, even if it leaves an entity and joins one."""
    homes = [{pair[who].entity: pair for pair in matched} for who in (0, 1)]
    for stray in strays:
        own, theirs = (homes[who].get(stray[who].entity) for who in (0, 1))
        if own and theirs:
            says = [
                gettext("with “%(entity)s”", entity=wording(content, home[0].spans))
                for home in (own, theirs)
            ]
        else:
            says = [
                gettext("one entity") if home else gettext("2 entities") for home in (own, theirs)
            ]
        places = tuple(sorted(pair[0].spans for pair in (stray, own, theirs) if pair))
        retypes = first.type_of(stray[0]) != second.type_of(stray[1])
        yield Difference(Topic.LINK, places, *says, retypes=retypes)
