"""The second stage: which mentions belong together.

Mentions that every annotator treats alike form a piece, which is never divided. Each piece is
placed once, the largest first: in a group where someone has it, or in one of its own. So a chain
that one person cut in two is one question, and no answers can contradict each other.
"""

from bisect import insort
from collections import defaultdict
from dataclasses import dataclass, field

from coref.adjudication.mentions import Label, Node
from coref.adjudication.questions import Adjudication, Option, Question, key_of
from coref.metrics.counterparts import Spans
from coref.metrics.differences import Topic
from coref.translation import ngettext


@dataclass(eq=False)
class Group:
    """An entity that is being merged. `labels` are the annotators' entities that it is from.

    `shares` counts its nodes in each of those. `leaders` are those of its nodes that someone made
    canonical. `spans` are in reading order.
    """

    id: str
    nodes: list[Node] = field(default_factory=list)
    labels: set[Label] = field(default_factory=set)
    shares: dict[Label, int] = field(default_factory=lambda: defaultdict(int))
    leaders: list[Node] = field(default_factory=list)
    spans: list[Spans] = field(default_factory=list)

    def add(self, nodes: list[Node]) -> None:
        self.nodes += nodes
        self.leaders += [node for node in nodes if node.leads]
        for node in nodes:
            if not self.spans or self.spans[-1] < node.mention.spans:
                self.spans.append(node.mention.spans)
            else:
                insort(self.spans, node.mention.spans)

    @property
    def places(self) -> tuple[Spans, ...]:
        return tuple(self.spans)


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
            ready, answer = self._undecided.isdisjoint(labels), None
            if not self._adjudication.defer(key, ready=ready):
                answer = self._adjudication.ask(self._question(piece, key, candidates), ready=ready)
            if answer is None:
                self._undecided.update(labels, *(one.labels for one in candidates))
                answer = candidates[0].id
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
        for label in labels:
            home.shares[label] += len(piece)
        for other in others:
            piece, other.nodes = piece + other.nodes, []
            for label, share in other.shares.items():
                home.shares[label] += share
        home.add(piece)
        for label in set(labels).union(*(other.labels for other in others)):
            home.labels.add(label)
            self._holding[label][home] = None

    def _question(self, piece: list[Node], key: str, candidates: list[Group]) -> Question:
        labels, several = piece[0].labels, len(candidates) > 1
        gettext = self._adjudication.gettext
        options = [
            Option(
                one.id,
                gettext("With %(entity)s") % {"entity": name_of(self._adjudication, one)},
                tuple(label[0] for label in labels if label in one.labels),
                one.places,
            )
            for one in candidates
        ]
        elsewhere = set(labels).difference(*(one.labels for one in candidates))
        apart = gettext("With none of them") if several else gettext("With a different entity")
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
        return Question(key, Topic.LINK, prompt, places, tuple(options))


def name_of(adjudication: Adjudication, one: Group) -> str:
    """Quotes a name that someone gave it, or a mention that they made canonical, or its first."""
    if not one.leaders:
        return adjudication.quoted(one.spans[0])
    who, key = one.leaders[0].leads[0]
    name = adjudication.annotations[who].entity[key].name
    return f"“{name}”" if name else adjudication.quoted(one.leaders[0].mention.spans)


def _keeps_apart(labels: tuple[Label, ...], one: Group) -> bool:
    """Says whether someone who marked both has them in different entities."""
    present = {who for who, _ in one.labels}
    return any(label[0] in present and label not in one.labels for label in labels)
