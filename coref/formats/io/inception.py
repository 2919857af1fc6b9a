"""The layout of a project that INCEpTION or WebAnno exported.

`source/NAME` is a document as it was uploaded. `annotation/NAME/` has a file for each person, and
`INITIAL_CAS`, which is what they all started from. `curation/NAME/` has the curator's result.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import regex

_STARTING_STATE = "INITIAL_CAS"
_PATH = regex.compile(
    r"(?<root>(?:.*/)?)"
    r"(?:(?<stage>annotation|curation)/(?<name>[^/]+)/[^/]+|source/(?<name>[^/]+))"
)
_MANIFEST = regex.compile(r"exportedproject\d*\.json")

CURATOR = "CURATION_USER"


@dataclass(frozen=True)
class Work:
    """The author and the document of a file. With no `author`, it is the starting state.

    `authors` are all those who have a file for the document.
    """

    document: str
    author: str | None = None
    authors: tuple[str, ...] = ()


def work_in(paths: Sequence[str]) -> dict[str, Work | None]:
    """Says what each file of an exported project is. Other paths are left out.

    A starting state is None, and not to be read, if another file has the document's text.
    """
    matches = [match for path in paths if (match := _PATH.fullmatch(path))]
    roots = {path[: path.rfind("/") + 1] for path in paths if is_manifest(path)}
    roots |= {match["root"] for match in matches if _stem(match[0]) == _STARTING_STATE}
    documents: dict[tuple[str, str], dict[str, str | None]] = defaultdict(dict)
    for match in matches:
        if match["root"] in roots:
            author = {"annotation": _stem(match[0]), "curation": CURATOR}.get(match["stage"])
            files = documents[match["root"], match["name"]]
            files[match[0]] = None if author == _STARTING_STATE else author
    found: dict[str, Work | None] = {
        path: Work(_STARTING_STATE) for path in paths if _stem(path) == _STARTING_STATE
    }
    for (_, name), files in documents.items():
        authors = tuple(filter(None, files.values()))
        for path, author in files.items():
            wanted = author or (not authors and path == min(files))
            found[path] = Work(_stem(name), author, authors) if wanted else None
    return found


def is_manifest(path: str) -> bool:
    return bool(_MANIFEST.fullmatch(PurePosixPath(path).name))


def _stem(path: str) -> str:
    return PurePosixPath(path).stem
