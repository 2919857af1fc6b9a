"""Downloads the shipped model's encoder now, or checks the one that is there."""

from argparse import ArgumentParser, Namespace

from annotator.filecommands.encoders import fetch_encoder
from coref import encoder
from coref.translation import gettext


def configure(parser: ArgumentParser) -> None:
    parser.epilog = gettext("PAATRA_ENCODER_DIR names a folder that holds it already.")


def run(options: Namespace) -> None:
    folder = fetch_encoder(encoder.SHIPPED)
    print(gettext("%(model)s is in %(folder)s", model=encoder.DEFAULT, folder=folder))
