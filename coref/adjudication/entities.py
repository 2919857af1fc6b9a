"""The third stage: all that describes an entity, and the attributes of mentions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from coref.adjudication.links import Group
from coref.adjudication.mentions import Label
from coref.adjudication.questions import Adjudication, Question, key_of
from coref.annotation import Entity, Mention
from coref.annotation.records import character_label
from coref.annotation.scheme import Scheme
from coref.languages import Language
from coref.languages.kinds import default_canonical, kind_of
from coref.metrics.counterparts import Spans
from coref.metrics.differences import Topic
from coref.translation import gettext, gettext_noop

_PROMPTS = {
    Topic.TYPE: gettext_noop("Which type is this entity?"),
    Topic.CANONICAL: gettext_noop("Which is its canonical mention?"),
    Topic.MEMBERS: gettext_noop("Who are the members of this entity?"),
    Topic.NAME: gettext_noop("What is this entity called?"),
    Topic.CHARACTER: gettext_noop("Which character is this?"),
}


def merge_entities(
    adjudication: Adjudication, groups: list[Group], language: Language, scheme: Scheme
) -> list[Entity]:
    homes = defaultdict(list)
    for one in groups:
        for label in one.labels:
            homes[label].append(one)
    in_order = sorted(groups, key=lambda one: one.spans[0])
    return [_merge_entity(adjudication, one, homes, language, scheme) for one in in_order]


def _merge_entity(
    adjudication: Adjudication,
    one: Group,
    homes: dict[Label, list[Group]],
    language: Language,
    scheme: Scheme,
) -> Entity:
    theirs = [(who, adjudication.annotations[who].entity[key]) for who, key in sorted(one.labels)]
    if len(one.leaders) == 1 and _are_plain_and_alike([entity for _who, entity in theirs]):
        return replace(theirs[0][1], id=one.id, canonical=one.leaders[0].mention.id)
    mentions = {node.mention.id: node.mention for node in one.leaders}
    led = {label for node in one.leaders for label in node.leads}
    # An entity that only lost a mention to this one does not say what this one is.
    leading = {who for who, _key in led}
    describing = [(who, e) for who, e in theirs if (who, e.id) in led or who not in leading]

    type_ = adjudication.choose(
        _about(one, Topic.TYPE),
        _stated((who, entity.type) for who, entity in describing),
        lambda name: (scheme.title(name) if name else gettext("No type"), ()),
    )
    canonical = adjudication.choose(
        _about(one, Topic.CANONICAL),
        _canonicals(one, adjudication.content, language),
        lambda key: (adjudication.quoted(mentions[key].spans), (mentions[key].spans,)),
    )

    listed: dict[int, set[str]] = {who: set() for who, _ in theirs}
    first: dict[str, Spans] = {}
    for who, entity in theirs:
        for home in (home for key in entity.members for home in homes[who, key] if home is not one):
            listed[who].add(home.id)
            first[home.id] = home.spans[0]
    members = adjudication.choose(
        _about(one, Topic.MEMBERS),
        [(who, tuple(sorted(keys))) for who, keys in listed.items()],
        lambda keys: (
            ", ".join(adjudication.quoted(first[key]) for key in keys) or gettext("It has none"),
            tuple(first[key] for key in keys),
        ),
    )
    name = adjudication.choose(
        _about(one, Topic.NAME),
        _stated((who, entity.name) for who, entity in describing),
        lambda name: (f"“{name}”" if name else gettext("By its canonical mention"), ()),
    )
    character = adjudication.choose(
        _about(one, Topic.CHARACTER),
        _stated((who, entity.character) for who, entity in describing),
        lambda key: (f"“{character_label(key)}”" if key else gettext("Nobody from the cast"), ()),
    )
    return replace(
        theirs[0][1],
        id=one.id,
        canonical=canonical,
        type=type_,
        members=members,
        name=name,
        character=character,
        attributes=merge_attributes(adjudication, one.id, one.spans, describing),
    )


def _stated(opinions: Iterable[tuple[int, str | None]]) -> list[tuple[int, str | None]]:
    """Someone whose entities were joined holds the values that they gave to any of them."""
    held = list(opinions)
    stating = {who for who, value in held if value}
    return [(who, value) for who, value in held if value or who not in stating]


def _canonicals(one: Group, content: str, language: Language) -> list[tuple[int, str]]:
    """Gives the mentions that each annotator made canonical, or one that all of them did.

    Of someone's several, names come before nouns and nouns before pronouns, as in a merge.
    """
    if not one.leaders:
        return [(0, default_canonical((node.mention for node in one.nodes), content, language).id)]
    chosen: dict[int, list[Mention]] = defaultdict(list)
    led = {label: node.mention for node in one.leaders for label in node.leads}
    for label in sorted(led):
        chosen[label[0]].append(led[label])
    kind = partial(kind_of, content=content, language=language)
    best: dict[int, list[str]] = {}
    for who, own in chosen.items():
        best_kind = kind(default_canonical(own, content, language))
        best[who] = [mention.id for mention in own if kind(mention) is best_kind]
    opinions = [(who, key) for who, keys in best.items() for key in keys]
    shared = set.intersection(*map(set, best.values()))
    return [(who, key) for who, key in opinions if key in shared or not shared]


def _are_plain_and_alike(entities: list[Entity]) -> bool:
    """Says whether there is nothing to ask about them, as with most entities of a long text."""
    described = {(one.type, one.name, one.character) for one in entities}
    return len(described) == 1 and not any(one.members or one.attributes for one in entities)


def merge_attributes(
    adjudication: Adjudication,
    subject: str,
    places: Sequence[Spans],
    theirs: Sequence[tuple[int, Entity | Mention]],
) -> dict[str, str]:
    chosen = {
        name: adjudication.choose(
            partial(_about_attribute, subject, name, places),
            _stated((who, record.attributes.get(name)) for who, record in theirs),
            lambda value: (value or gettext("Not given"), ()),
        )
        for name in dict.fromkeys(name for _who, record in theirs for name in record.attributes)
    }
    return {name: value for name, value in chosen.items() if value}


def _about_attribute(subject: str, name: str, places: Sequence[Spans]) -> Question:
    prompt = gettext("Which value does “%(attribute)s” have?", attribute=name)
    key = key_of(Topic.ATTRIBUTE.value, subject, name)
    return Question(key, Topic.ATTRIBUTE, prompt, tuple(places))


def _about(one: Group, topic: Topic) -> Callable[[], Question]:
    return lambda: Question(
        key_of(topic.value, one.id), topic, gettext(_PROMPTS[topic]), one.places
    )
