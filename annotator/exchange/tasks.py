"""Does large imports and exports, as background jobs."""

import time
from collections.abc import Iterable, Iterator
from datetime import timedelta
from functools import partial
from itertools import count
from tempfile import TemporaryFile
from typing import IO

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotator.accounts import audit
from annotator.corpus import stored
from annotator.errors import ConflictError
from annotator.exchange import exports, sizes, spools, uploads
from annotator.exchange.imports import Importer
from annotator.exchange.items import items_of
from annotator.exchange.models import ExportRun, ImportRun
from annotator.exchange.options import Options
from annotator.exchange.reports import Step
from annotator.jobs.models import TemporaryPart
from annotator.jobs.parts import delete_parts, joined_parts, write_parts
from annotator.jobs.runner import Progress, task
from coref.formats import ImportResult
from coref.messages import message

File = ImportRun.File

_SECONDS_BEFORE_GIVING_WAY = 30


@task(ImportRun, limit=timedelta(hours=6))
def bring_in(run: ImportRun, progress: Progress) -> None:
    """Reads everything, and then adds one item at a time. A later attempt goes on from the last."""
    if not parts_of(run).exists():  # a backup leaves them out
        raise ConflictError(_("The files of this import are no longer kept. Add them again."))
    delete_parts(run.temporary_parts.exclude(file=run.file), progress.turn)
    if run.file != File.ITEMS:
        _read(run, progress)
    if run.file == File.ITEMS:
        _add(run, progress)


def parts_of(run: ImportRun) -> QuerySet[TemporaryPart]:
    return run.temporary_parts.filter(file=run.file)


def steps_of(run: ImportRun) -> list[Step]:
    return stored.load(list[Step], list(run.steps.values_list("data", flat=True)))


def _read(run: ImportRun, progress: Progress) -> None:
    """Stores the items, or what a preview will show. It changes nothing in the project."""
    progress.begin(message("stage.reading_files"))
    options = stored.load(Options, run.options)
    with joined_parts(parts_of(run)) as given, TemporaryFile() as read, TemporaryFile() as items:
        reading = _Reading(progress)
        results = reading.of(uploads.read_sources(list(spools.read_sources(given)), run.project))
        if run.preview != run.Preview.NEVER:
            spools.write_sources(read, results)
            if run.preview == run.Preview.ALWAYS or reading.can_be_previewed:
                _keep(run, File.PREVIEW, read, progress)
                return
            results = uploads.only_read(spools.read_sources(read))
        every = items_of(results, options.clean, chapters=options.chapters)
        run.total = spools.write_items(items, every)
        _keep(run, File.ITEMS, items, progress)


class _Reading:
    """Reports on the files as they are read, and measures them."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._characters, self._has_texts = progress, 0, False

    def of(self, results: Iterable[ImportResult]) -> Iterator[ImportResult]:
        documents = 0
        for result in results:
            self._characters += sum(len(one.text.content) for one in result.documents)
            self._has_texts |= result.is_raw
            documents += len(result.documents)
            self._progress.advance(0, message("stage.read_documents", count=documents))
            yield result

    @property
    def can_be_previewed(self) -> bool:
        return self._has_texts and self._characters <= sizes.PREVIEWED_CHARACTERS


def _keep(run: ImportRun, file: str, stream: IO[bytes], progress: Progress) -> None:
    write_parts(stream, partial(run.temporary_parts.create, file=file), progress.turn)
    with progress.turn():
        run.file = file
        run.save(update_fields=("file", "total"))
    delete_parts(run.temporary_parts.exclude(file=file), progress.turn)


def _add(run: ImportRun, progress: Progress) -> None:
    options, user = stored.load(Options, run.options), run.requested_by
    importer = Importer(
        run.project, user, options.described, options.destination(run.project), steps_of(run)
    )
    importer.catch_up()
    has_layers = any(step.layer for step in importer.steps)

    def keep(step: Step) -> None:
        nonlocal has_layers
        run.steps.create(number=len(importer.steps), data=stored.dump(Step, step))
        if step.layer and not has_layers:
            has_layers = True
            if member := importer.destination.annotator:  # the import may never reach its end
                audit.record(run.project, user, "began_importing", member=member)

    began, first = time.monotonic(), len(importer.steps)
    progress.begin(message("stage.adding", number=first, total=run.total), first / (run.total or 1))
    with joined_parts(parts_of(run)) as stream:
        for number, item in enumerate(spools.read_items(stream, first), start=first + 1):
            importer.add(item, progress.turn, keep)
            stage = message("stage.adding", number=number, total=run.total)
            progress.advance(number / run.total, stage)
            is_long = time.monotonic() - began > _SECONDS_BEFORE_GIVING_WAY
            if is_long and progress.holds_up(run.queue):
                progress.give_way()
    run.notes = importer.notes_on_copies()
    with progress.finishing():
        importer.record()
        run.save(update_fields=("notes",))
    delete_parts(run.temporary_parts.all())


@task(ExportRun, limit=timedelta(hours=6))
def write_out(run: ExportRun, progress: Progress) -> None:
    delete_parts(run.temporary_parts.all(), progress.turn)
    progress.begin(message("stage.exporting"))
    total, _words = exports.size_of(run.project, run.requested_by, run.scope)
    done = count()
    contents = exports.Contents(lambda: progress.advance(min(1, next(done) / (total or 1))))
    made = exports.export_scope(run.project, run.requested_by, run.scope, run.format, contents)
    with made.file:
        write_parts(made.file, run.temporary_parts.create, progress.turn)
        run.size = made.file.tell()
    run.filename, run.media_type, run.notes = made.filename, made.media_type, made.notes
    run.golds, run.layers = contents.golds, contents.layers
    with progress.finishing():
        run.save(update_fields=("size", "filename", "media_type", "notes", "golds", "layers"))
