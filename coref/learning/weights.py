"""Fits everything that Paatra ships: `python -m coref.learning.weights CORPORA PASSAGES STANZA`."""

import sys
import textwrap
from pathlib import Path
from random import Random

import torch

from coref import encoder, formats
from coref.cast import common
from coref.document import Document
from coref.formats import inline
from coref.heads.model import SHIPPED_FILE
from coref.heads.recipe import Embedded, Recipe
from coref.heads.variations import excerpts
from coref.languages import LANGUAGES
from coref.resolvers.link import training
from coref.resolvers.link.model import LINKS, LinkModel
from coref.suggestions.model import Model
from coref.syntax import Parse, stanza

_FOLDERS = {"hi": "hindi", "bn": "bengali"}
_TIMES = (1, 2, 6)  # that the rules see the narrative, the other corpus and the passages
_EXCERPTS = 6  # of each document


def fit_rules(corpora: Path, passages: Path, parser: Path) -> None:
    """Fits the weights that the named rules have when they serve alone."""
    for code in _FOLDERS:
        given = read_corpus(corpora, code, "-narrative"), read_corpus(corpora, code)
        documents: list[Document] = []
        parses: list[Parse | None] = []
        for texts, times in zip((*given, read_passages(passages, code)), _TIMES, strict=True):
            parsed = stanza.installed(parser, code)
            documents += times * texts
            parses += times * [
                stanza.parse(d.text, parser, code) if parsed else None for d in texts
            ]
        links = training.train(documents, parses, LinkModel.unfitted())
        if path := LANGUAGES[code].link_weights:
            path.write_bytes(Model(code, {LINKS: links}).dumps())


def fit_common_words(corpora: Path) -> None:
    for code in _FOLDERS:
        stems = common.fit(read_corpus(corpora, code, "-narrative"), LANGUAGES[code])
        if path := LANGUAGES[code].common_words:
            path.write_text(
                textwrap.fill(" ".join(stems), 100, break_on_hyphens=False) + "\n", "utf-8"
            )


def read_recipe(corpora: Path, folder: Path) -> Recipe:
    narrative = [one for code in _FOLDERS for one in read_corpus(corpora, code, "-narrative")]
    others = [one for code in _FOLDERS for one in read_corpus(corpora, code)]
    passages = [one for code in _FOLDERS for one in read_passages(folder, code)]
    random = Random(0)
    short = [one for whole in narrative + passages for one in excerpts(whole, _EXCERPTS, random)]
    torch.manual_seed(0)
    return Recipe(*map(embedded, (narrative, passages, short, others)))


def embedded(documents: list[Document]) -> Embedded:
    return [(one, encoder.embed(one.text, encoder.SHIPPED)) for one in documents]


def read_corpus(corpora: Path, code: str, kind: str = "") -> list[Document]:
    data = (corpora / f"{_FOLDERS[code]}{kind}" / "train.conllu").read_bytes()
    return formats.read(data, formats.FORMATS["corefud"], "train", code).documents


def read_passages(folder: Path, code: str) -> list[Document]:
    content = (folder / f"{code}.txt").read_text(encoding="utf-8")
    return [inline.parse(passage, code, code) for passage in content.strip().split("\n\n")]


if __name__ == "__main__":
    corpora, passages, parser = map(Path, sys.argv[1:])
    fit_common_words(corpora)
    fit_rules(corpora, passages, parser)
    encoder.fetch(encoder.SHIPPED)
    SHIPPED_FILE.write_bytes(read_recipe(corpora, passages).train().dumps())
