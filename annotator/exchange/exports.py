"""Makes the files that people download. Each document in them says whether it was verified."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from io import BytesIO
from itertools import chain
from os import SEEK_END
from tempfile import SpooledTemporaryFile, TemporaryFile
from typing import IO

from django.core.exceptions import PermissionDenied
from django.db.models import Count, QuerySet, Sum
from django.utils.translation import gettext as _

from annotator.accounts.access import require_reviewer, reviews_in
from annotator.accounts.models import Project, User
from annotator.batches import in_batches
from annotator.characters import table
from annotator.characters.access import documents_for
from annotator.characters.ties import Ties, ties_in, with_ties
from annotator.corpus.models import Document
from annotator.corpus.services import document_value
from annotator.curation.access import gold_for
from annotator.curation.gold import corpus_of, held_in, is_held, loaded, value_of
from annotator.curation.models import Gold
from annotator.errors import ConflictError
from annotator.exchange.models import ExportRun
from annotator.layers import selectors
from annotator.layers.access import is_blind, layers_for
from annotator.layers.models import Layer
from coref import document as library
from coref import formats
from coref.annotation import Annotation
from coref.formats.io import limits, zips
from coref.formats.io.cast import FILENAME as CAST_TABLE
from coref.formats.io.output import UniqueNames, file_stem
from coref.formats.notes import Notes, by_file

_IN_MEMORY = 4 * limits.MIB
_FOLDERS: dict[str, str] = {
    Layer.Kind.PERSONAL: "layers",
    Layer.Kind.IMPORTED: "imported",
    Layer.Kind.REOPENED: "reopened",
}


@dataclass(frozen=True)
class Export:
    """`notes` say what the file could not hold as it is. A large `file` waits on disk."""

    filename: str
    media_type: str
    file: IO[bytes]
    notes: list[str]

    @property
    def is_large(self) -> bool:
        return self.file.seek(0, SEEK_END) > _IN_MEMORY

    def discard(self) -> None:
        self.file.close()


@dataclass(frozen=True)
class Contents:
    """Gathers the ids of the work that goes into a file, and calls `advance` at each document."""

    advance: Callable[[], None] = lambda: None
    golds: list[int] = field(default_factory=list)
    layers: list[int] = field(default_factory=list)


def size_of(project: Project, user: User, scope: str) -> tuple[int, int]:
    """Counts the documents that an export would write, and their words."""
    documents = project.documents.filter(archived=False)
    golds = gold_for(user).filter(document__in=documents)
    found = golds.aggregate(count=Count("pk"), words=Sum("snapshot__revision__word_count"))
    sizes = [found]
    if scope == ExportRun.Scope.EVERYTHING:
        layers = _layers_beside(golds, documents)
        bare = documents.exclude(pk__in=golds.values("document"))
        first = bare.exclude(pk__in=layers.values("document")).filter(revisions__number=1)
        sizes += [
            layers.aggregate(count=Count("pk"), words=Sum("revision__word_count")),
            first.aggregate(count=Count("pk"), words=Sum("revisions__word_count")),
        ]
    return sum(one["count"] for one in sizes), sum(one["words"] or 0 for one in sizes)


def export_scope(
    project: Project, user: User, scope: str, format_name: str, contents: Contents
) -> Export:
    if scope == ExportRun.Scope.CAST:
        return _export_cast(project, user, contents)
    if scope == ExportRun.Scope.EVERYTHING:
        return _export_everything(project, user, format_name, contents)
    return export_project(project, user, format_name, contents)


def export_project(
    project: Project, user: User, format_name: str, contents: Contents | None = None
) -> Export:
    require_reviewer(project, user)
    golds = corpus_of(project) | held_in(project)
    return _export_gold(golds, user, project.name, format_name, contents or Contents())


def export_layer(layer: Layer, format_name: str) -> Export:
    return _export([_unverified(layer)], layer.document.title, "unverified", format_name)


def export_document(document: Document, user: User, format_name: str) -> Export:
    if not reviews_in(document.project, user) and is_blind(user, document):
        raise PermissionDenied(_("The gold is hidden from you until you submit your own layer."))
    golds = document.golds.filter(current=True)
    return _export_gold(golds, user, document.title, format_name, Contents())


def _export_everything(
    project: Project, user: User, format_name: str, contents: Contents
) -> Export:
    """Zips a file of the gold, one of each person's layers, one of other texts, and the cast."""
    require_reviewer(project, user)
    target = formats.writable(format_name)
    documents = project.documents.filter(archived=False)
    if not documents.exists():
        raise ConflictError(_("This project has no documents yet."))
    noted, withheld = [], Notes()

    def files() -> Iterator[tuple[str, IO[bytes]]]:
        golds = Gold.objects.filter(document__in=documents, current=True)
        golds = _visible(golds, user, withheld)
        cast = table.cast_of(project, golds)
        listed = table.Table(cast)
        tied = _listing(_tied(golds, cast.ties, contents), listed)
        gold = [("gold", tied)] if golds.exists() else []
        for stem, values in chain(gold, _other_parts(documents, golds, user, withheld, contents)):
            with TemporaryFile() as part:
                written = formats.write_to(part, values, target)
                noted.append((stem + written.extension, written.notes))
                yield stem + written.extension, part
        listed.add_absent()
        if listed:
            yield CAST_TABLE, BytesIO(listed.as_csv())

    file = _spooled()
    zips.pack(files(), file)
    filename = f"{file_stem(project.name)}.everything.zip"
    return Export(filename, "application/zip", file, withheld.lines() + by_file(noted))


