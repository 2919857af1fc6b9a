"""Tells, at little cost, which imports and exports would take more than a second or two."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate

from annotator.exchange.uploads import Given, Source
from coref.errors import InputError
from coref.formats import ImportResult
from coref.formats.io import limits, zips
from coref.formats.prose.pdf.lines import count_pages
from coref.formats.registry import extension_of

# The most that is done inside a request.
BYTES = 500_000
DOCUMENTS = 20
MENTIONS = 2_000
CHARACTERS = 300_000
CAST_ROWS = 500
EXPORTED_DOCUMENTS = 200
EXPORTED_WORDS = 100_000

PREVIEWED_CHARACTERS = 2 * limits.CHARACTERS

_BYTES_LIKE_A_PAGE = 50_000  # of a PDF, which takes as long to read
_MARKUP_LIKE_A_BYTE = 4


def is_slow_to_read(sources: Sequence[Given]) -> bool:
    files = (one for one in sources if isinstance(one, Source))
    return any(total > BYTES for total in accumulate(map(_weight, files)))


def _weight(source: Source) -> int:
    """Gives the size of a text file that would take as long to read."""
    ending = extension_of(source.name)
    with suppress(InputError):  # the reader will say what is wrong
        if ending == ".pdf":
            return count_pages(source.data) * _BYTES_LIKE_A_PAGE
        if ending in (".zip", ".docx", ".epub", ".xlsx"):
            unpacked = zips.Allowance()
            paths = zips.unpack(source.data, unpacked).paths
            if ending != ".zip":
                return unpacked.size // _MARKUP_LIKE_A_BYTE
            is_opaque = {".pdf", ".zip", ".docx", ".epub", ".xlsx"} & set(map(extension_of, paths))
            return BYTES + 1 if is_opaque else unpacked.size
    return len(source.data)


def is_slow_to_add(results: Sequence[ImportResult]) -> bool:
    documents = [document for result in results for document in result.documents]
    return (
        len(documents) > DOCUMENTS
        or sum(len(one.annotation.mentions) for one in documents) > MENTIONS
        or sum(len(one.text.content) for one in documents) > CHARACTERS
        or sum(len(result.cast) for result in results) > CAST_ROWS
    )


def is_slow_to_export(documents: int, words: int) -> bool:
    return documents > EXPORTED_DOCUMENTS or words > EXPORTED_WORDS
