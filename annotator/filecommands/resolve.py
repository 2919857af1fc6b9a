"""Links the mentions of a file: its own (only their spans and types are read), or detected ones."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from annotator.filecommands import inputs
from annotator.filecommands.files import require_writable, save, tell
from annotator.filecommands.terminal import with_progress
from coref.errors import InputError
from coref.mentions.detector import DETECTOR
from coref.suggesters import DEFAULT, SUGGESTERS
from coref.suggesters.resolution import resolve
from coref.suggestions import Options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="IN")
    parser.add_argument("--output", type=Path, metavar="OUT", required=True)
    parser.add_argument("--resolver", choices=SUGGESTERS, default=DEFAULT)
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
    if (part := SUGGESTERS[options.resolver].required_part) and not model.get(part):
        raise InputError(f"--resolver {options.resolver} needs a --model, from `paatra train`.")
    if detect and options.model and not model.get(DETECTOR):
        tell([f"{options.model} has no detector, so the language’s tables found the mentions."])
    documents = inputs.corpus(options.input, options, tagged=not detect)
    parses = inputs.parses(documents, options)
    chosen = Options(model, detect, options.seed, options.map, options.closest_first)
    embeddings = inputs.embeddings_for(documents, options.resolver, chosen, options.language)
    resolved, told = [], set[str]()
    for number, document in enumerate(with_progress(documents, "Resolving")):
        embedded = [embeddings[number]] if embeddings else []
        result, said = resolve(document, options.resolver, chosen, parses[number], embedded)
        resolved.append(result)
        tell(f"{document.name}: {note}" for note in said.notes if note not in told)
        told.update(said.notes)
    save(resolved, options.output)
