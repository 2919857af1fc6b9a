"""Brings files and pasted text into a project."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from pathlib import PurePosixPath

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from annotator.accounts import audit
from annotator.accounts.access import require_manager
from annotator.accounts.models import Project, User
from annotator.corpus.copies import sketches_of
from annotator.corpus.models import Document, TextRevision
from annotator.corpus.services import (
    DESCRIPTORS,
    lock_text,
    lock_wording,
    new_revision,
    place_of,
    store_document,
)
from annotator.errors import ConflictError
from annotator.exchange import destinations, uploads
from annotator.exchange.cast import describe_characters
from annotator.exchange.destinations import Destination, Filling
from annotator.exchange.items import Item, items_of
from annotator.exchange.reports import Report, Step, documents_of, report_of
from annotator.exchange.uploads import Given
from annotator.jobs.parts import Turn
from annotator.jobs.turns import Turns
from annotator.layers.signals import work_changed
from annotator.locking import writing
from annotator.suggestions import outside
from coref import document as library
from coref.annotation import Annotation
from coref.corrections import artifacts
from coref.errors import InputError
from coref.formats.conversion.attributes import with_attributes
from coref.formats.notes import Notes, quoted

_LONGEST_POSITION = 10  # digits, beyond which the column would overflow


def import_sources(
    *,
    project: Project,
    user: User,
    sources: Sequence[Given],
    described: Mapping[str, str],
    clean: Collection[artifacts.Sort] = (),
    chapters: bool = False,
    destination: Destination | None = None,
) -> Report:
    """Reads every file, then imports those that could be read, and reports the others."""
    require_manager(project, user)
    items = list(items_of(uploads.read_sources(sources, project), clean, chapters=chapters))
    importer, turns = Importer(project, user, described, destination or Destination()), Turns()
    for item in items:
        importer.add(item, turns.take)
    importer.record()
    return report_of(importer.steps, importer.notes_on_copies())


def import_files(
    *,
    project: Project,
    user: User,
    files: Iterable["UploadedFile[bytes]"],
    described: Mapping[str, str],
    paths: Sequence[str] = (),
    clean: Collection[artifacts.Sort] = (),
    destination: Destination | None = None,
) -> Report:
    return import_sources(
        project=project,
        user=user,
        sources=uploads.sources_of(files, paths),
        described=described,
        clean=clean,
        destination=destination,
    )


@dataclass(frozen=True)
class _Plan:
    """Holds what is worked out for a document before its transaction.

    `revision` is the present one of the `host`, or a new document's, not yet saved. There is a
    `filling` if the file gives a layer.
    """

    value: library.Document
    annotation: Annotation
    host: Document | None
    revision: TextRevision
    filling: Filling | None
    notes: Notes


@dataclass(frozen=True)
class Importer:
    """Adds items in order. `steps` say what became of those that came before."""

    project: Project
    user: User
    described: Mapping[str, str]
    destination: Destination
    steps: list[Step] = field(default_factory=list)

    def add(self, item: Item, turn: Turn, keep: Callable[[Step], None] = lambda _: None) -> None:
        """Adds an item, or refuses it, and calls `keep` in the same transaction."""
        require_manager(self.project, self.user)
        result = item.result
        blank = Step(item.file, result.path, file_notes=result.notes)
        which = ""
        try:
            if result.problem:
                raise InputError(result.problem)
            is_wanted = not result.documents or destinations.is_wanted(
                result.work, self.destination
            )
            if item.is_one_of_several:
                which = f", {quoted(result.documents[0].name)}"
            write = self._prepare(item, blank) if is_wanted else partial(_skipped, item, blank)
            with turn():
                keep(step := write())
        except (InputError, ConflictError) as error:
            with turn():
                keep(step := replace(blank, problem=f"{result.path}{which}: {error}"))
        self.steps.append(step)

    def catch_up(self) -> None:
        """Works out what follows from the last layer, in case its process ended before that."""
        for document in documents_of([step for step in self.steps[-1:] if step.layer]).values():
            with writing():
                lock_text(document)
                work_changed.send(document)

    def notes_on_copies(self) -> list[str]:
        """Notes each new document whose text the project had, or got earlier in this import."""
        added, notes = documents_of([step for step in self.steps if step.new]), Notes()
        copies = destinations.first_copies(self.project, sketches_of(added))
        for document in added.values():
            if (earlier := copies.get(document.pk)) and earlier != document:
                like = (
                    _("%(title)s is like %(other)s (archived)")
                    if earlier.archived
                    else _("%(title)s is like %(other)s")
                )
                what = _("A text was added although the project already has its words")
                notes.add(
                    what, like % {"title": quoted(document.title), "other": quoted(earlier.title)}
                )
        return notes.lines()

    def record(self) -> None:
        layers = sum(step.layer is not None for step in self.steps)
        if layers and self.destination.is_finished_work:
            audit.record(
                self.project,
                self.user,
                "imported.gold" if self.destination.gold else "imported",
                count=layers,
                member=self.destination.annotator or "",
            )

    def _prepare(self, item: Item, step: Step) -> Callable[[], Step]:
        """Does the computing, and returns what does the writing."""
        if item.result.cast:
            return partial(self._describe, item, step)
        if not item.result.documents:
            return lambda: step
        earlier = list(takewhile(lambda one: one.file == item.file, reversed(self.steps)))
        taken = {one.document for one in earlier if one.document}
        work = next((one.work for one in earlier if one.work), None)
        [value] = item.result.documents
        find_host = destinations.host_finder(self.project, value, self.destination, taken)
        planned = self._plan(item, find_host())

        def write() -> Step:
            scheme = self.project.scheme
            self.project.refresh_from_db(fields=["scheme"])
            lock_wording(self.project, value.text.content)
            if host := find_host():
                lock_text(host)
            is_current = host == planned.host and (not host or host.revision == planned.revision)
            is_current &= scheme == self.project.scheme
            plan = planned if is_current else self._plan(item, host)
            document = plan.host or self._store(plan, item)
            done = replace(step, document=document.pk, new=not plan.host)
            if item.result.book:
                joined = destinations.join_book(document, item.result.book, work, new=done.new)
                done = replace(done, work=joined)
            fill = self._suggest if self.destination.suggestions else self._add_layer
            return replace(fill(plan, item, document, done), notes=plan.notes.cases)

        return write

    def _plan(self, item: Item, host: Document | None) -> _Plan:
        [value], to = item.result.documents, self.destination
        scheme, notes = self.project.scheme, Notes()
        named = with_attributes(scheme.with_names(value.annotation), scheme, notes)
        typed = {key: text for key, text in self.described.items() if text}
        value = _described(replace(value, annotation=named), typed, notes)
        if host is None:
            annotation, revision = named, new_revision(value.text, value.treebank)
        else:
            host.project, revision = self.project, host.revision
            annotation = destinations.move_onto(value, host, notes)
        if to.is_finished_work:
            layered = not (item.is_raw or item.is_unworked)
        else:
            layered = bool(named.mentions) and not to.suggestions
        filling = destinations.filling_of(annotation, self.project, to) if layered else None
        return _Plan(value, annotation, host, revision, filling, notes)

    def _describe(self, item: Item, step: Step) -> Step:
        notes = Notes()
        changed = describe_characters(self.project, item.result.cast, item.tied, notes)
        return replace(step, characters=changed, notes=notes.cases)

    def _store(self, plan: _Plan, item: Item) -> Document:
        """Stores a new document, in the work that its file names unless it is a book's chapter."""
        metadata = dict(plan.value.metadata)
        title, position = " ".join(metadata.get("work", "").split()), metadata.get("position", "")
        is_placed = title and position.isdecimal() and len(position) < _LONGEST_POSITION
        if is_placed:
            del metadata["work"], metadata["position"]
        value = replace(plan.value, metadata=metadata)
        document = store_document(
            project=self.project, user=self.user, value=value, revision=plan.revision
        ).document
        if is_placed and not item.result.book:
            destinations.place_in_work(document, title, int(position))
        return document

    def _add_layer(self, plan: _Plan, item: Item, document: Document, step: Step) -> Step:
        to, annotation, notes = self.destination, plan.annotation, plan.notes
        if plan.host:
            if not plan.filling or destinations.was_imported(annotation, document, self.user, to):
                what = _("Nothing was added for what the project already has")
                which = {"path": step.path, "title": quoted(document.title)}
                notes.add(what, _("%(path)s is %(title)s") % which)
                return step
            _note_what_stays(plan.value, document, notes)
            destinations.record_exposure(document, self.user, to)
        if not plan.filling:
            if to.is_finished_work and item.is_unworked:
                notes.add(_("A text got no layer, as nobody has worked on it"), step.path)
            elif to.is_finished_work:
                notes.add(_("A text got no layer, as its format holds no mentions"), step.path)
            return step
        self._note_labels(plan.value, annotation, notes)
        layer = destinations.add_layer(plan.filling, plan.revision, self.user, to)
        whose = _("Gold") if to.gold else str(layer)
        return replace(_counted(step, annotation), layer=layer.pk, whose=whose)

    def _suggest(self, plan: _Plan, item: Item, document: Document, step: Step) -> Step:
        annotation, notes = plan.annotation, plan.notes
        if not annotation.mentions:
            what = _("A text got no suggestions, as the file has no mentions for it")
            notes.add(what, plan.value.name)
            return step
        for name in dict.fromkeys(entity.type for entity in annotation.entities):
            if name and name not in self.project.scheme.offered:
                notes.add(
                    _("A type that the project does not offer is not suggested"), quoted(name)
                )
        outside.store(
            revision=plan.revision,
            user=self.user,
            source=outside.Source.FILE,
            name=PurePosixPath(item.result.path).name,
            annotation=annotation,
        )
        return replace(_counted(step, annotation), whose=_("Suggestions"), suggested=True)

    def _note_labels(self, value: library.Document, annotation: Annotation, notes: Notes) -> None:
        if not annotation.mentions:
            notes.add(_("A layer was added with no mentions, as the file has none"), value.name)
        for name in dict.fromkeys(entity.type for entity in annotation.entities):
            if name and name not in self.project.scheme.type:
                what = _(
                    "A type that the project does not list was kept. Adopt or map it under “Types "
                    "and attributes”"
                )
                notes.add(what, quoted(name))
        given = (
            one.attributes for side in (annotation.entities, annotation.mentions) for one in side
        )
        for name in dict.fromkeys(name for attributes in given for name in attributes):
            if name not in self.project.scheme.attribute:
                what = _(
                    "An attribute that the project does not list was kept. Add it under “Types "
                    "and attributes”"
                )
                notes.add(what, quoted(name))
        if value.credited().metadata != value.metadata:
            what = _("What the file says about who annotated and verified it was not kept")
            notes.add(what, value.name)


