"""The first stage: which mentions there are, and their boundaries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from coref.adjudication.questions import Adjudication, Option, Question, key_of
from coref.annotation import Annotation, Mention
from coref.metrics.counterparts import Counterparts, Spans, counterparts
from coref.metrics.differences import Topic
from coref.translation import gettext, ngettext

# An entity of one annotator's: their number, and its id.
Label = tuple[int, str]


@dataclass(frozen=True)
class Node:
    """A mention that is kept, and the annotators' own mentions that it stands for.

    Those are in the entities `labels`, and are canonical in the entities that it `leads`.
    It is `described` if any of them has attributes.
    """

    mention: Mention
    marked: Counterparts
    labels: tuple[Label, ...]
    leads: tuple[Label, ...]
    described: bool


class Marks:
    """The mentions of all annotators, in reading order. Each that they agree on is a node."""

    def __init__(self, annotations: Sequence[Annotation]) -> None:
        everything = counterparts(annotations)
        self.whole = _whole_entities(annotations, everything)
        self.in_order: list[Node | Counterparts] = [
            _node(annotations, marked, versions[0])
            if len(versions := _versions(marked)) == 1 and len(marked) == len(annotations)
            else marked
            for marked in everything
        ]


def merge_mentions(adjudication: Adjudication, marks: Marks) -> list[Node]:
    decided: dict[tuple[Label, ...], str] = {}
    nodes = []
    for marked in marks.in_order:
        if isinstance(marked, Node):
            nodes.append(marked)
            continue
        labels = _labels(marked)
        if labels in marks.whole and labels not in decided:
            decided[labels] = adjudication.settle(_about_entity(adjudication, marks.whole[labels]))
        if decided.get(labels) == "yes":
            nodes.append(_node(adjudication.annotations, marked, _versions(marked)[0]))
        elif decided.get(labels) != "no":
            nodes += _settle_mention(adjudication, marked)
    return nodes


def _whole_entities(
    annotations: Sequence[Annotation], everything: list[Counterparts]
) -> dict[tuple[Label, ...], list[Counterparts]]:
    """Entities of several mentions that some annotators have alike, and the others not at all."""
    alike = defaultdict(list)
    for marked in everything:
        if len(marked) < len(annotations) and len(_versions(marked)) == 1:
            alike[_labels(marked)].append(marked)
    return {
        labels: chain
        for labels, chain in alike.items()
        if all(len(annotations[who].chains[key]) == len(chain) > 1 for who, key in labels)
    }


def _about_entity(adjudication: Adjudication, chain: list[Counterparts]) -> Question:
    return Question(
        key_of("entity", _labels(chain[0])),
        Topic.MENTION,
        ngettext(
            "Keep this entity, with its %(count)s mention?",
            "Keep this entity, with its %(count)s mentions?",
            len(chain),
            count=len(chain),
        ),
        tuple(_versions(marked)[0] for marked in chain),
        (
            Option("yes", gettext("Yes, all of them"), tuple(chain[0])),
            Option("no", gettext("No, none of them"), _absent(adjudication, chain[0])),
            Option("each", gettext("Ask about each")),
        ),
    )


def _settle_mention(adjudication: Adjudication, marked: Counterparts) -> list[Node]:
    versions, annotations = _versions(marked), adjudication.annotations
    holders = {v: {who: m for who, m in marked.items() if m.spans == v} for v in versions}
    offered = {_key(own): version for version, own in holders.items()}
    key, absent = _key(marked), _absent(adjudication, marked)
    if len(versions) == 1:
        topic, prompt = (
            Topic.MENTION,
            adjudication.gettext("Is %(words)s a mention?")
            % {"words": adjudication.quoted(versions[0])},
        )
        options = [
            Option(key, adjudication.gettext("Yes"), tuple(marked)),
            Option("no", adjudication.gettext("No"), absent),
        ]
    else:
        topic, prompt = Topic.BOUNDARY, gettext("Which boundary is right?")
        options = [
            *(
                Option(k, adjudication.quoted(v), tuple(holders[v]), (v,))
                for k, v in offered.items()
            ),
            Option("all", gettext("Each is a mention of its own")),
            Option("no", gettext("None is a mention"), absent),
        ]
    question = Question(key, topic, prompt, (versions[0],), tuple(options))
    match adjudication.settle(question):
        case "no":
            return []
        case "all":
            return [_node(annotations, holders[version], version) for version in versions]
        case chosen:
            return [_node(annotations, marked, offered[chosen])]


def _node(annotations: Sequence[Annotation], marked: Counterparts, spans: Spans) -> Node:
    alike = [mention for mention in marked.values() if mention.spans == spans]
    kind = next((mention.kind for mention in alike if mention.kind), None)
    note = " / ".join(dict.fromkeys(mention.note for mention in marked.values() if mention.note))
    unsure = any(mention.unsure for mention in marked.values())
    mention = replace(alike[0], id=f"m{_key(marked)}", kind=kind, note=note, unsure=unsure)
    labels = _labels(marked)
    leads = (
        one for one in labels if annotations[one[0]].entity[one[1]].canonical == marked[one[0]].id
    )
    return Node(mention, marked, labels, tuple(leads), any(m.attributes for m in marked.values()))


def _key(marked: Counterparts) -> str:
    return key_of(*((who, mention.id) for who, mention in marked.items()))


def _versions(marked: Counterparts) -> list[Spans]:
    return list(dict.fromkeys(mention.spans for mention in marked.values()))


def _labels(marked: Counterparts) -> tuple[Label, ...]:
    return tuple((who, mention.entity) for who, mention in marked.items())


def _absent(adjudication: Adjudication, marked: Counterparts) -> tuple[int, ...]:
    return tuple(who for who in range(len(adjudication.annotations)) if who not in marked)