def _export_cast(project: Project, user: User, contents: Contents) -> Export:
    """Gives the table of every character that the user may see."""
    golds = Gold.objects.filter(document__in=documents_for(user, project), current=True)
    cast, file = table.cast_of(project, golds, whole=True), _spooled()
    listed = table.Table(cast)
    for value in _tied(golds, cast.ties, contents):
        listed.add(value)
    listed.add_absent()
    file.write(listed.as_csv())
    filename = f"{file_stem(project.name)}.{CAST_TABLE}"
    return Export(filename, "text/csv; charset=utf-8", file, [])


def _listing(values: Iterable[library.Document], listed: table.Table) -> Iterator[library.Document]:
    for value in values:
        listed.add(value)
        yield value


def _other_parts(
    documents: QuerySet[Document],
    golds: QuerySet[Gold],
    user: User,
    notes: Notes,
    contents: Contents,
) -> Iterator[tuple[str, Iterable[library.Document]]]:
    layers = _layers_beside(golds, documents)
    visible = layers_for(user).filter(pk__in=layers)
    for owner, title in layers.exclude(pk__in=visible).values_list(
        "owner__username", "document__title"
    ):
        notes.add(
            _("A layer that you may not see yet was left out"),
            _("%(owner)s’s layer of %(title)s") % {"owner": owner, "title": title},
        )
    unique = UniqueNames()
    for kind, owner in sorted(visible.order_by().values_list("kind", "owner__username").distinct()):
        own = visible.filter(kind=kind, owner__username=owner).order_by("document_id", "pk")
        stem = unique(f"{_FOLDERS[kind]}/{file_stem(owner)}")
        yield stem, _layers(own, contents)

    bare = documents.exclude(pk__in=golds.values("document"))
    bare = bare.exclude(pk__in=visible.values("document"))
    if bare.exists():
        yield "texts", _texts(bare, contents)


def _layers_beside(golds: QuerySet[Gold], documents: QuerySet[Document]) -> QuerySet[Layer]:
    return Layer.objects.filter(document__in=documents, kind__in=_FOLDERS).exclude(
        kind=Layer.Kind.IMPORTED, pk__in=golds.values("snapshot__layer")
    )


def _tied(
    golds: QuerySet[Gold], ties: Mapping[int, Ties], contents: Contents
) -> Iterator[library.Document]:
    for gold in loaded(golds):
        contents.advance()
        contents.golds.append(gold.pk)
        yield with_ties(value_of(gold), ties.get(gold.pk, {}))


def _layers(layers: QuerySet[Layer], contents: Contents) -> Iterator[library.Document]:
    for layer in in_batches(layers):
        contents.advance()
        contents.layers.append(layer.pk)
        yield _unverified(layer)


def _texts(documents: QuerySet[Document], contents: Contents) -> Iterator[library.Document]:
    for document in in_batches(documents.select_related("work")):
        contents.advance()
        yield document_value(document.revision, Annotation())


def _unverified(layer: Layer) -> library.Document:
    annotation = selectors.current(layer)  # first, as it may bring the layer to a later revision
    revision = layer.document.revisions.defer("normalized").get(pk=layer.revision_id)
    return document_value(revision, annotation, status="unverified", annotator=layer.owner.username)


def _visible(golds: QuerySet[Gold], user: User, notes: Notes) -> QuerySet[Gold]:
    visible = golds.filter(pk__in=gold_for(user))
    for title in golds.exclude(pk__in=visible).values_list("document__title", flat=True):
        notes.add(_("Gold is left out until you have submitted your own layer of it"), title)
    for title in visible.filter(is_held()).values_list("document__title", flat=True):
        notes.add(_("Gold is left out until a manager decides about its stranded mentions"), title)
    return visible.filter(~is_held())


def _export_gold(
    golds: QuerySet[Gold], user: User, title: str, format_name: str, contents: Contents
) -> Export:
    withheld = Notes()
    visible = _visible(golds, user, withheld)
    if not visible.exists():
        raise ConflictError(" ".join(withheld.lines()) or _("Nothing here has been approved yet."))
    export = _export(_tied(visible, ties_in(visible), contents), title, "gold", format_name)
    export.notes.extend(withheld.lines())
    return export


def _export(
    values: Iterable[library.Document], title: str, status: str, format_name: str
) -> Export:
    target, file = formats.writable(format_name), _spooled()
    rest = iter(values)
    first = next(rest)
    written = formats.write_to(file, chain([first], rest), target)
    is_named_by_file = target.files_writer and written.extension in target.extensions
    stem = file_stem(first.name, as_title=True) if is_named_by_file else file_stem(title)
    filename = f"{stem}.{status}{written.extension}"
    return Export(filename, written.media_type, file, written.notes)


def _spooled() -> IO[bytes]:
    return SpooledTemporaryFile(_IN_MEMORY)
