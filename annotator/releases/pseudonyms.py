"""Decides what a release calls the people who made it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from random import SystemRandom

import regex
from django.db import transaction
from django.db.models import Q

from annotator.accounts.models import Project, User
from annotator.accounts.services import lock_project
from coref.document import Document
from coref.messages import Message, message, verbatim

_MOST_PLACES = 5
_LETTER = r"[\p{L}\p{M}\p{N}]"


def people_of(project: Project) -> list[User]:
    """Returns its members, and those who have left work in it."""
    authors = project.documents.values("layers__owner")
    approvers = project.documents.values("golds__approved_by")
    members = project.memberships.values("user")
    return list(User.objects.filter(Q(pk__in=authors) | Q(pk__in=approvers) | Q(pk__in=members)))


@transaction.atomic
def pseudonyms_in(project: Project) -> dict[str, str]:
    """Returns the pseudonyms by username.

    New ones are dealt at random, so that their order tells nothing.
    """
    lock_project(project)
    known = set(project.pseudonyms.values_list("user", flat=True))
    newcomers = [person for person in people_of(project) if person.pk not in known]
    SystemRandom().shuffle(newcomers)
    for number, person in enumerate(newcomers, len(known) + 1):
        project.pseudonyms.create(user=person, number=number)
    return {name.user.username: str(name) for name in project.pseudonyms.select_related("user")}


class UsernameFinder:
    """Finds usernames in what people wrote or imported. It may be the story's own word, so it is
    reported and never replaced.
    """

    def __init__(self, usernames: Iterable[str]) -> None:
        self._places: dict[str, list[Message]] = defaultdict(list)
        self._names = regex.compile(
            rf"(?<!{_LETTER})\L<names>(?!{_LETTER})", regex.IGNORECASE, names=list(usernames)
        )

    def read(self, words: str, place: Message) -> None:
        for name in dict.fromkeys(self._names.findall(words)):
            self._places[name].append(place)

    def read_document(self, document: Document) -> None:
        title, description = document.name, "\n".join(_description(document))
        self.read(document.text.content, message("release.in_text", title=title))
        self.read(description, message("release.in_description", title=title))

    def warnings(self) -> Iterator[Message]:
        for name, places in self._places.items():
            more = [verbatim("…")] if len(places) > _MOST_PLACES else []
            yield message("release.username", name=name, places=places[:_MOST_PLACES] + more)


def _description(document: Document) -> Iterator[str]:
    yield document.name
    yield from document.credited().metadata.values()
    for mention in document.annotation.mentions:
        yield from mention.fields.values()
        yield from chain(*mention.attributes.items())
    for entity in document.annotation.entities:
        yield from filter(None, (entity.name, entity.type, *chain(*entity.attributes.items())))
    for block in document.treebank:
        yield from (comment for comment in block.comments if not comment.strip().startswith("text"))
