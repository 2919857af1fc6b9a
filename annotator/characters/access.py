"""Decides who may see a character.

One that a reviewer has typed or edited is the project's, like its guidelines. Any other is
someone's work on a document, and is seen only through a document that the viewer is not blind to.
"""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from annotator.accounts.access import projects_of
from annotator.accounts.models import Project, User
from annotator.characters.appearances import roots
from annotator.characters.models import Appearance
from annotator.corpus.models import Character, Document, Work
from annotator.layers.access import blind_to


def documents_for(user: User, project: Project) -> QuerySet[Document]:
    """Gives the documents whose gold, where they have any, the user may explore."""
    return project.documents.filter(~blind_to(user, "pk"), archived=False, practice=False)


def appearances_for(user: User, project: Project) -> QuerySet[Appearance]:
    return Appearance.objects.filter(document__in=documents_for(user, project).values("pk"))


def characters_for(user: User, project: Project) -> QuerySet[Character]:
    seen = appearances_for(user, project).values("character")
    return project.characters.filter(Q(edited=True) | Q(pk__in=seen), merged_into=None)


def character_for(user: User, pk: int) -> Character:
    """Returns the character, or the one that it was merged into. Otherwise 404."""
    asked = get_object_or_404(Character.objects.filter(project__in=projects_of(user)), pk=pk)
    here = documents_for(user, asked.project).filter(pk=OuterRef("document"))
    seen = Appearance.objects.filter(Exists(here), character=OuterRef("pk"))
    visible = Character.objects.filter(Q(edited=True) | Exists(seen))
    return get_object_or_404(visible.select_related("project", "work"), pk=roots([asked])[pk])


def work_for(user: User, pk: int) -> Work:
    works = Work.objects.filter(project__in=projects_of(user)).select_related("project")
    return get_object_or_404(works, pk=pk)
