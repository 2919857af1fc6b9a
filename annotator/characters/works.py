"""Puts documents in a work, in order."""

from collections.abc import Sequence
from functools import partial

from django.utils.translation import gettext as _

from annotator.accounts.access import require_manager
from annotator.accounts.models import Project, User
from annotator.characters.appearances import follow_gold
from annotator.characters.models import Listing
from annotator.corpus.models import Work
from annotator.corpus.services import lock_texts
from annotator.errors import ConflictError
from annotator.locking import afterwards, writing
from coref.errors import InputError


@writing()
def arrange(
    *,
    project: Project,
    user: User,
    work: Work | None = None,
    title: str | None = None,
    documents: Sequence[int] | None = None,
) -> Work:
    """Makes a work, or changes one. `documents` are all of its own, in order.

    A character that rose from a document moves with it. No tie changes.
    """
    require_manager(project, user)
    work = work or Work(project=project)
    work.title = " ".join((work.title if title is None else title).split())
    if not work.title:
        raise InputError(_("A work needs a title."))
    work.save()
    if documents is None:
        return work
    places = {pk: place for place, pk in enumerate(dict.fromkeys(documents), start=1)}
    touched = list(project.documents.filter(pk__in=places) | work.documents.all())
    if unknown := places.keys() - {document.pk for document in touched}:
        raise InputError(_("This project has no document %(id)s.") % {"id": min(unknown)})
    lock_texts(project.documents.filter(pk__in=[document.pk for document in touched]))
    for document in touched:
        if document.work_id not in (None, work.pk):
            raise ConflictError(
                _("“%(title)s” is in the work “%(work)s”. Take it out of that first.")
                % {"title": document, "work": document.work}
            )
        before = document.work_id
        document.work = work if document.pk in places else None
        document.position = places.get(document.pk, 0)
        document.save(update_fields=("work", "position"))
        if document.work_id != before:
            Listing.objects.filter(document=document).delete()
            afterwards(partial(follow_gold, document, again=True))
    return work
