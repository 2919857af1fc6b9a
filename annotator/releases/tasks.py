"""Makes a release, as a background job."""

import json
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import TypeVar

from django.utils import timezone
from django.utils.translation import gettext_lazy, override

from annotator.accounts import audit
from annotator.agreement.summary import for_documents
from annotator.characters import table
from annotator.curation.models import Gold
from annotator.jobs.parts import delete_parts, write_parts
from annotator.jobs.runner import Progress, task
from annotator.releases import contents, huggingface
from annotator.releases.archive import Archive, archive_in, sha256_of
from annotator.releases.card import data_card
from annotator.releases.contents import Entry
from annotator.releases.markdown import as_markdown
from annotator.releases.models import FORMAT, Part, Placement, Release, ReleaseRun, Split
from annotator.releases.pseudonyms import UsernameFinder, pseudonyms_in
from annotator.releases.quality import quality_of
from annotator.releases.scheme import Uses
from coref.document import Document
from coref.errors import InputError
from coref.formats import FORMATS
from coref.formats.io.cast import FILENAME as CAST_TABLE
from coref.formats.io.output import file_stem
from coref.formats.io.releases import MANIFEST
from coref.formats.notes import Notes
from coref.messages import Message, message

NO_GOLD = gettext_lazy("There is no gold to release. Approve a document first.")

Item = TypeVar("Item")


@task(ReleaseRun, limit=timedelta(hours=6))
def build(run: ReleaseRun, progress: Progress) -> None:
    made_at, folder = timezone.now(), f"{file_stem(run.project.name)}-{run.version}"
    splits, left_out = contents.choose(run)
    if not splits:
        raise InputError(" ".join(map(str, left_out)) or str(NO_GOLD))
    names = pseudonyms_in(run.project) if run.pseudonyms else {}
    entries, uses, cast, warnings = _survey(run, splits, names, progress)
    released = run.project.documents.filter(pk__in=[entry.document for entry in entries])
    quality = quality_of(for_documents(released))
    with tempfile.TemporaryFile() as stream:
        # The notes go into the data card, which is in English like every exported file.
        with archive_in(stream, folder, made_at) as archive, override(None):
            notes = {name: _add_format(archive, name, entries, progress) for name in run.formats}
            card = data_card(
                run, entries, uses, cast, quality=quality, notes=notes, made_at=made_at
            )
            _add_tables(archive, entries, progress)
            if cast:
                archive.add_text(CAST_TABLE, cast.as_csv().decode())
            archive.add_text("README.md", huggingface.header(run, entries) + as_markdown(card))
            archive.add_text(MANIFEST, _manifest(run, entries, made_at))
        release = Release(
            project=run.project,
            version=run.version,
            run=run,
            filename=f"{folder}.zip",
            size=stream.tell(),
            sha256=sha256_of(stream),
            card=[asdict(section) for section in card],
            counts=_counts(entries),
            notes=notes,
            warnings=left_out + warnings,
            created_at=made_at,
        )
        # A run that was stopped while it stored its parts has left them.
        left = Part.objects.filter(run__project=run.project, run__release=None)
        delete_parts(left, progress.turn)
        write_parts(stream, run.parts.create, progress.turn)
        with progress.finishing():
            _store(release, entries)


def _survey(
    run: ReleaseRun, splits: Mapping[int, str], names: Mapping[str, str], progress: Progress
) -> tuple[list[Entry], Uses, table.Table, list[Message]]:
    """Returns the entries, what they use, their cast, and warnings of usernames left in them."""
    progress.begin(message("stage.reading_gold"))
    entries, finder = [], UsernameFinder(names)
    frozen = table.cast_of(run.project, Gold.objects.filter(pk__in=splits))
    uses, cast = Uses(), table.Table(frozen)
    surveyed = contents.survey(splits, names, frozen.ties)
    for entry, document in _reporting(surveyed, len(splits), progress):
        entries.append(entry)
        uses.add(document.annotation)
        cast.add(document)
        if names:
            finder.read_document(document)
    if names:
        typed = (run.project.name, run.version, run.description, run.licence)
        finder.read("\n".join(typed), message("release.in_card"))
        finder.read(
            "\n".join(cell for one in cast.characters for cell in one), message("release.in_cast")
        )
    return entries, uses, cast, list(finder.warnings())


def _add_format(
    archive: Archive, name: str, entries: Sequence[Entry], progress: Progress
) -> list[str]:
    """Returns what the format could not hold."""
    target, notes = FORMATS[name], Notes()
    for split, documents in _by_split(entries, str(target.title), progress):
        archive.add_split(split, documents, target, notes)
    return notes.lines()


def _add_tables(archive: Archive, entries: Sequence[Entry], progress: Progress) -> None:
    for split, documents in _by_split(entries, "Hugging Face", progress):
        archive.add_lines(huggingface.path_of(split), map(huggingface.row_of, documents))


def _by_split(
    entries: Sequence[Entry], title: str, progress: Progress
) -> Iterator[tuple[str, Iterator[Document]]]:
    for split in Split.values:
        if chosen := [entry for entry in entries if entry.split == split]:
            progress.begin(message("stage.writing", split=split, format=title))
            yield split, _reporting(contents.documents_of(chosen), len(chosen), progress)


def _reporting(items: Iterable[Item], count: int, progress: Progress) -> Iterator[Item]:
    for done, item in enumerate(items):
        progress.advance(done / count)
        yield item


def _counts(entries: Sequence[Entry]) -> dict[str, contents.Counts]:
    return {split: contents.total(e for e in entries if e.split == split) for split in Split.values}


def _manifest(run: ReleaseRun, entries: Sequence[Entry], made_at: datetime) -> str:
    manifest = {
        "format": FORMAT,
        "name": run.project.name,
        "version": run.version,
        "language": run.project.language,
        "description": run.description,
        "licence": run.licence,
        "created_at": made_at.isoformat(timespec="seconds"),
        "formats": run.formats,
        "shares": run.shares,
        "seed": run.seed,
        "pseudonyms": run.pseudonyms,
        "counts": _counts(entries),
        "documents": [
            {"name": e.name, "split": e.split, "counts": e.counts, "metadata": e.metadata}
            for e in entries
        ],
    }
    return json.dumps(manifest, ensure_ascii=False, indent=1) + "\n"


def _store(release: Release, entries: Sequence[Entry]) -> None:
    release.save()
    Placement.objects.bulk_create(
        Placement(release=release, gold_id=entry.gold, name=entry.name, split=entry.split)
        for entry in entries
    )
    audit.record(
        release.project,
        release.run.requested_by,
        "released",
        version=release.version,
        count=len(entries),
    )
