"""The first stage: which mentions there are, and their boundaries."""

from collections import defaultdict
from dataclasses import dataclass, replace

from coref.adjudication.questions import Adjudication, Option, Question, key_of
from coref.annotation import Mention
from coref.metrics.counterparts import Counterparts, Spans, counterparts
from coref.metrics.differences import Topic
from coref.translation import gettext, ngettext

# An entity of one annotator's: their number, and its id.
Label = tuple[int, str]


@dataclass(frozen=True)
class Node:
    """A mention that is kept, and the annotators' own mentions that it stands for."""

    mention: Mention
    marked: Counterparts

    @property
    def labels(self) -> tuple[Label, ...]:
        return _labels(self.marked)


def merge_mentions(adjudication: Adjudication) -> list[Node]:
    everything = counterparts(adjudication.annotations)
    whole = _whole_entities(adjudication, everything)
    decided: dict[tuple[Label, ...], str] = {}
    nodes = []
    for marked in everything:
        labels = _labels(marked)
        if labels in whole and labels not in decided:
            decided[labels] = adjudication.settle(_about_entity(adjudication, whole[labels]))
        if decided.get(labels) == "yes":
            nodes.append(_node(marked, _versions(marked)[0]))
        elif decided.get(labels) != "no":
            nodes += _settle_mention(adjudication, marked)
    return nodes


def _whole_entities(
    adjudication: Adjudication, everything: list[Counterparts]
) -> dict[tuple[Label, ...], list[Counterparts]]:
    """Entities of several mentions that some annotators have alike, and the others not at all."""
    alike = defaultdict(list)
    for marked in everything:
        if len(marked) < len(adjudication.annotations) and len(_versions(marked)) == 1:
            alike[_labels(marked)].append(marked)
    return {
        labels: chain
        for labels, chain in alike.items()
        if all(
            len(adjudication.annotations[who].chains[key]) == len(chain) > 1 for who, key in labels
        )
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
    versions = _versions(marked)
    if len(versions) == 1 and len(marked) == len(adjudication.annotations):
        return [_node(marked, versions[0])]
    holders = {v: {who: m for who, m in marked.items() if m.spans == v} for v in versions}
    offered = {_key(holders[version]): version for version in versions}
    absent = _absent(adjudication, marked)
    if len(versions) == 1:
        topic, prompt = (
            Topic.MENTION,
            gettext("Is %(words)s a mention?", words=adjudication.quoted(versions[0])),
        )
        options = [
            Option(_key(marked), gettext("Yes"), tuple(marked)),
            Option("no", gettext("No"), absent),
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
    question = Question(_key(marked), topic, prompt, (versions[0],), tuple(options))
    match adjudication.settle(question):
        case "no":
            return []
        case "all":
            return [_node(holders[version], version) for version in versions]
        case chosen:
            return [_node(marked, offered[chosen])]


def _node(marked: Counterparts, spans: Spans) -> Node:
    alike = [mention for mention in marked.values() if mention.spans == spans]
    kind = next((mention.kind for mention in alike if mention.kind), None)
    note = " / ".join(dict.fromkeys(mention.note for mention in marked.values() if mention.note))
    unsure = any(mention.unsure for mention in marked.values())
    return Node(
        replace(alike[0], id=f"m{_key(marked)}", kind=kind, note=note, unsure=unsure), marked
    )


def _key(marked: Counterparts) -> str:
    return key_of(*((who, mention.id) for who, mention in marked.items()))


def _versions(marked: Counterparts) -> list[Spans]:
    return list(dict.fromkeys(mention.spans for mention in marked.values()))


def _labels(marked: Counterparts) -> tuple[Label, ...]:
    return tuple((who, mention.entity) for who, mention in marked.items())


def _absent(adjudication: Adjudication, marked: Counterparts) -> tuple[int, ...]:
    return tuple(who for who in range(len(adjudication.annotations)) if who not in marked)
