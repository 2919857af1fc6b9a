"""Reading and writing the files that a command names, with notes on standard error."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from annotator.filecommands.terminal import waiting, with_progress
from coref import formats
from coref.document import Document
from coref.errors import InputError
from coref.formats.notes import by_file
from coref.translation import gettext, ngettext


def load(path: Path, format_name: str | None = None, language: str | None = None) -> list[Document]:
    """Reads a file, a zip or a folder, and refuses it unless every file in it can be read."""
    documents, problems = load_some(path, format_name, language)
    if problems:
        raise refusal(problems)
    return documents


def load_some(
    path: Path, format_name: str | None, language: str | None, *, chapters: bool = False
) -> tuple[list[Document], list[str]]:
    """Returns the documents of the files that could be read, and a line for each that could not."""
    source = formats.format_named(format_name) if format_name else None
    with waiting(gettext("Reading %(name)s", name=path.name)):
        results = list(formats.read_path(path, source, language))
    if chapters:
        results = list(map(formats.in_chapters, results))
    tell(by_file((result.path, result.notes) for result in results))
    problems = [f"{result.path}: {result.problem}" for result in results if result.problem]
    return [document for result in results for document in result.documents], problems


def refusal(problems: list[str]) -> InputError:
    if (count := len(problems)) == 1:
        return InputError(problems[0])
    total = ngettext(
        "%(count)s file was refused in all.",
        "%(count)s files were refused in all.",
        count,
        count=f"{count:,}",
    )
    return InputError(f"{problems[0]} {total}")


def save(documents: Sequence[Document], path: Path, format_name: str | None = None) -> None:
    tell(
        formats.save(
            with_progress(documents, gettext("Writing")),
            path,
            formats.target_for(path, format_name),
        )
    )
    mentions = sum(len(document.annotation.mentions) for document in documents)
    entities = sum(len(document.annotation.entities) for document in documents)
    print(
        gettext(
            "Wrote %(path)s. Documents: %(documents)s, mentions: %(mentions)s, "
            "entities: %(entities)s.",
            path=path,
            documents=len(documents),
            mentions=mentions,
            entities=entities,
        )
    )


def require_writable(path: Path, format_name: str | None = None) -> None:
    """Refuses before long work what `save` would refuse after it."""
    formats.target_for(path, format_name)


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        print(note, file=sys.stderr)
