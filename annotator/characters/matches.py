"""Finds the characters of one cast that have a name in common, for a reviewer to decide about."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from annotator.accounts.access import require_reviewer
from annotator.accounts.models import Project, User
from annotator.characters.access import documents_for
from annotator.characters.appearances import roots
from annotator.characters.known import typed_names
from annotator.characters.models import Name, Step
from coref.annotation.entity_types import PERSON

# A work or None, a type, and the key of a name.
_Slot = tuple[int | None, str, str]


@dataclass
class Match:
    """Characters that go by `name`, with how often each does. Some may be in one document."""

    name: str
    uses: Counter[int] = field(default_factory=Counter)
    documents: set[int | None] = field(default_factory=set)

    @property
    def characters(self) -> list[int]:
        return [pk for pk, _uses in self.uses.most_common()]

    def add(self, other: "Match") -> None:
        self.uses += other.uses
        self.documents |= other.documents


def matches_for(user: User, project: Project) -> list[Match]:
    """Lists the open questions, those about the most mentions first."""
    require_reviewer(project, user)
    settled: dict[int, list[set[int]]] = defaultdict(list)
    for apart in _kept_apart(project):
        for pk in apart:
            settled[pk].append(apart)
    found: dict[frozenset[int], Match] = {}
    for match in _by_name(user, project):
        ids = frozenset(match.uses)
        # Entities of one document are different by its own gold.
        is_open = len(ids) > 1 and (len(match.documents) > 1 or None in match.documents)
        if is_open and not any(ids <= apart for apart in settled.get(min(ids), ())):
            found.setdefault(ids, match)
    return sorted(found.values(), key=lambda match: -match.uses.total())


def _by_name(user: User, project: Project) -> Iterator[Match]:
    works = dict(documents_for(user, project).values_list("pk", "work"))
    rows = Name.objects.filter(project=project).values_list(
        "appearance__document", "appearance__character", "type", "key", "written", "uses"
    )
    slots: dict[_Slot, Match] = {}
    for document, character, type_, key, written, uses in rows.order_by("pk"):
        if document in works:
            slot = works[document], type_, key
            match = slots.get(slot) or slots.setdefault(slot, Match(written))
            match.uses[character] += uses
            match.documents.add(document)
    for one, root, written, words in typed_names(project):
        # The project's own characters may be in any work.
        for work in {one.work_id} if one.work_id else {None, *works.values()}:
            match = slots.setdefault((work, one.type, " ".join(words)), Match(written))
            match.add(Match("", Counter({root: 1}), {None}))
    people = {one.name for one in project.scheme.types if one.like == PERSON}
    for (work, type_, key), match in slots.items():
        for word in key.split() if " " in key and type_ in people else ():
            if part := slots.get((work, type_, word)):
                part.add(match)
    yield from slots.values()


def _kept_apart(project: Project) -> list[set[int]]:
    steps = project.cast_steps.filter(undone=False).exclude(action=Step.Action.MERGED)
    groups = list(steps.values_list("characters", flat=True))
    root = roots(project.characters.exclude(merged_into=None).only("merged_into")) if groups else {}
    return [{root.get(pk, pk) for pk in group} for group in groups]
