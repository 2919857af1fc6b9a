"""Reads uploaded files and pasted texts."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from annotator.accounts.models import Project
from coref import formats
from coref.corrections import artifacts
from coref.errors import InputError
from coref.formats.io import limits
from coref.formats.io.files import InMemory
from coref.formats.notes import Notes
from coref.languages import language_for


@dataclass(frozen=True)
class Source:
    """Holds a file with its path, or a pasted text with its title."""

    name: str
    data: bytes
    pasted: bool = False


# What was fetched, or shown in a preview, has already been read.
Given = Source | formats.ImportResult


def sources_of(files: Iterable["UploadedFile[bytes]"], paths: Sequence[str] = ()) -> list[Source]:
    """Reads uploaded files. Django drops the folders from their names, so those come as `paths`."""
    files = list(files)
    if paths and len(paths) != len(files):
        raise InputError(_("Give one path for each file, in the same order, or none."))
    if sum(file.size or 0 for file in files) > limits.UPLOAD_BYTES:
        raise InputError(
            _("An upload can be at most %(size)s MiB. Zip it.")
            % {"size": limits.UPLOAD_BYTES // limits.MIB}
        )
    names = paths or [file.name or "" for file in files]
    return [Source(name, file.read()) for name, file in zip(names, files, strict=True)]


def read_sources(sources: Sequence[Given], project: Project) -> Iterator[formats.ImportResult]:
    unread = [source for source in sources if isinstance(source, Source)]
    files = InMemory.of((source.name, source.data) for source in unread if not source.pasted)
    yield from formats.read_each(files, project.language, with_cast=True)
    yield from (read_pasted(source, project) for source in unread if source.pasted)
    yield from only_read(sources)


def only_read(sources: Iterable[Given]) -> Iterator[formats.ImportResult]:
    return (source for source in sources if isinstance(source, formats.ImportResult))


def read_pasted(source: Source, project: Project) -> formats.ImportResult:
    result = formats.read(source.data, formats.FORMATS["text"], source.name, project.language)
    return replace(result, path=source.name)


def prepared(
    result: formats.ImportResult, clean: Collection[artifacts.Sort], *, chapters: bool
) -> formats.ImportResult:
    """Makes the changes that a person chose. Cleaning is last, as it moves the headings."""
    return cleaned(formats.in_chapters(result) if chapters else result, clean)


def cleaned(
    result: formats.ImportResult, clean: Collection[artifacts.Sort]
) -> formats.ImportResult:
    """Cleans raw text only, because in any other format offsets depend on every character."""
    if not (clean and result.is_raw):
        return result
    documents, notes = [], Notes()
    for document in result.documents:
        text = artifacts.clean(document.text.content, clean, language_for(document.language))
        if any(map(str.isalnum, text.content)):
            documents.append(replace(document, text=text))
        else:
            notes.add(_("A text was left out, as cleaning leaves it no words"), document.name)
    if not documents:
        problem = _("Cleaning would leave the text without any words.")
        return formats.ImportResult(path=result.path, problem=problem)
    return replace(result, documents=documents, notes=result.notes + notes.lines(), headings=[])
