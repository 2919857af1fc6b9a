"""Decides which gold a person may explore. Everything else in this app starts from a `Scope`."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from annotator.accounts.models import Project, User
from annotator.characters.access import documents_for, work_for
from annotator.corpus.access import document_for
from annotator.corpus.models import Document, Work


class Chapter(NamedTuple):
    """A document that has gold, with its number of sentences."""

    pk: int
    title: str
    sentences: int


@dataclass(frozen=True)
class Scope:
    """The gold of a project, a work or a document, as far as the user is not blind to it."""

    user: User
    project: Project
    work: Work | None = None
    document: Document | None = None

    def __str__(self) -> str:
        return str(self.document or self.work or self.project)

    @property
    def narrowing(self) -> dict[str, int]:
        """Gives the query that asks for this part of the project."""
        parts = {"work": self.work, "document": self.document}
        return {name: part.pk for name, part in parts.items() if part}

    @property
    def documents(self) -> QuerySet[Document]:
        return self.narrowed(documents_for(self.user, self.project).exclude(outline=None))

    def narrowed(self, documents: QuerySet[Document]) -> QuerySet[Document]:
        found = documents.filter(work=self.work) if self.work else documents
        return found.filter(pk=self.document.pk) if self.document else found

    @cached_property
    def chapters(self) -> dict[int, Chapter]:
        """Gives the documents by their ids, in reading order: those of works first."""
        rows = self.documents.values_list("work", "position", "pk", "title", "outline__sentences")
        ordered = sorted(rows, key=lambda row: (row[0] is None, row))
        return {row[2]: Chapter(*row[2:]) for row in ordered}


def within(
    user: User, project: Project, work: int | None = None, document: int | None = None
) -> Scope:
    """Gives the project's gold, or that of a work or a document in it. Otherwise 404."""
    return Scope(
        user,
        project,
        None if work is None else get_object_or_404(project.works, pk=work),
        None if document is None else get_object_or_404(project.documents, pk=document),
    )


def of_work(user: User, pk: int) -> Scope:
    work = work_for(user, pk)
    return Scope(user, work.project, work=work)


def of_document(user: User, pk: int) -> Scope:
    document = document_for(user, pk)
    return Scope(user, document.project, document=document)
