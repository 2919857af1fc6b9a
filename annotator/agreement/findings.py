"""Lists the disagreements, fixes and overturned links behind a figure."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotator.accounts.models import Project, User
from annotator.agreement.comparisons import Comparison, comparisons
from annotator.agreement.summary import counted_for
from annotator.corpus.models import Document
from annotator.layers.access import blind_to
from annotator.layers.models import Operation
from coref.editing.fixes import ChangeKind
from coref.metrics.agreement import ALL_MEASURES
from coref.metrics.counterparts import Spans
from coref.metrics.differences import Topic, differences
from coref.text.excerpts import Excerpt, excerpt

_ORIGINS = {
    "typed": (Operation.Origin.TYPED,),
    "accepted": Operation.SUGGESTED,
    "accepted_singly": (Operation.Origin.SUGGESTION,),
    "confirmed_with_sentence": (Operation.Origin.SENTENCE,),
}
_CONDITIONS = ("assisted", "unassisted")
_CHANGES = {
    "corrected": list(ChangeKind),
    **{f"corrected_{change}": [change] for change in ChangeKind},
}
FIGURES = ("all", *ALL_MEASURES, *_CHANGES, *_ORIGINS)


@dataclass(frozen=True)
class Finding:
    """`says` gives each person's answer, by username."""

    topic: str
    places: tuple[Spans, ...]
    excerpts: list[Excerpt]
    says: dict[str, str]

    @property
    def shown(self) -> list[tuple[Spans, Excerpt]]:
        return list(zip(self.places, self.excerpts, strict=True))


def documents_behind(
    user: User,
    project: Project,
    figure: str,
    people: Collection[str] = (),
    only: str = "",
    document: int | None = None,
) -> QuerySet[Document]:
    """Returns the visible documents that can have findings for one of `FIGURES`."""
    by_layer = figure in _ORIGINS and only in _CONDITIONS
    documents = counted_for(user, project, "" if by_layer else only)
    if document is not None:
        documents = project.documents.filter(~blind_to(user, "pk"), pk=document)
    if figure in _ORIGINS:
        groups = [only] if by_layer else _CONDITIONS
        keys = [f"{group}.{origin}.overturned" for group in groups for origin in _ORIGINS[figure]]
        return documents.filter(tally__links__has_any_keys=keys)
    if figure in _CHANGES:
        return documents.filter(tally__verification__has_any_keys=list(map(str, _CHANGES[figure])))
    for name in people:
        documents = documents.filter(layers__owner__username=name, layers__kind="personal")
    return documents.filter(tally__annotators__gt=1)


def findings(
    documents: Sequence[Document], figure: str, people: Collection[str] = (), only: str = ""
) -> dict[Document, list[Finding]]:
    """Lists each document's findings in reading order.

    `people` narrows disagreements, and `only` the layers of links.
    """
    found = (_findings(one, figure, people, only) for one in comparisons(documents))
    return dict(zip(documents, found, strict=True))


def _findings(
    comparison: Comparison, figure: str, people: Collection[str], only: str
) -> list[Finding]:
    if figure in _ORIGINS:
        found = _overturned(comparison, _ORIGINS[figure], only)
    elif figure in _CHANGES:
        found = _fixes(comparison, _CHANGES[figure])
    else:
        topics = ALL_MEASURES[figure].topics if figure in ALL_MEASURES else tuple(Topic)
        found = _disagreements(comparison, topics, people)
    return [
        Finding(topic, places, [excerpt(comparison.content, spans) for spans in places], says)
        for topic, places, says in sorted(found, key=lambda one: one[1])
    ]


_Found = Iterator[tuple[str, tuple[Spans, ...], dict[str, str]]]


def _disagreements(
    comparison: Comparison, topics: Collection[Topic], people: Collection[str]
) -> _Found:
    sides = [s for s in comparison.blind_sides if not people or s.layer.owner.username in people]
    says: dict[tuple[Topic, tuple[Spans, ...]], dict[str, str]] = defaultdict(dict)
    for one, other in combinations(sides, 2):
        names = (one.layer.owner.username, other.layer.owner.username)
        for found in differences(
            one.annotation, other.annotation, comparison.content, comparison.scheme
        ):
            if not found.topics.isdisjoint(topics):
                says[found.topic, found.places] |= {names[0]: found.first, names[1]: found.second}
    for (topic, places), answers in says.items():
        yield topic, places, dict(sorted(answers.items()))


def _fixes(comparison: Comparison, kinds: list[ChangeKind]) -> _Found:
    if comparison.verified_gold and comparison.verified:
        verifier = comparison.verified_gold.approved_by.username
        for change in comparison.verified[1]:
            if change.kind in kinds:
                says = {verifier: str(change.description)}
                yield change.kind, (change.mention.spans,), says


def _overturned(comparison: Comparison, origins: Collection[str], only: str) -> _Found:
    for side in comparison.sides:
        if only in _CONDITIONS and side.assisted != (only == "assisted"):
            continue
        mentions = side.annotation.mention
        for link in comparison.overturned(side):
            if link.origin in origins:
                ends = [mentions[key] for key in (link.antecedent, link.mention) if key in mentions]
                said = (
                    _("Linked these.")
                    if len(ends) == 2
                    else _("Linked a mention, and then removed it.")
                )
                yield Topic.LINK, tuple(m.spans for m in ends), {side.layer.owner.username: said}
