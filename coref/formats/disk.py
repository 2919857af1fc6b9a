"""Writes documents to a path, with any companion files beside it."""

from collections.abc import Iterable
from io import BytesIO
from itertools import chain, islice
from pathlib import Path

from coref.document import Document
from coref.errors import InputError
from coref.formats.conversion.capabilities import fit
from coref.formats.io import zips
from coref.formats.io.output import File, UniqueNames, file_stem
from coref.formats.notes import Notes
from coref.formats.registry import EXTENSIONS, WRITABLE, Format, extension_of, writable
from coref.formats.writer import files_of, write
from coref.translation import gettext


def target_for(path: Path, name: str | None = None) -> Format:
    """Returns the format to write there. Raises InputError if there is none, or no such place."""
    if name is None and extension_of(path.name) in ("", ".zip"):
        raise InputError(
            gettext("“%(name)s” does not say which format to write. Name one.", name=path.name)
        )
    if not path.parent.is_dir():
        raise InputError(gettext("There is no folder %(folder)s to write in.", folder=path.parent))
    if name is None and extension_of(path.name) not in EXTENSIONS:
        raise InputError(
            gettext(
                "The ending of “%(filename)s” names no format that Paatra writes. "
                "Use one of these: %(endings)s.",
                filename=path.name,
                endings=", ".join(entry.extensions[0] for entry in WRITABLE),
            )
        )
    return writable(name or EXTENSIONS[extension_of(path.name)].name)


def save(documents: Iterable[Document], path: Path, target: Format) -> list[str]:
    """Gives the notes. A path that ends in .zip gets a zip, and a folder a file a document.

    Where each document needs files of its own and there are several, the path becomes a folder.
    """
    if extension_of(path.name) == ".zip" or (target.writer and not path.is_dir()):
        return _save_one_file(documents, path, target)
    notes, rest = Notes(), iter(documents)
    first = list(islice(rest, 2))
    if len(first) == 1 and path.suffix and not path.is_dir():
        main = path.stem + target.extensions[0]
        files = files_of(first, target, notes, path.stem)
        placed = {path if file.path == main else path.parent / file.path: file for file in files}
        if not path.exists():
            _require_free(placed)
    elif path.is_file():
        raise InputError(
            gettext(
                "%(path)s is a file, but these documents need a folder in %(format)s.",
                path=path,
                format=gettext(target.title),
            )
        )
    elif target.writer:
        unique = UniqueNames()
        for document in chain(first, rest):
            name = unique(file_stem(document.name)) + target.extensions[0]
            with (path / name).open("wb") as stream:
                target.writer([fit(document, target.holds, notes)], stream, notes)
        placed = {}
    else:
        placed = {path / file.path: file for file in files_of(chain(first, rest), target, notes)}
        path.mkdir(exist_ok=True)
    for place, file in placed.items():
        if file.shared and _differs(place, file):
            notes.add(gettext("The folder’s own configuration was kept"), file.path)
        else:
            place.parent.mkdir(exist_ok=True)
            place.write_bytes(file.content.encode())
    return notes.lines()


def _save_one_file(documents: Iterable[Document], path: Path, target: Format) -> list[str]:
    result = write(documents, target)
    data = result.data
    if extension_of(path.name) == ".zip" != result.extension:
        stream = BytesIO()
        zips.pack([(file_stem(path.stem) + result.extension, data)], stream)
        data = stream.getvalue()
    path.write_bytes(data)
    return result.notes


def _require_free(placed: dict[Path, File]) -> None:
    """Refuses to replace a file of other content, which may be someone's only copy."""
    for place, file in placed.items():
        if not file.shared and _differs(place, file):
            raise InputError(
                gettext(
                    "%(place)s would be replaced. Move it, or choose another name.", place=place
                )
            )


def _differs(place: Path, file: File) -> bool:
    return place.exists() and place.read_bytes() != file.content.encode()
