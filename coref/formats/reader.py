"""Reads one file, or all the files of a folder, a zip or an upload."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

import regex

from coref.document import Document
from coref.errors import InputError
from coref.formats.conversion.scripts import note_damage, script_warning
from coref.formats.io import cast, limits, zips
from coref.formats.io.cast import CastRow
from coref.formats.io.files import Files, Folder, InMemory
from coref.formats.io.inception import Work, is_manifest, work_in
from coref.formats.io.names import Titles
from coref.formats.io.releases import repeats_in
from coref.formats.io.source import Source
from coref.formats.notes import Notes
from coref.formats.prose import Heading, Prose, chapters
from coref.formats.registry import (
    EXTENSIONS,
    FORMATS,
    WRITABLE,
    Format,
    advice_for,
    extension_of,
    format_of,
    recognised,
)
from coref.languages.locales import canonical
from coref.translation import gettext

_ZIP = ".zip"
_ABOUT_THE_CORPUS = regex.compile(r"(?i)(?:readme|licen[cs]e|copying|changelog)(?:\.\w+)?")
_ADDRESS = regex.compile(r"(?i)https?:/")  # a Path keeps only one of the slashes
# Beside annotated files, these are a corpus's paper, its tables and its documentation.
_PAPERWORK = {"pdf", "epub", "html", "csv", "xlsx"}
_FULLEST_FIRST = ["json", *(entry.name for entry in WRITABLE if not entry.is_raw)]


@dataclass(frozen=True)
class ImportResult:
    """The result of reading one file: its documents, or the `problem` for which it was refused.

    A file that a folder or a zip merely happens to hold gives neither, and a note. `work` is for
    the files of a project that INCEpTION exported. With a `book`, the documents are its chapters,
    in order. `headings` are those that the file marks in its one document. A cast table
    gives only `cast`.
    """

    documents: list[Document] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    path: str = ""
    format: Format | None = None
    problem: str | None = None
    work: Work | None = None
    book: str = ""
    headings: list[Heading] = field(default_factory=list)
    cast: list[CastRow] = field(default_factory=list)

    @property
    def is_raw(self) -> bool:
        return bool(self.format and self.format.is_raw)


def read(data: bytes, source: Format, name: str, language: str | None = None) -> ImportResult:
    """Reads the bytes that `write` gives, which are a zip if the format needed several files.

    `name` and `language` serve for documents to which the file gives none.
    """
    if not (source.files_writer and data.startswith(b"PK")):
        path = f"file{source.extensions[0]}"
        return _read(Source(InMemory.of([(path, data)]), path, name, language), source)
    results = list(read_each(InMemory.of([(f"file{_ZIP}", data)]), language, source))
    if problem := next((result.problem for result in results if result.problem), None):
        raise InputError(problem)
    documents = [document for result in results for document in result.documents]
    return ImportResult(documents, [note for each in results for note in each.notes], format=source)


def read_path(
    path: Path, source: Format | None = None, language: str | None = None
) -> Iterator[ImportResult]:
    """Reads a file with its companions, a zip or a folder. Results' paths start with `path`.

    The address of a page of Wikipedia or Wikisource can stand for a path.
    """
    language = language and canonical(language)
    batch = _Batch(language, source)
    if scheme := _ADDRESS.match(path.as_posix()):
        return iter([read_address(f"{scheme[0]}/{path.as_posix()[scheme.end() :]}", language)])
    if not path.exists():
        return iter([ImportResult(path=str(path), problem=gettext("No such file or folder."))])
    if path.is_dir():
        folder = Folder(path)
        return batch.inside(folder, _main_files(folder), str(path), f"{path}/")
    prefix = str(path).removesuffix(path.name)
    return batch.given(Folder(path.parent, named=path.name), [path.name], prefix)


def read_address(address: str, language: str | None = None) -> ImportResult:
    """Fetches a page of Wikipedia or Wikisource."""
    from coref.formats.prose import mediawiki  # slow to import

    notes, label = Notes(), _printable(unquote(address))
    try:
        prose = mediawiki.fetch(address, language, notes)
    except InputError as error:
        return ImportResult(path=label, problem=str(error))
    return _result(prose, notes, label, FORMATS["html"], language)


def in_chapters(result: ImportResult) -> ImportResult:
    """Splits one text with no annotation at its headings. Any other result is returned as it is."""
    if not (result.is_raw and len(result.documents) == 1):
        return result
    [whole] = result.documents
    try:
        parts = chapters.split(whole, result.headings)
    except InputError as error:
        return ImportResult(path=result.path, problem=str(error))
    return replace(result, documents=parts, book=whole.name, headings=[]) if parts[1:] else result


def read_each(
    files: Files,
    language: str | None = None,
    source: Format | None = None,
    *,
    with_cast: bool = False,
) -> Iterator[ImportResult]:
    """Reads each file that someone chose, and each in a zip or folder among them."""
    batch, paths = _Batch(language, source, with_cast), _main_files(files)
    batch.titles.expect(filter(_format_for, paths))
    yield from batch.given(files, [path for path in paths if "/" not in path], "")
    if in_folders := [path for path in paths if "/" in path]:
        yield from batch.inside(files, in_folders, in_folders[0].partition("/")[0], "")


@dataclass(frozen=True)
class _Batch:
    language: str | None
    source: Format | None
    with_cast: bool = False
    allowance: zips.Allowance = field(default_factory=zips.Allowance)
    titles: Titles = field(default_factory=Titles)

    def given(
        self,
        files: Files,
        paths: list[str],
        prefix: str,
        depth: int = 0,
        works: Mapping[str, Work | None] | None = None,
    ) -> Iterator[ImportResult]:
        works = works or work_in(paths)
        self.titles.expect(prefix + path for path in paths if extension_of(path) != _ZIP)
        for path in paths:
            label, work = _printable(prefix + path), works.get(path)
            try:
                if self._is_cast(files, path):
                    yield ImportResult(path=label, cast=cast.read_cast(files.read(path)))
                elif extension_of(path) != _ZIP:
                    name = _printable(work.document if work else self.titles.of(prefix + path))
                    source = Source(files, path, name, self.language, self.allowance)
                    found = self.source or format_of(PurePosixPath(label).name)
                    yield replace(_read(source, found, label), work=work)
                elif depth < limits.NESTED_ZIPS:
                    unpacked = zips.unpack(files.read(path), self.allowance)
                    inner = _main_files(unpacked)
                    for result in self.inside(unpacked, inner, label, f"{label}/", depth + 1):
                        yield replace(result, work=work) if work else result
                else:
                    raise InputError(
                        gettext(
                            "Zips are nested more than %(nested_zips)s deep.",
                            nested_zips=limits.NESTED_ZIPS,
                        )
                    )
            except InputError as error:
                yield ImportResult(path=label, problem=" ".join(str(error).splitlines()))

    def inside(
        self, files: Files, paths: list[str], label: str, prefix: str, depth: int = 0
    ) -> Iterator[ImportResult]:
        wanted, others, advice = [], Notes(), dict[str, None]()
        # A format that was named holds for every file, unless some have its own ending.
        whatever = self.source and not any(map(self._reads, paths))
        works = work_in(
            [path for path in paths if whatever or self._reads(path) or is_manifest(path)]
        )
        annotated = not self.source and any(
            found and not found.is_raw for found in map(_format_for, paths)
        )
        named = [self.source.name] if self.source else []
        repeats = repeats_in(paths, [*named, *_FULLEST_FIRST])
        for path in paths:
            found = _format_for(path)
            if path in repeats:
                what = gettext("A file was skipped, as a release is read in one of its formats")
                others.add(what, _printable(path))
            elif path in works and not works[path]:
                what = gettext("A file was skipped, as it is the starting state of a document")
                others.add(what, _printable(path))
            elif _ABOUT_THE_CORPUS.fullmatch(PurePosixPath(path).name) or is_manifest(path):
                others.add(
                    gettext("A file was skipped, as it is about the corpus"), _printable(path)
                )
            elif self._is_cast(files, path):
                wanted.append(path)
            elif annotated and found and found.name in _PAPERWORK and path not in works:
                what = gettext("A file beside annotated ones was skipped. Add it on its own")
                others.add(what, _printable(path))
            elif whatever or self._reads(path):
                wanted.append(path)
            elif self.source:
                what = gettext(
                    "A file was skipped, as it is not in %(format)s",
                    format=gettext(self.source.title),
                )
                others.add(what, _printable(path))
            else:
                what = gettext("A file was skipped, as it is not in a format that Paatra reads")
                others.add(what, _printable(path))
                advice[advice_for(path)] = None
        skipped = [*others.lines(), *filter(None, advice)]
        if not wanted:
            problem = " ".join([gettext("There is no file in it to read."), *skipped])
            yield ImportResult(path=label, problem=problem)
            return
        yield from self.given(files, wanted, prefix, depth, works)
        if skipped:
            yield ImportResult(notes=skipped, path=label)

    def _is_cast(self, files: Files, path: str) -> bool:
        with suppress(InputError):  # a damaged file is then refused or skipped like any table
            is_wanted = self.with_cast and cast.has_its_name(path)
            return is_wanted and cast.has_its_header(files.read(path))
        return False

    def _reads(self, path: str) -> bool:
        found = self.source or _format_for(path)
        readable = bool(found and found.reader and extension_of(path) in found.extensions)
        return readable or extension_of(path) == _ZIP


def _format_for(path: str) -> Format | None:
    return EXTENSIONS.get(extension_of(path))


def _main_files(files: Files) -> list[str]:
    """Returns every path, but for the files that another file's reader will ask for."""
    paths = files.walk()
    present = (EXTENSIONS.get(extension) for extension in set(map(extension_of, paths)))
    companions = {ending for found in present if found for ending in found.companions}
    # A browser saves the pictures and frames of a.html in a_files.
    saved = {f"{p.rpartition('.')[0]}_files" for p in paths if _format_for(p) == FORMATS["html"]}
    [standoff] = FORMATS["brat"].extensions
    return [
        path
        for path in paths
        if extension_of(path) not in companions
        and path.rpartition("/")[0] not in saved
        and not (extension_of(path) == ".txt" and files.find(path[: -len(".txt")] + standoff))
    ]


def _read(source: Source, found: Format, label: str = "") -> ImportResult:
    found = recognised(found, source)
    if found.reader is None:
        raise InputError(
            gettext(
                "Paatra writes this format (%(format)s) but does not read it.",
                format=gettext(found.title),
            )
        )
    notes = Notes()
    read = found.reader(source, notes)
    prose = read if isinstance(read, Prose) else Prose(read)
    return _result(prose, notes, label, found, source.language)


def _result(
    prose: Prose, notes: Notes, label: str, found: Format, language: str | None
) -> ImportResult:
    documents = prose.documents
    if not documents:
        raise InputError(
            gettext("The file holds no document in %(format)s.", format=gettext(found.title))
        )
    for document in documents:
        if warning := script_warning(document.text.content, language or document.language):
            notes.add(warning, document.name if len(documents) > 1 else "")
        note_damage(document.text, language or document.language, notes)
    return ImportResult(
        documents, notes.lines(), label, found, book=prose.book, headings=prose.headings
    )


def _printable(name: str) -> str:
    """Removes NULs from a file name, and replaces what is not Unicode."""
    return name.encode(errors="replace").decode().replace("\0", "")
