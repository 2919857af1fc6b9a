"""Links the mentions of a file: its own (only their spans and types are read), or detected ones."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from annotator.filecommands import inputs
from annotator.filecommands.files import require_writable, save, tell
from annotator.filecommands.terminal import with_progress
from coref import learning, resolvers
from coref.errors import InputError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="IN")
    parser.add_argument("--output", type=Path, metavar="OUT", required=True)
    parser.add_argument("--resolver", choices=resolvers.RESOLVERS, default=resolvers.DEFAULT)
    parser.add_argument(
        "--mentions",
        choices=("gold", "detect"),
        default="gold",
        help="gold: the file's own; detect: find them, with the model's detector if there is one",
    )
    parser.add_argument("--map", action="store_true", help="for mln-paper and b2: exact MAP")
    parser.add_argument("--closest-first", action="store_true", help="for bart, not best-first")
    inputs.add_options(parser, "a model from `paatra train`, or from a project")


def run(options: Namespace) -> None:
    require_writable(options.output)
    model, detect = inputs.model(options), options.mentions == "detect"
    if resolvers.RESOLVERS[options.resolver].needs_training and not (model and model.tree):
        raise InputError(f"--resolver {options.resolver} needs a --model, from `paatra train`.")
    if detect and model and not model.detector:
        tell([f"{options.model} has no detector, so the language’s tables found the mentions."])
    documents = inputs.corpus(options.input, options, tagged=not detect)
    parses = inputs.parses(documents, options)
    embeddings = inputs.for_model(documents, model) if detect else None
    resolved, told = [], set()
    for number, document in enumerate(with_progress(documents, "Resolving")):
        notes: list[str] = []
        resolved.append(
            learning.resolve(
                document,
                resolver=options.resolver,
                mentions=options.mentions,
                model=model,
                parse=parses[number],
                embedding=embeddings[number] if embeddings else None,
                seed=options.seed,
                exact_map=options.map,
                closest_first=options.closest_first,
                notes=notes,
            )
        )
        tell(f"{document.name}: {note}" for note in notes if note not in told)
        told.update(notes)
    save(resolved, options.output)
