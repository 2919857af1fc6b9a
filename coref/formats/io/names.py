"""Titles for the documents of a batch whose files give none."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

_Place = tuple[str, ...]


class Titles:
    """Gives a file its name, after as many of its folders as tell it from the others."""

    def __init__(self) -> None:
        self._places: dict[str, set[_Place]] = defaultdict(set)

    def expect(self, paths: Iterable[str]) -> None:
        for place in map(_place, paths):
            for title in _titles(place):
                self._places[title].add(place)

    def of(self, path: str) -> str:
        """Returns the title for a path that was expected."""
        titles = list(_titles(_place(path)))
        return next((title for title in titles if len(self._places[title]) == 1), titles[-1])


def _place(path: str) -> _Place:
    file = PurePosixPath(path)
    return (*(folder.removesuffix(".zip") for folder in file.parent.parts), file.stem)


def _titles(place: _Place) -> Iterator[str]:
    return ("/".join(place[start:]) for start in reversed(range(len(place))))
