"""Decides whose layer an imported document becomes, and on which of the project's texts."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.db.models import Max
from django.utils.translation import gettext as _

from annotator.accounts.models import Project, User
from annotator.accounts.services import lock_project
from annotator.corpus.copies import Sketches, copies_among, sketches_of
from annotator.corpus.models import Document, TextRevision
from annotator.curation import approval
from annotator.curation.access import gold_for
from annotator.errors import ConflictError
from annotator.layers import exposure, operations, services
from annotator.layers.access import is_blind, layers_for
from annotator.layers.models import Layer, Operation
from annotator.layers.snapshots import Contents, contents_after
from coref import document as library
from coref.annotation import Annotation
from coref.corrections.annotations import carry
from coref.errors import InputError
from coref.formats.conversion.alignment import fingerprint, moved
from coref.formats.io.inception import CURATOR, Work
from coref.formats.io.output import file_stem
from coref.formats.notes import Notes, quoted
from coref.languages import language_for
from coref.text import wording


@dataclass(frozen=True)
class Destination:
    """Describes where imported mentions go: by default, into an open layer of whoever imports them.

    `document` takes every file, and with `separate` no existing document takes any.
    As `suggestions`, they go into no layer.
    """

    annotator: User | None = None
    gold: bool = False
    document: Document | None = None
    separate: bool = False
    suggestions: bool = False

    @property
    def is_finished_work(self) -> bool:
        return self.gold or self.annotator is not None


class Filling(NamedTuple):
    """Holds the rows of a new layer, and its snapshot if it is finished work."""

    change: operations.Rewrite
    snapshot: Contents | None


def filling_of(annotation: Annotation, project: Project, to: Destination) -> Filling:
    change = operations.filling(annotation, project.scheme)
    if not to.is_finished_work:
        return Filling(change, None)
    return Filling(change, contents_after(None, change, Operation.Origin.IMPORT))


def destination_in(
    project: Project,
    *,
    annotator: str = "",
    gold: bool = False,
    document: int | None = None,
    separate: bool = False,
    suggestions: bool = False,
) -> Destination:
    if suggestions and (annotator or gold):
        raise InputError(_("Suggestions are nobody’s work. Import as suggestions or as a layer."))
    if annotator and gold:
        raise InputError(_("Import as a member’s layer or as gold, not as both."))
    if document is not None and separate:
        raise InputError(_("Import onto a document or as separate documents, not both."))
    members = User.objects.filter(memberships__project=project)
    member = members.filter(username=annotator).first() if annotator else None
    if annotator and not member:
        raise InputError(
            _("%(name)s is not a member of this project. Add them first.")
            % {"name": quoted(annotator)}
        )
    found = None if document is None else project.documents.filter(pk=document).first()
    if document is not None and not found:
        raise InputError(_("This project has no document %(document)s.") % {"document": document})
    return Destination(member, gold, found, separate, suggestions)


def is_wanted(work: Work | None, destination: Destination) -> bool:
    """Says whether to import a person's file: gold takes the curator's, and a member their own.

    Raises InputError if there is no telling which is meant.
    """
    if not (work and destination.is_finished_work and len(work.authors) > 1):
        return True
    annotators = [author for author in work.authors if author != CURATOR]
    if destination.annotator and len(annotators) == 1:
        return work.author != CURATOR
    meant = destination.annotator.username if destination.annotator else CURATOR
    if meant.casefold() in map(str.casefold, work.authors):
        return str(work.author).casefold() == meant.casefold()
    raise InputError(
        _(
            "Several people worked on this document (%(names)s), and it is not clear whose work "
            "is meant. Import the one file that you mean."
        )
        % {"names": ", ".join(annotators)}
    )


def first_copies(project: Project, texts: Sketches) -> dict[int, Document]:
    """Returns the project's first document with the same text, for each text that has one."""
    copies = copies_among(texts, sketches_of(project.documents.all())) if texts else {}
    first = {key: min(found) for key, found in copies.items() if found}
    documents = project.documents.in_bulk(set(first.values()))
    return {key: documents[pk] for key, pk in first.items()}


def host_finder(
    project: Project, value: library.Document, destination: Destination, taken: Collection[int]
) -> Callable[[], Document | None]:
    """Returns what finds the project's document for a text, unless its file has `taken` that one.

    It must have, or have had, exactly these words, or the file's offsets would not fit it.
    """
    if destination.document or destination.separate:
        return lambda: destination.document
    return partial(_host, project, value, fingerprint(value.text.content), destination, taken)