def _skipped(item: Item, step: Step) -> Step:
    what = _("A file was skipped, as its document has the work that was asked for")
    return replace(step, notes=[(what, 1, [item.result.path])])


def _counted(step: Step, annotation: Annotation) -> Step:
    return replace(step, mentions=len(annotation.mentions), entities=len(annotation.entities))


def _described(value: library.Document, typed: Mapping[str, str], notes: Notes) -> library.Document:
    """Fills in, from what was typed, only what the file does not say under any spelling."""
    stated = {
        key.lower().replace("license", "licence"): text
        for key, text in value.metadata.items()
        if text.strip()
    }
    filled = {key: stated.get(key, text) for key, text in typed.items()}
    for key, text in filled.items():
        if text != typed[key]:
            what = _("A file kept its own source, genre or licence, not the one that was typed")
            notes.add(
                what,
                _("%(text)s in %(title)s") % {"text": quoted(text), "title": quoted(value.name)},
            )
    return replace(value, metadata=value.metadata | filled)


def _note_what_stays(value: library.Document, host: Document, notes: Notes) -> None:
    revision = host.revision
    text = revision.text
    if (text.words, text.sentence_of) != (value.text.words, value.text.sentence_of):
        notes.add(_("A document kept its own words and sentences, not the file’s"), host.title)
    if value.treebank and value.treebank != revision.blocks:
        notes.add(_("A document did not take the file’s other CoNLL-U columns"), host.title)
    has = host.metadata | {key: getattr(host, key) for key in DESCRIPTORS} | place_of(host)
    if not value.credited().metadata.items() <= has.items():
        notes.add(_("A document kept its own description, not the file’s"), host.title)
