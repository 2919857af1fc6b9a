"""The last stage: each entity's type, canonical mention and members.

Someone whose entities were joined holds several opinions on the result. One that everyone holds
needs no question.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TypeVar

from coref.adjudication.links import Group
from coref.adjudication.mentions import Label
from coref.adjudication.questions import Adjudication, Option, Question, key_of
from coref.annotation import Entity
from coref.languages import Language
from coref.languages.kinds import default_canonical
from coref.metrics.counterparts import Spans
from coref.metrics.differences import Topic
from coref.translation import gettext, gettext_noop

Opinion = TypeVar("Opinion", bound=Hashable)

_PROMPTS = {
    Topic.TYPE: gettext_noop("Which type is this entity?"),
    Topic.CANONICAL: gettext_noop("Which is its canonical mention?"),
    Topic.MEMBERS: gettext_noop("Who are the members of this entity?"),
}


def merge_entities(
    adjudication: Adjudication, groups: list[Group], language: Language
) -> list[Entity]:
    homes = defaultdict(list)
    for one in groups:
        for label in one.labels:
            homes[label].append(one)
    in_order = sorted(groups, key=lambda one: one.places[0])
    return [_merge_entity(adjudication, one, homes, language) for one in in_order]


def _merge_entity(
    adjudication: Adjudication, one: Group, homes: dict[Label, list[Group]], language: Language
) -> Entity:
    theirs = [(who, adjudication.annotations[who].entity[key]) for who, key in sorted(one.labels)]
    mentions = {node.mention.id: node.mention for node in one.nodes}
    kept = {(who, m.id): node.mention.id for node in one.nodes for who, m in node.marked.items()}

    type_ = _choose(
        adjudication,
        one,
        Topic.TYPE,
        [(who, entity.type) for who, entity in theirs],
        lambda name: (name or gettext("No type"), ()),
    )
    named = [(who, kept[who, e.canonical]) for who, e in theirs if (who, e.canonical) in kept]
    canonical = _choose(
        adjudication,
        one,
        Topic.CANONICAL,
        named or [(0, default_canonical(mentions.values(), adjudication.content, language).id)],
        lambda key: (adjudication.quoted(mentions[key].spans), (mentions[key].spans,)),
    )

    listed: dict[int, set[str]] = {who: set() for who, _ in theirs}
    first: dict[str, Spans] = {}
    for who, entity in theirs:
        for home in (home for key in entity.members for home in homes[who, key] if home is not one):
            listed[who].add(home.id)
            first[home.id] = home.places[0]
    members = _choose(
        adjudication,
        one,
        Topic.MEMBERS,
        [(who, tuple(sorted(keys))) for who, keys in listed.items()],
        lambda keys: (
            ", ".join(adjudication.quoted(first[key]) for key in keys) or gettext("It has none"),
            tuple(first[key] for key in keys),
        ),
    )
    return replace(theirs[0][1], id=one.id, canonical=canonical, type=type_, members=members)


def _choose(
    adjudication: Adjudication,
    one: Group,
    topic: Topic,
    opinions: list[tuple[int, Opinion]],
    shown: Callable[[Opinion], tuple[str, tuple[Spans, ...]]],
) -> Opinion:
    holders: dict[Opinion, list[int]] = defaultdict(list)
    for who, opinion in dict.fromkeys(opinions):
        holders[opinion].append(who)
    everyone = {who for who, _ in opinions}
    unanimous = [opinion for opinion, by in holders.items() if len(by) == len(everyone)]
    if len(unanimous) == 1:
        return unanimous[0]
    offered = {key_of(opinion): opinion for opinion in holders}
    options = tuple(
        Option(key, shown(opinion)[0], tuple(holders[opinion]), shown(opinion)[1])
        for key, opinion in offered.items()
    )
    question = Question(
        key_of(topic.value, one.id), topic, gettext(_PROMPTS[topic]), one.places, options
    )
    return offered[adjudication.settle(question)]
