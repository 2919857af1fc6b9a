"""Brings files and pasted text into a project."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.translation import gettext as _

from annotator.accounts import audit
from annotator.accounts.access import require_manager
from annotator.accounts.models import Project, User
from annotator.characters.works import arrange
from annotator.corpus.copies import sketches_of
from annotator.corpus.models import Document
from annotator.corpus.services import DESCRIPTORS, lock_text, lock_wording, place_of, store_document
from annotator.errors import ConflictError
from annotator.exchange import destinations, uploads
from annotator.exchange.destinations import Destination
from annotator.exchange.uploads import Given
from annotator.suggestions import outside
from coref import document as library
from coref.annotation import Annotation
from coref.corrections import artifacts
from coref.errors import InputError
from coref.formats import ImportResult
from coref.formats.conversion.attributes import with_attributes
from coref.formats.notes import Notes, by_file, quoted

_LONGEST_POSITION = 10  # digits, beyond which the column would overflow


@dataclass(frozen=True)
class Outcome:
    """Holds what became of one document of a file. With no layer and nothing `new`, it was there.

    `layer` is an id, as the row would keep its whole text in memory until the batch ends.
    """

    path: str
    document: Document
    new: bool
    layer: int | None = None
    whose: str = ""
    mentions: int = 0
    entities: int = 0
    suggested: bool = False


@dataclass
class Report:
    """Holds an import's result. `problems` name what was refused, and `notes` what was changed."""

    outcomes: list[Outcome] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def documents(self) -> list[Document]:
        return list(dict.fromkeys(outcome.document for outcome in self.outcomes))

    @property
    def totals(self) -> dict[str, int]:
        """Counts what was added."""
        return {
            "documents": sum(outcome.new for outcome in self.outcomes),
            "layers": sum(outcome.layer is not None for outcome in self.outcomes),
            "suggested": sum(outcome.suggested for outcome in self.outcomes),
            "mentions": sum(outcome.mentions for outcome in self.outcomes),
            "entities": sum(outcome.entities for outcome in self.outcomes),
        }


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
    """Imports each file that can be read, and reports the others.

    Each document has a transaction of its own, so that a corpus does not hold up people's saves.
    """
    require_manager(project, user)
    given = {key: text for key, text in described.items() if text}
    importer = _Importer(project, user, given, destination or Destination())
    report, noted = Report(), []
    for result in uploads.read_sources(sources, project):
        result = uploads.prepared(result, clean, chapters=chapters)
        if result.problem:
            report.problems.append(f"{result.path}: {result.problem}")
        noted.append((result.path, result.notes))
        importer.add_all(result, report)
    importer.note_copies([outcome.document for outcome in report.outcomes if outcome.new])
    report.notes = by_file(noted) + importer.notes.lines()
    if not (report.outcomes or report.problems):
        report.problems.append(_("There is nothing to import. Choose a file, or paste a text."))
    importer.record(report.totals["layers"])
    return report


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
class _Importer:
    project: Project
    user: User
    described: Mapping[str, str]
    destination: Destination
    notes: Notes = field(default_factory=Notes)

    def add_all(self, result: ImportResult, report: Report) -> None:
        try:
            if result.documents and not destinations.is_wanted(result.work, self.destination):
                what = _("A file was skipped, as its document has the work that was asked for")
                self.notes.add(what, result.path)
                return
        except InputError as error:
            report.problems.append(f"{result.path}: {error}")
            return
        taken: set[int] = set()
        chapters: list[int] = []
        for value in result.documents:
            notes = Notes()
            try:
                outcome = self._add(value, result, taken, notes)
            except (InputError, ConflictError) as error:
                which = f", {quoted(value.name)}" if len(result.documents) > 1 else ""
                report.problems.append(f"{result.path}{which}: {error}")
            else:
                taken.add(outcome.document.pk)
                if result.book and outcome.new:
                    chapters.append(outcome.document.pk)
                report.outcomes.append(outcome)
                self.notes.update(notes)
        if chapters:
            arrange(project=self.project, user=self.user, title=result.book, documents=chapters)

    def note_copies(self, added: Sequence[Document]) -> None:
        """Notes each new document whose text the project had, or got earlier in this import."""
        copies = destinations.first_copies(
            self.project, sketches_of(document.pk for document in added)
        )
        for document in added:
            if (earlier := copies.get(document.pk)) and earlier != document:
                like = (
                    _("%(title)s is like %(other)s (archived)")
                    if earlier.archived
                    else _("%(title)s is like %(other)s")
                )
                what = _("A text was added although the project already has its words")
                self.notes.add(
                    what, like % {"title": quoted(document.title), "other": quoted(earlier.title)}
                )

    def record(self, layers: int) -> None:
        if layers and self.destination.is_finished_work:
            audit.record(
                self.project,
                self.user,
                "imported.gold" if self.destination.gold else "imported",
                count=layers,
                member=self.destination.annotator or "",
            )

    @transaction.atomic
    def _add(
        self, value: library.Document, result: ImportResult, taken: set[int], notes: Notes
    ) -> Outcome:
        scheme = self.project.scheme
        named = with_attributes(scheme.with_names(value.annotation), scheme, notes)
        value = replace(value, annotation=named)
        to, annotation = self.destination, value.annotation
        value = _described(value, self.described, notes)
        unworked = result.work is not None and result.work.author is None
        if to.is_finished_work:
            layered = not (result.is_raw or unworked)
        else:
            layered = bool(annotation.mentions)
        lock_wording(self.project, value.text.content)
        host = destinations.host_for(self.project, value, to, taken)
        if to.suggestions:
            return self._suggest(value, host, result, notes)
        if host is None:
            document = self._store(value, result)
        else:
            document = host
            lock_text(host)
            annotation = destinations.move_onto(value, host, notes)
            if not layered or destinations.was_imported(annotation, host, self.user, to):
                what = _("Nothing was added for what the project already has")
                notes.add(
                    what,
                    _("%(path)s is %(title)s") % {"path": result.path, "title": quoted(host.title)},
                )
                return Outcome(result.path, host, new=False)
            _note_what_stays(value, host, notes)
        if not layered:
            if to.is_finished_work and unworked:
                notes.add(_("A text got no layer, as nobody has worked on it"), result.path)
            elif to.is_finished_work:
                notes.add(_("A text got no layer, as its format holds no mentions"), result.path)
            return Outcome(result.path, document, new=True)
        self._note_labels(value, annotation, notes)
        layer = destinations.add_layer(annotation, document, self.user, to)
        whose = _("Gold") if to.gold else str(layer)
        counts = len(annotation.mentions), len(annotation.entities)
        return Outcome(result.path, document, host is None, layer.pk, whose, *counts)

    def _store(self, value: library.Document, result: ImportResult) -> Document:
        """Stores a new document, in the work that its file names unless it is a book's chapter."""
        metadata = dict(value.metadata)
        title, position = " ".join(metadata.get("work", "").split()), metadata.get("position", "")
        is_placed = title and position.isdecimal() and len(position) < _LONGEST_POSITION
        if is_placed:
            del metadata["work"], metadata["position"]
        value = replace(value, metadata=metadata)
        document = store_document(project=self.project, user=self.user, value=value).document
        if is_placed and not result.book:
            destinations.place_in_work(document, title, int(position))
        return document

    def _suggest(
        self, value: library.Document, host: Document | None, result: ImportResult, notes: Notes
    ) -> Outcome:
        document, path = host or self._store(value, result), result.path
        lock_text(document)
        annotation = destinations.move_onto(value, host, notes) if host else value.annotation
        if not annotation.mentions:
            notes.add(
                _("A text got no suggestions, as the file has no mentions for it"), value.name
            )
            return Outcome(path, document, new=host is None)
        for name in dict.fromkeys(entity.type for entity in annotation.entities):
            if name and name not in self.project.scheme.offered:
                notes.add(
                    _("A type that the project does not offer is not suggested"), quoted(name)
                )
        outside.store(
            revision=document.revision,
            user=self.user,
            source=outside.Source.FILE,
            name=PurePosixPath(path).name,
            annotation=annotation,
        )
        counts = len(annotation.mentions), len(annotation.entities)
        return Outcome(
            path, document, host is None, None, _("Suggestions"), *counts, suggested=True
        )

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