def _host(
    project: Project,
    value: library.Document,
    words: str,
    destination: Destination,
    taken: Collection[int],
) -> Document | None:
    same = TextRevision.objects.filter(fingerprint=words)
    free = project.documents.filter(
        pk__in=list(same.values_list("document", flat=True)), archived=False
    )
    hosts = [
        [host for host in free if host.title == value.name],
        [host for host in free if _could_be_exported_as(host.title, value.name)],
        list(free) if destination.is_finished_work or destination.suggestions else [],
    ]
    return next((host for found in hosts for host in found if host.pk not in taken), None)


def _could_be_exported_as(title: str, name: str) -> bool:
    """Says whether the name is the title as an id or a file name spells it, or numbers it."""
    spellings = {title, "_".join(title.split()), file_stem(title), file_stem(title, as_title=True)}
    return not spellings.isdisjoint((name, re.sub(r"-[0-9]+$", "", name)))


def place_in_work(document: Document, title: str, position: int) -> None:
    """Puts a new document in the work with this title, or in a new one if its place is taken.

    The position is kept as it is, as a work's other documents may come in later files.
    """
    lock_project(document.project)
    works = document.project.works
    free = works.filter(title=title).exclude(documents__position=position)
    document.work, document.position = free.first() or works.create(title=title), position
    document.save(update_fields=("work", "position"))


def join_book(chapter: Document, title: str, work: int | None, *, new: bool) -> int | None:
    """Puts a new chapter last in the `work` of those before it, and returns that work's id.

    One that was there already gives its own work, so a book that was added in part is completed.
    """
    title = " ".join(title.split())
    if not new:
        return work or (chapter.work_id if chapter.work and chapter.work.title == title else None)
    lock_project(chapter.project)
    works = chapter.project.works
    chapter.work = works.filter(pk=work or 0).first() or works.create(title=title)
    chapter.position = (chapter.work.documents.aggregate(last=Max("position"))["last"] or 0) + 1
    chapter.save(update_fields=("work", "position"))
    return chapter.work_id


def move_onto(value: library.Document, host: Document, notes: Notes) -> Annotation:
    """Moves the file's annotation onto the document's present text."""
    same = host.revisions.filter(fingerprint=fingerprint(value.text.content))
    revision = same.order_by("number").last() or host.revision
    annotation = moved(value, revision.content, notes)
    language = language_for(host.project.language)
    for later in host.revisions.filter(number__gt=revision.number).order_by("number"):
        carried = carry(annotation, later.shift, language)
        for mention, _entity in carried.stranded:
            words = quoted(wording(revision.content, mention.spans))
            what = _("A mention was left out, as its words have since been corrected")
            notes.add(what, _("%(words)s in %(title)s") % {"words": words, "title": host})
        annotation, revision = carried.annotation, later
    return annotation


def was_imported(
    annotation: Annotation, host: Document, user: User, destination: Destination
) -> bool:
    """Says whether the same import was made before, however its layer has been edited since."""
    layers = layers_for(user).filter(document=host)
    if destination.gold:
        golds = gold_for(user).filter(document=host)
        layers = layers.filter(pk__in=golds.values("snapshot__layer"))
    elif destination.annotator:
        layers = layers.filter(owner=destination.annotator, kind=Layer.Kind.PERSONAL)
    imports = Operation.objects.filter(layer__in=layers, origin=Operation.Origin.IMPORT)
    return any(operation.delta.after == annotation for operation in imports)


def record_exposure(host: Document, user: User, to: Destination) -> None:
    if to.annotator != user and is_blind(user, host):  # the file is someone else's work
        exposure.record(host, user)


def add_layer(filling: Filling, revision: TextRevision, user: User, to: Destination) -> Layer:
    """Adds a layer, never in place of anyone's work. The text must be locked."""
    if to.annotator:
        _make_room(revision.document, to.annotator)
    layer = services.create_filled(
        revision=revision,
        user=to.annotator or user,
        kind=Layer.Kind.PERSONAL if to.annotator else Layer.Kind.IMPORTED,
        annotation=filling.change,
        origin=Operation.Origin.IMPORT,
    )
    contents = filling.snapshot
    if to.annotator:
        services.submit(layer=layer, user=to.annotator, version=layer.version, contents=contents)
    elif to.gold:
        approval.declare(layer=layer, user=user, contents=contents)
    return layer


def _make_room(host: Document, annotator: User) -> None:
    if own := host.layers.filter(owner=annotator, kind=Layer.Kind.PERSONAL).first():
        operations.lock(own)
        if not services.is_untouched(own):
            raise ConflictError(
                _("%(name)s already has a layer of “%(title)s”, which was kept.")
                % {"name": annotator, "title": host}
            )
        services.discard(layer=own, user=annotator)
