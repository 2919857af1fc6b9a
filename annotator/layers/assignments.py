"""Decides who is to annotate what."""

import random
from collections import Counter
from collections.abc import Sequence

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotator.accounts.access import active_members, require_manager
from annotator.accounts.models import Project, User
from annotator.corpus.models import Document, TextRevision
from annotator.corpus.services import lock_text, lock_texts
from annotator.errors import ConflictError
from annotator.layers import exposure, rounds
from annotator.layers.models import Assignment, Layer, Verifier
from coref.errors import InputError


def with_words(documents: QuerySet[Document]) -> QuerySet[Document]:
    """Gives each a `words`, the length of its present text."""
    revisions = TextRevision.objects.filter(document=OuterRef("pk")).order_by("-number")
    return documents.annotate(words=Subquery(revisions.values("word_count")[:1]))


def unassigned(project: Project) -> QuerySet[Document]:
    """Returns the documents that are not assigned to a member, and have no layer."""
    members = project.memberships.filter(user__is_active=True).values("user")
    return project.documents.filter(
        ~Exists(Assignment.objects.filter(document=OuterRef("pk"), user__in=members)),
        ~Exists(Layer.objects.filter(document=OuterRef("pk"))),
        archived=False,
    )


@transaction.atomic
def assign(*, document: Document, user: User, usernames: Sequence[str]) -> None:
    require_manager(document.project, user)
    lock_text(document)
    people = members_named(document.project, usernames)
    if document.practice or document.archived:
        raise ConflictError(_("A practice or archived document cannot be assigned."))
    for person in people:
        exposure.record_if_readable(document, person)
    rounds.begin(document)
    # One condition for a document, so that agreement can be compared between the two.
    assisted = document.assignments.values_list("assisted", flat=True).first()
    if assisted is None:
        assisted = _Conditions(document.project).choose(len(people))
    begun = dict(document.layers.filter(kind=Layer.Kind.PERSONAL).values_list("owner", "assisted"))
    for person in people:
        document.assignments.get_or_create(
            user=person, defaults={"assisted": begun.get(person.pk, assisted)}
        )


@transaction.atomic
def unassign(*, document: Document, user: User, username: str) -> None:
    """Takes an assignment back. A layer that they have begun stays theirs."""
    require_manager(document.project, user)
    lock_text(document)
    removed, _counts = document.assignments.filter(user__username=username).delete()
    if not removed:
        raise InputError(_("This document is not assigned to %(name)s.") % {"name": username})
    rounds.end_if_complete(document)


@transaction.atomic
def share_out(
    *,
    project: Project,
    user: User,
    usernames: Sequence[str],
    overlap: int,
    copies: int = 2,
    verify: bool = False,
) -> list[Assignment]:
    """Gives out every unassigned document, so that each person gets about as many words.

    `overlap` percent of them, chosen at random, go to `copies` people each, and the rest to one.
    With `verify`, each of the rest gets another of the people as its verifier.
    """
    require_manager(project, user)
    documents = lock_texts(project.documents.all())
    people = members_named(project, usernames)
    if overlap and copies > len(people):
        sentence = ngettext(
            "This overlap needs at least %(count)s person.",
            "This overlap needs at least %(count)s people.",
            copies,
        )
        raise InputError(sentence % {"count": copies})
    if verify and len(people) < 2:
        raise InputError(_("To verify each other’s work, choose at least two people."))
    words = dict(with_words(unassigned(project)).values_list("pk", "words"))  # type: ignore[misc]
    if not words:
        raise ConflictError(_("Every document is already assigned or begun."))
    order = random.Random(project.pk).sample(list(words), len(words))
    shared = set(order[: round(len(order) * overlap / 100)])
    sizes = {pk: copies if pk in shared else 1 for pk in order}
    conditions = _Conditions(project)
    assisted = {pk: conditions.choose(size) for pk, size in sizes.items()}
    teams = _teams(people, words, sizes)
    for document in documents:
        if document.pk in shared:
            rounds.begin(document)
    if verify:
        following = dict(zip(people, people[1:] + people[:1], strict=True))
        alone = [pk for pk in words if pk not in shared]
        asked = [Verifier(document_id=pk, user=following[teams[pk][0]]) for pk in alone]
        Verifier.objects.bulk_create(asked, ignore_conflicts=True)
    return Assignment.objects.bulk_create(
        Assignment(document_id=pk, user=person, assisted=assisted[pk])
        for pk in words
        for person in teams[pk]
    )


def _teams(
    people: list[User], words: dict[int, int], sizes: dict[int, int]
) -> dict[int, list[User]]:
    """Chooses the people for each document.

    The least busy person gets the next document, with those whom they have met least.
    """
    load: Counter[User] = Counter()
    met: Counter[tuple[User, User]] = Counter()
    teams: dict[int, list[User]] = {}
    for pk in sorted(words, key=lambda pk: (-sizes[pk], -words[pk])):
        team = teams[pk] = []
        while len(team) < sizes[pk]:
            free = [person for person in people if person not in team]
            strangers = [(sum(met[p, other] for other in team), load[p]) for p in free]
            team.append(free[strangers.index(min(strangers))])
        load.update(dict.fromkeys(team, words[pk]))
        met.update((one, other) for one in team for other in team)
    return teams


class _Conditions:
    """Keeps the share of assignments without suggestions as near the project's as it can be."""

    def __init__(self, project: Project) -> None:
        so_far = Assignment.objects.filter(document__project=project).aggregate(
            total=Count("pk"), unassisted=Count("pk", filter=Q(assisted=False))
        )
        self._total, self._unassisted = so_far["total"], so_far["unassisted"]
        self._percent = project.unassisted_percent

    def choose(self, size: int) -> bool:
        """Says whether the next `size` assignments get suggestions."""
        self._total += size
        assisted: bool = self._unassisted + size / 2 > self._total * self._percent / 100
        self._unassisted += 0 if assisted else size
        return assisted


def members_named(project: Project, usernames: Sequence[str]) -> list[User]:
    """Finds the people to be given work. With a text locked, none of them can leave meanwhile."""
    people = list(active_members(project).filter(username__in=usernames))
    if missing := set(usernames) - {person.username for person in people}:
        if project.memberships.filter(user__username=min(missing)).exists():
            raise InputError(
                _("%(name)s is deactivated, and cannot be given work.") % {"name": min(missing)}
            )
        raise InputError(_("%(name)s is not a member of this project.") % {"name": min(missing)})
    if not people:
        raise InputError(_("Choose at least one person."))
    return people
