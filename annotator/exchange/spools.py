"""Keeps a large import's sources and items in zips, from which one is read at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic import TypeAdapter

from annotator.exchange.items import Item
from annotator.exchange.uploads import Given, Source
from coref.formats import FORMATS, ImportResult


@dataclass(frozen=True)
class _Entry:
    """Holds a source that has been read, or the name of one whose bytes are the next member."""

    name: str = ""
    pasted: bool = False
    read: ImportResult | None = None
    format: str = ""


_ENTRY, _ITEM = TypeAdapter(_Entry), TypeAdapter(Item)


def write_sources(stream: IO[bytes], sources: Iterable[Given]) -> None:
    with _writing(stream) as zipped:
        for number, source in enumerate(sources):
            if isinstance(source, Source):
                entry = _Entry(source.name, source.pasted)
            else:
                name = source.format.name if source.format else ""
                entry = _Entry(read=replace(source, format=None), format=name)
            zipped.writestr(f"{number}", _ENTRY.dump_json(entry, exclude_defaults=True))
            if isinstance(source, Source):
                zipped.writestr(f"{number}.data", source.data)


def read_sources(stream: IO[bytes]) -> Iterator[Given]:
    with ZipFile(stream) as zipped:
        members = map(zipped.read, zipped.namelist())
        for entry in map(_ENTRY.validate_json, members):
            if entry.read:
                yield replace(entry.read, format=FORMATS.get(entry.format))
            else:
                yield Source(entry.name, next(members), entry.pasted)


def write_items(stream: IO[bytes], items: Iterable[Item]) -> int:
    """Returns how many there were."""
    with _writing(stream) as zipped:
        for number, item in enumerate(items):
            zipped.writestr(f"{number}", _ITEM.dump_json(item, exclude_defaults=True))
        return len(zipped.namelist())


def read_items(stream: IO[bytes], start: int) -> Iterator[Item]:
    with ZipFile(stream) as zipped:
        for name in zipped.namelist()[start:]:
            yield _ITEM.validate_json(zipped.read(name))


def _writing(stream: IO[bytes]) -> ZipFile:
    return ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1)
