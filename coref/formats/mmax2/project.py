"""Finds the files of one MMAX2 document."""

import posixpath
from dataclasses import dataclass

from coref.errors import InputError
from coref.formats.io.source import Source
from coref.formats.mmax2.elements import Element, elements_of
from coref.formats.notes import Notes, quoted
from coref.translation import gettext


@dataclass(frozen=True)
class Level:
    name: str
    markables: list[Element]


def load(source: Source, notes: Notes) -> tuple[list[Element], list[Level]]:
    """Returns the words, and the levels of markables."""
    files = source.files
    settings = elements_of(files, source.path)
    if common := files.find(source.folder, "common_paths.xml"):
        settings += elements_of(files, common)
    stated = {element.tag: element.text for element in reversed(settings)}
    if not stated.get("words"):
        raise InputError(
            gettext("The file names no file of words, so it is not an MMAX2 document.")
        )

    # An upload of loose files has no folders, and a project made elsewhere may name its own.
    basedata = (stated.get("basedata_path", "."), "Basedata", ".")
    markables = (stated.get("markable_path", "."), "Markables", ".")
    words = _find(source, basedata, stated["words"])
    if words is None:
        raise InputError(
            gettext(
                "Its words are in %(file)s, which did not come with it. "
                "Give the whole folder, with Basedata and Markables, or a zip of it.",
                file=quoted(stated["words"]),
            )
        )
    paths: dict[str, str] = {}
    for element in settings:
        if element.tag == "level" and element.text:
            name = element.text.replace("$", source.stem)
            if path := _find(source, markables, name):
                paths[path] = element.attributes.get("name", name)
            else:
                notes.add(gettext("A level was left out, as its file did not come"), quoted(name))
    paths = paths or _levels_by_name(source, markables, words)
    if stated.get("sentences") and (path := _find(source, basedata, stated["sentences"])):
        paths[path] = "sentences"

    levels = [
        Level(name, [e for e in elements_of(files, path) if e.tag in ("markable", "sentence")])
        for path, name in paths.items()
    ]
    return [element for element in elements_of(files, words) if element.tag == "word"], levels


def _find(source: Source, folders: tuple[str, ...], name: str) -> str | None:
    found = (source.files.find(source.folder, folder, name) for folder in folders)
    return next(filter(None, found), None)


def _levels_by_name(source: Source, folders: tuple[str, ...], words: str) -> dict[str, str]:
    """Finds a document's levels by their file names, such as story_coref_level.xml.

    story_2_coref_level.xml is left out if there is a story_2.mmax.
    """
    files = source.files
    siblings = map(posixpath.basename, files.starting_with(f"{source.stem}_", source.folder))
    others = tuple(f"{name[:-5]}_" for name in siblings if name.lower().endswith(".mmax"))
    for stem in (source.stem, posixpath.basename(words).removesuffix("_words.xml")):
        for folder in folders:
            levels = {
                path: name[len(stem) + 1 : -len(".xml")].removesuffix("_level")
                for path in files.starting_with(f"{stem}_", source.folder, folder)
                if (name := posixpath.basename(path)).lower().endswith(".xml")
                and path != words
                and not name.startswith(others)
            }
            if levels:
                return levels
    return {}
