"""Links the mentions of a file: its own (only their spans and types are read), or detected ones."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from annotator.filecommands import inputs, language_model
from annotator.filecommands.encoders import try_fetching
from annotator.filecommands.files import require_writable, save, tell
from annotator.filecommands.progress import progress_bar
from coref.document import Document
from coref.errors import InputError
from coref.mentions.detector import DETECTOR
from coref.messages import Message
from coref.suggesters import DEFAULT, SUGGESTERS
from coref.suggesters.resolution import resolve, resolve_by
from coref.suggesters.serving import heads_serve
from coref.suggestions import Options
from coref.translation import gettext


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="IN")
    parser.add_argument("--output", type=Path, metavar="OUT", required=True)
    parser.add_argument(
        "--resolver",
        choices=(*SUGGESTERS, language_model.NAME),
        default=DEFAULT,
        help=gettext("llm: the language model at PAATRA_LLM_URL"),
    )
    parser.add_argument(
        "--mentions",
        choices=("gold", "detect"),
        help=gettext(
            "gold: the file's own; detect: find them, which is the default if it has none"
        ),
    )
    parser.add_argument(
        "--map", action="store_true", help=gettext("for mln-paper and b2: exact MAP")
    )
    parser.add_argument(
        "--closest-first", action="store_true", help=gettext("for bart, not best-first")
    )
    inputs.add_options(parser, gettext("a model from `paatra train`, or from a project"))


def run(options: Namespace) -> None:
    require_writable(options.output)
    if options.resolver == language_model.NAME:
        save(_by_language_model(options), options.output)
        return
    model = inputs.model(options)
    if (part := SUGGESTERS[options.resolver].required_part) and not model.get(part):
        raise InputError(
            gettext(
                "--resolver %(name)s needs a --model, from `paatra train`.", name=options.resolver
            )
        )
    documents, detect = _input(options)
    if detect and options.model and not model.get(DETECTOR):
        note = gettext(
            "%(path)s has no detector, so the language’s tables found the mentions.",
            path=options.model,
        )
        tell([note])
    chosen = Options(model, detect, options.seed, options.map, options.closest_first)
    try_fetching(name := SUGGESTERS[options.resolver].encoder(chosen, options.language))
    parses = [None] * len(documents) if heads_serve(name) else inputs.parses(documents, options)
    resolved, told = list[Document](), set[Message]()
    with progress_bar(gettext("Resolving")) as advance:

        def report(share: float) -> None:
            advance((len(resolved) + share) / len(documents))

        for document, parse in zip(documents, parses, strict=True):
            report(0)
            result, said = resolve(document, options.resolver, chosen, parse, progress=report)
            resolved.append(result)
            tell(f"{document.name}: {note}" for note in said.notes if note not in told)
            told.update(said.notes)
    save(resolved, options.output)


def _input(options: Namespace) -> tuple[list[Document], bool]:
    """Gives the documents, and whether their mentions are to be found."""
    documents = inputs.corpus(options.input, options, tagged=options.mentions == "gold")
    detect = options.mentions == "detect" or not any(d.annotation.mentions for d in documents)
    return documents, detect


def _by_language_model(options: Namespace) -> list[Document]:
    if options.model:
        raise InputError(gettext("--resolver llm takes no --model. PAATRA_LLM_MODEL names it."))
    endpoint = language_model.require_endpoint()
    documents, detect = _input(options)
    found = language_model.annotate(documents, endpoint, options.language)
    name = f"{language_model.NAME}: {endpoint.model}"
    return [resolve_by(*pair, name, detect) for pair in zip(documents, found, strict=True)]
