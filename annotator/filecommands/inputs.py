"""What `resolve`, `train` and `evaluate` share: their corpus, its syntax and a model."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path

from annotator.filecommands.encoders import fetch_encoder
from annotator.filecommands.files import load, tell
from annotator.filecommands.terminal import with_progress
from annotator.locations import stanza_dir
from coref import encoder
from coref.document import Document
from coref.downloads import UnavailableError
from coref.encoder import Embedding
from coref.errors import InputError
from coref.languages import language_for
from coref.languages.locales import are_compatible, canonical
from coref.suggesters import PARTS, SUGGESTERS
from coref.suggestions import Options
from coref.suggestions.model import Model
from coref.syntax import Parse, stanza
from coref.translation import gettext


def add_options(parser: ArgumentParser, model_help: str) -> None:
    parser.add_argument("--language", type=_language, metavar="CODE", required=True)
    parser.add_argument(
        "--syntax",
        choices=("auto", "stanza", "surface"),
        default="auto",
        help=gettext("auto: the file's own parse, else Stanza if its model is there, else surface"),
    )
    parser.add_argument("--model", type=Path, metavar="FILE", help=model_help)
    parser.add_argument("--seed", type=int, default=0, metavar="N")


def _language(code: str) -> str:
    try:
        return canonical(code)
    except InputError as error:
        raise ArgumentTypeError(str(error).rstrip(".")) from None


def corpus(path: Path, options: Namespace, *, tagged: bool = True) -> list[Document]:
    documents = load(path, language=options.language)
    if tagged and not any(document.annotation.mentions for document in documents):
        raise InputError(
            gettext(
                "%(path)s has no mentions. Tag them, or resolve with --mentions detect.", path=path
            )
        )
    if other := next(
        (d for d in documents if not are_compatible(d.language, options.language)), None
    ):
        raise InputError(
            gettext(
                "%(path)s says that it is in “%(found)s”, not “%(wanted)s”.",
                path=path,
                found=other.language,
                wanted=options.language,
            )
        )
    return [replace(document, language=options.language) for document in documents]


def model(options: Namespace) -> Model:
    if options.model is None:
        return Model()
    try:
        loaded = Model.loads(options.model.read_bytes(), PARTS)
    except InputError as error:
        raise InputError(f"{options.model}: {error}") from None
    if not are_compatible(loaded.language, options.language):
        raise InputError(
            gettext(
                "%(path)s is a model for “%(found)s”, not “%(wanted)s”.",
                path=options.model,
                found=loaded.language,
                wanted=options.language,
            )
        )
    return loaded


def parses(documents: list[Document], options: Namespace) -> list[Parse | None]:
    """Returns each document's parse, if one can be had, and prints where they came from."""
    found = [
        _parse(d, options.syntax, options.language)
        for d in with_progress(documents, gettext("Parsing"))
    ]
    tell(dict.fromkeys(map(_describe_source, found)))
    return found


def embeddings(documents: list[Document], name: str) -> list[Embedding]:
    fetch_encoder(name)
    return [encoder.embed(d.text, name) for d in with_progress(documents, gettext("Embedding"))]


def embeddings_for(
    documents: list[Document], resolver: str, chosen: Options, language: str
) -> list[Embedding] | None:
    """Embeds the texts, if the resolver wants an encoder and it can be had."""
    name = SUGGESTERS[resolver].encoder(chosen, language)
    if name is None:
        return None
    try:
        return embeddings(documents, name)
    except UnavailableError as error:
        tell([str(encoder.describe_absence(name, error))])
        return None


def _describe_source(parse: Parse | None) -> str:
    if parse is None:
        return gettext("Syntax came from the surface analyser.")
    return gettext("Syntax came from %(analyser)s.", analyser=parse.analyser)


def _parse(document: Document, syntax: str, language: str) -> Parse | None:
    if syntax == "surface":
        return None
    if own := Parse.from_treebank(document.treebank):
        return own
    if stanza.installed(stanza_dir(), language):
        return stanza.parse(document.text, stanza_dir(), language)
    if syntax == "auto":
        return None
    if not language_for(language).has_parser:
        raise InputError(
            gettext(
                "Stanza has no parser for “%(language)s”. Use --syntax surface.", language=language
            )
        )
    raise InputError(
        gettext(
            "There is no Stanza model for “%(language)s” in %(folder)s. "
            "Run `paatra getparser`, or set PAATRA_STANZA_DIR.",
            language=language,
            folder=stanza_dir(),
        )
    )
