"""Trains a model on a file of gold entities, onward from the shipped one."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from annotator.filecommands import inputs
from annotator.filecommands.progress import progress_bar
from coref import encoder, learning
from coref.errors import InputError
from coref.resolvers.link.model import LINKS, LinkModel
from coref.suggesters import DEFAULT
from coref.suggestions import Options
from coref.suggestions.model import Model
from coref.translation import gettext


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS")
    parser.add_argument("--output", type=Path, metavar="FILE", required=True)
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--encoder",
        nargs="?",
        const=encoder.DEFAULT,
        metavar="NAME_OR_FOLDER",
        help=gettext(
            "fail without %(default)s; with another encoder, train a detector and no heads",
            default=encoder.DEFAULT,
        ),
    )
    either.add_argument(
        "--links-only",
        action="store_true",
        help=gettext(
            "fit only link weights, from each rule's prior: the file holds no word of the corpus"
        ),
    )
    inputs.add_options(parser, gettext("start from this model, not the shipped one"))


def run(options: Namespace) -> None:
    if not options.output.parent.is_dir():
        raise InputError(
            gettext(
                "There is no folder %(folder)s to write the model in.", folder=options.output.parent
            )
        )
    start = inputs.model(options)
    documents = inputs.corpus(options.corpus, options)
    embeddings = None
    if name := options.encoder:
        # The model names its encoder, and must find a folder again from anywhere.
        name = str(Path(name).resolve()) if Path(name).is_dir() else name
        embeddings = inputs.embeddings(documents, encoder.pinned(name))
    elif not options.links_only:
        embeddings = inputs.embeddings_for(documents, DEFAULT, Options(), options.language)
    parses = inputs.parses(documents, options)
    with progress_bar(gettext("Training")) as advance:
        if options.links_only:
            from coref.resolvers.link import training as link_training  # slow to import

            links = link_training.train(documents, parses, start.get(LINKS) or LinkModel.unfitted())
            model = Model(options.language, {LINKS: links})
        else:
            model = learning.train(
                documents,
                options.language,
                parses=parses,
                embeddings=embeddings,
                start=start,
                seed=options.seed,
                progress=advance,
            )
    options.output.write_bytes(model.dumps())
    print(
        gettext(
            "Wrote %(output)s, fitted on %(fitted_on)s.",
            output=options.output,
            fitted_on=model.parts[LINKS].fitted_on,
        )
    )
