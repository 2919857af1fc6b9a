"""Cuts what an import has read into items, each of which is added in one transaction."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace

from annotator.exchange import uploads
from coref.corrections.artifacts import Sort
from coref.formats import ImportResult

_CHARACTERS_AT_ONCE = 20


@dataclass(frozen=True)
class Item:
    """Holds one document of a file, some rows of a cast table, or a file that gave neither.

    `file` numbers the files, and only a file's first item has its notes. `tied` are the keys of
    the rows that the import's documents name.
    """

    file: int
    result: ImportResult
    is_raw: bool = False
    is_one_of_several: bool = False
    tied: list[str] = field(default_factory=list)

    @property
    def is_unworked(self) -> bool:
        """Says whether it is the starting state of a document in INCEpTION."""
        return self.result.work is not None and self.result.work.author is None


def items_of(
    results: Iterable[ImportResult], clean: Collection[Sort], *, chapters: bool
) -> Iterator[Item]:
    """Yields the cast last, once the gold has given rise to its characters."""
    tables, tied = [], set[str | None]()
    for file, given in enumerate(results):
        result = uploads.prepared(given, clean, chapters=chapters)
        bare = replace(result, format=None, headings=[])
        if result.cast:
            tables.append((file, bare))
        elif not result.documents:
            yield Item(file, bare)
        for number, document in enumerate(result.documents):
            tied.update(entity.character for entity in document.annotation.entities)
            one = replace(bare, documents=[document], notes=[] if number else bare.notes)
            yield Item(file, one, result.is_raw, len(result.documents) > 1)
    for file, table in tables:
        for start in range(0, len(table.cast), _CHARACTERS_AT_ONCE):
            rows = table.cast[start : start + _CHARACTERS_AT_ONCE]
            keys = [row.key for row in rows if row.key in tied]
            yield Item(file, replace(table, cast=rows), tied=keys)
