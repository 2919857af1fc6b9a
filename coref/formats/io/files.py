"""A set of named files to read from: a folder, or files in memory such as a zip's or an upload's.

A path has `/` between its parts and is relative to the set. No path leads out of the set.
"""

import os
import posixpath
import unicodedata
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import regex

from coref.errors import InputError
from coref.formats.io import limits
from coref.translation import gettext

# What file managers, version control and Word leave beside people's files.
_SYSTEM_FILES = regex.compile(r"\..*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini", regex.IGNORECASE)


@dataclass
class Listing:
    """The names directly in one folder."""

    folders: set[str] = field(default_factory=set)
    files: set[str] = field(default_factory=set)

    @cached_property
    def ordered(self) -> list[str]:
        return sorted(self.files)

    @cached_property
    def by_loose_name(self) -> dict[str, str]:
        return {_loose(name): name for name in sorted(self.folders | self.files)}


class Files(ABC):
    @abstractmethod
    def listing(self, folder: str) -> Listing: ...

    @abstractmethod
    def read(self, path: str) -> bytes:
        """Returns the bytes at a path that `walk`, `find` or `starting_with` gave."""

    def walk(self) -> list[str]:
        """Returns every path, in the order of a file manager: 2 before 10."""
        paths: list[str] = []
        folders = [""]
        while folders:
            folder = folders.pop()
            listing = self.listing(folder)
            for names, found in ((listing.folders, folders), (listing.files, paths)):
                found += (
                    posixpath.join(folder, n) for n in names if not _SYSTEM_FILES.fullmatch(n)
                )
            limits.check_count(len(paths))
        return sorted(paths, key=lambda path: (regex.sub(r"\d+", _padded, path), path))

    def find(self, *parts: str) -> str | None:
        """Returns the file that these parts of a path name, as Windows would match them."""
        path = self._locate(parts)
        folder, name = posixpath.split(path or "")
        return path if name in self.listing(folder).files else None

    def starting_with(self, prefix: str, *parts: str) -> list[str]:
        """Returns the paths of the files in a folder whose names start so."""
        folder = self._locate(parts)
        if folder is None:
            return []
        names = self.listing(folder).ordered
        matching = names[bisect_left(names, prefix) : bisect_left(names, prefix + "\U0010ffff")]
        return [posixpath.join(folder, name) for name in matching]

    def _locate(self, parts: Iterable[str]) -> str | None:
        # Only names from a listing are followed, so neither ".." nor a drive can lead outside.
        path = ""
        for name in posixpath.normpath("/".join((".", *parts)).replace("\\", "/")).split("/"):
            if name != ".":
                listing = self.listing(path)
                exact = name in listing.files or name in listing.folders
                found = name if exact else listing.by_loose_name.get(_loose(name))
                if found is None:
                    return None
                path = posixpath.join(path, found)
        return path


class Folder(Files):
    """A link that leads out of it is not followed, unless the user `named` that very file."""

    def __init__(self, root: Path, named: str | None = None) -> None:
        self._root = root
        self._named = named
        self._listings: dict[str, Listing] = {}

    def listing(self, folder: str) -> Listing:
        if folder not in self._listings:
            listing = self._listings[folder] = Listing()
            path = self._root / folder
            if path.is_dir() and self._is_inside(path):
                with os.scandir(path) as entries:
                    for entry in entries:
                        if entry.is_dir(follow_symlinks=False):
                            listing.folders.add(entry.name)
                        elif entry.is_file():
                            listing.files.add(entry.name)
        return self._listings[folder]

    def read(self, path: str) -> bytes:
        if path != self._named and not self._is_inside(self._root / path):
            raise InputError(
                gettext("%(path)s is a link to somewhere outside its folder.", path=path)
            )
        try:
            with (self._root / path).open("rb") as file:
                limits.check_size(os.fstat(file.fileno()).st_size)
                return file.read()
        except OSError as error:
            raise InputError(f"{error.strerror}.") from None

    def _is_inside(self, path: Path) -> bool:
        return path.resolve().is_relative_to(self._root.resolve())


class InMemory(Files):
    """A set of files in memory.

    Each file is a name and a function that gives its bytes, so that none is unpacked early.

    A file whose name is already taken goes into a numbered folder.
    """

    def __init__(self, files: Iterable[tuple[str, Callable[[], bytes]]]) -> None:
        self._readers: dict[str, Callable[[], bytes]] = {}
        self._listings: dict[str, Listing] = defaultdict(Listing)
        copies: dict[str, int] = defaultdict(lambda: 1)
        for name, reader in files:
            parts = [part for part in regex.split(r"[/\\]", name) if part not in ("", ".", "..")]
            if len(parts) > limits.NESTED_FOLDERS:
                raise InputError(
                    gettext(
                        "Folders are nested more than %(nested_folders)s deep.",
                        nested_folders=limits.NESTED_FOLDERS,
                    )
                )
            path = given = "/".join(parts) or "unnamed"
            while path in self._readers:
                copies[given] += 1
                path = f"{copies[given]}/{given}"
            self._add(path, reader)
            limits.check_count(len(self._readers))

    @classmethod
    def of(cls, files: Iterable[tuple[str, bytes]]) -> "InMemory":
        return cls((name, memoryview(data).tobytes) for name, data in files)

    @property
    def paths(self) -> list[str]:
        """Returns every path, with the hidden files that `walk` leaves out."""
        return list(self._readers)

    def listing(self, folder: str) -> Listing:
        return self._listings[folder]

    def read(self, path: str) -> bytes:
        return self._readers[path]()

    def _add(self, path: str, reader: Callable[[], bytes]) -> None:
        self._readers[path] = reader
        folder, name = posixpath.split(path)
        self._listings[folder].files.add(name)
        while folder:
            folder, name = posixpath.split(folder)
            self._listings[folder].folders.add(name)


def _loose(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _padded(digits: regex.Match[str]) -> str:
    return digits[0].rjust(20, "0")
