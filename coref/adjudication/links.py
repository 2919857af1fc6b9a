"""The second stage: which mentions belong together.

Mentions that every annotator treats alike form a piece, which is never divided. Each piece is
placed once, the largest first: in a group where someone has it, or in one of its own. So a chain
that one person cut in two is one question, and no answers can contradict each other.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from coref.adjudication.mentions import Label, Node
from coref.adjudication.questions import Adjudication, Option, Question, key_of
from coref.metrics.counterparts import Spans
from coref.metrics.differences import Topic
from coref.translation import gettext, ngettext


@dataclass(eq=False)
class Group:
    """An entity that is being merged. `labels` are the annotators' entities that it is from."""

    id: str
    nodes: list[Node] = field(default_factory=list)
    labels: set[Label] = field(default_factory=set)

    @property
    def places(self) -> tuple[Spans, ...]:
        return tuple(sorted(node.mention.spans for node in self.nodes))


def merge_links(adjudication: Adjudication, nodes: list[Node]) -> list[Group]:
    pieces = defaultdict(list)
    for node in nodes:
        pieces[node.labels].append(node)
    grouping = _Grouping(adjudication)
    for labels, piece in sorted(pieces.items(), key=lambda p: (-len(p[0]), -len(p[1]))):
        grouping.place(piece, key_of("piece", labels))
    return [one for one in grouping.groups if one.nodes]


class _Grouping:
    def __init__(self, adjudication: Adjudication) -> None:
        self.groups: list[Group] = []
        self._adjudication = adjudication
        self._holding: dict[Label, dict[Group, None]] = defaultdict(dict)
        self._undecided: set[Label] = set()

    def place(self, piece: list[Node], key: str) -> None:
        labels = piece[0].labels
        held = (one for label in labels for one in self._holding[label] if one.nodes)
        candidates = list(dict.fromkeys(held))
        if len(candidates) > 1 or any(_keeps_apart(labels, one) for one in candidates):
            question = self._question(piece, key, candidates)
            answer = self._adjudication.ask(question, ready=self._undecided.isdisjoint(labels))
            if answer is None:
                self._undecided.update(labels, *(one.labels for one in candidates))
                answer = question.options[0].key
            if answer == "each":
                for node in piece:
                    self.place([node], key_of(key, node.mention.id))
                return
            candidates = [one for one in candidates if answer in (one.id, "all")]
        if not self._undecided.isdisjoint(labels):
            self._adjudication.unplaced.append([node.mention.id for node in piece])
        if not candidates:
            candidates = [Group(f"e{key}")]
            self.groups += candidates
        home, *others = candidates
        for other in others:
            piece, other.nodes = piece + other.nodes, []
        home.nodes += piece
        home.labels.update(labels, *(other.labels for other in others))
        for label in home.labels:
            self._holding[label][home] = None

    def _question(self, piece: list[Node], key: str, candidates: list[Group]) -> Question:
        labels, several = piece[0].labels, len(candidates) > 1
        together = gettext("With %(entity)s") if several else gettext("Yes, with %(entity)s")
        options = [
            Option(
                one.id,
                together % {"entity": name_of(self._adjudication, one)},
                tuple(label[0] for label in labels if label in one.labels),
                one.places,
            )
            for one in candidates
        ]
        elsewhere = set(labels).difference(*(one.labels for one in candidates))
        apart = gettext("With none of them") if several else gettext("No, a different entity")
        options.append(Option("own", apart, tuple(sorted(who for who, _ in elsewhere))))
        # Groups with a label in common were kept apart by an earlier answer.
        drawn_on = [label for one in candidates for label in one.labels]
        if several and len(set(drawn_on)) == len(drawn_on):
            options.append(Option("all", gettext("All of these are one entity")))
        if several and len(piece) > 1 and len(labels) < len(self._adjudication.annotations):
            options.append(Option("each", gettext("Ask about each")))
        prompt = ngettext(
            "Where does this mention belong?",
            "Where do these %(count)s mentions belong?",
            len(piece),
            count=len(piece),
        )
        places = tuple(node.mention.spans for node in piece)
        asked = prompt if several else gettext("Do these belong together?")
        return Question(key, Topic.LINK, asked, places, tuple(options))


def name_of(adjudication: Adjudication, one: Group) -> str:
    """Quotes a name that someone gave it, or a mention that they made canonical, or its first."""
    theirs = (
        (adjudication.annotations[who].entity[mention.entity], mention, node)
        for node in one.nodes
        for who, mention in node.marked.items()
    )
    for entity, mention, node in theirs:
        if entity.canonical == mention.id:
            return f"“{entity.name}”" if entity.name else adjudication.quoted(node.mention.spans)
    return adjudication.quoted(one.places[0])


def _keeps_apart(labels: tuple[Label, ...], one: Group) -> bool:
    """Says whether someone who marked both has them in different entities."""
    present = {who for who, _ in one.labels}
    return any(label[0] in present and label not in one.labels for label in labels)
