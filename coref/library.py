"""The public functions. Each imports what it needs when called, so that `import coref` is quick."""

import warnings
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from coref.document import Document
from coref.errors import InputError
from coref.translation import gettext


class Note(UserWarning):
    """A warning that something was dropped or changed, or deserves a look."""


def read(
    path: str | PathLike[str], *, format: str | None = None, language: str | None = None
) -> list[Document]:
    """Returns the documents of a file, a zip or a folder.

    Any file that is refused raises InputError.

    Endings choose the format unless it is named. `language` is for files that name none.
    """
    from coref import formats
    from coref.formats.notes import by_file

    source = formats.format_named(format) if format else None
    results = list(formats.read_path(Path(path), source, language))
    if problems := [f"{each.path}: {each.problem}" for each in results if each.problem]:
        raise InputError(" ".join(problems))
    _warn(by_file((result.path, result.notes) for result in results))
    return [document for result in results for document in result.documents]


def write(
    documents: Iterable[Document], path: str | PathLike[str], *, format: str | None = None
) -> None:
    """Writes a file, with any companions beside it, or a zip or a folder of such files."""
    from coref import formats

    target = formats.target_for(Path(path), format)
    _warn(formats.save(_checked(documents), Path(path), target))


def resolve(
    documents: Iterable[Document],
    *,
    resolver: str = "mln",
    mentions: Literal["gold", "detect"] = "gold",
    model: str | PathLike[str] | None = None,
    seed: int = 0,
) -> list[Document]:
    """Returns the documents with the resolver's entities in place of their own.

    "gold" links the mentions that they have, and "detect" finds mentions first. `model` is a file
    from `paatra train`. Syntax is a document's own parse, or else comes from surface patterns.
    The encoder is downloaded when it is first needed. If it cannot be, a `Note` says so.
    """
    from coref.languages.locales import is_named
    from coref.suggesters import PARTS, SUGGESTERS, resolution
    from coref.suggestions import Options
    from coref.suggestions.model import Model
    from coref.syntax import Parse

    if mentions not in ("gold", "detect"):
        raise InputError(
            gettext("Mentions are “gold” or “detect”, not “%(mentions)s”.", mentions=mentions)
        )
    loaded = Model() if model is None else Model.loads(Path(model).read_bytes(), PARTS)
    options = Options(loaded, finds_mentions=mentions == "detect", seed=seed)
    resolved = []
    notes: list[str] = []
    wanted: set[str] = set()
    for document in _checked(documents):
        if model is None and not is_named(document.language):
            raise InputError(
                gettext(
                    'To be resolved, “%(name)s” needs a language, such as language="hi".',
                    name=document.name,
                )
            )
        if mentions == "gold" and not document.annotation.mentions:
            notes.append(
                gettext('A document has no mentions to link. mentions="detect" finds them.')
            )
        suggester = SUGGESTERS.get(resolver)
        name = suggester and suggester.encoder(options, loaded.language or document.language)
        if name and name not in wanted:
            wanted.add(name)
            notes += _try_fetching(name)
        parse = Parse.from_treebank(document.treebank)
        result, said = resolution.resolve(document, resolver, options, parse)
        resolved.append(result)
        notes += map(str, said.notes)
    _warn(dict.fromkeys(notes))
    return resolved


def score(
    key: Iterable[Document],
    response: Iterable[Document],
    *,
    singletons: bool = True,
    match: Literal["exact", "partial", "head"] = "exact",
) -> dict[str, Any]:
    """Returns each measure's recall, precision and F1 as fractions, and "conll" as one number."""
    from coref.metrics import TITLES, Match, Tally, compare, pair_documents

    notes: list[str] = []
    pairs = pair_documents(_checked(key), _checked(response), notes)
    _warn(notes)
    tally = sum(
        (compare(*pair, singletons=singletons, match=Match(match)) for pair in pairs), Tally()
    )
    scores = {name: vars(tally.score(name, as_corefud=match != "exact")) for name in TITLES}
    return {**scores, "conll": tally.conll}


def _try_fetching(name: str) -> list[str]:
    """Downloads an encoder if it is missing, and returns a note if that fails."""
    from coref import encoder

    try:
        if encoder.can_download(name):
            encoder.fetch(name)
    except InputError as error:
        return [str(error)]
    return []


def _checked(documents: Iterable[Document]) -> list[Document]:
    return [document.checked() for document in documents]


def _warn(notes: Iterable[str]) -> None:
    for note in notes:
        warnings.warn(note, Note, stacklevel=3)
