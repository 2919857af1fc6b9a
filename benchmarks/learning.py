"""Trains on `train` and scores on `dev`, with the CRF and with the real encoder.

Embeddings are kept in a temporary folder, so that only the first run pays for them.
"""

import os
import time
from argparse import ArgumentParser
from hashlib import sha256
from pathlib import Path
from tempfile import gettempdir

import coref
from benchmarks.corpus import FOLDERS, corpus
from coref import encoder, learning
from coref.document import Document
from coref.encoder import Embedding
from coref.learning.validation import Scorer
from coref.suggesters.resolution import resolve
from coref.suggestions import Options
from coref.suggestions.model import Model

STORIES = {"hi": "hi-idgah.txt", "bn": "bn-postmaster.txt"}


def embedded(document: Document, name: str) -> Embedding:
    key = sha256(repr((name, document.text.content, document.text.sentences)).encode())
    path = Path(gettempdir(), "paatra-embeddings", key.hexdigest())
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(encoder.embed(document.text, name).dumps())
    return Embedding.loads(path.read_bytes())


def row(language: str, detector: str, name: str | None) -> str:
    train, dev = corpus(language, "train"), corpus(language, "dev")
    embeddings = [embedded(document, name) for document in train] if name else None
    model, began = Model(), time.process_time()
    if detector != "untrained":
        model = learning.train(train, language, embeddings=embeddings)
    training = time.process_time() - began

    scorer = Scorer()
    for document in dev:
        scorer.add(document, model, None, [embedded(document, name)] if name else [])

    path = Path(os.environ["PAATRA_TEST_DATA"], "texts", STORIES[language])
    [story] = coref.read(path, language=language)
    given, began = [embedded(story, name)] if name else [], time.process_time()
    resolve(story, "mln", Options(model, finds_mentions=True), None, given)
    annotating = time.process_time() - began

    scores = scorer.scores()
    shares = (scores.mentions, scores.end_to_end, scores.links, scores.bart)
    figures = "".join(f"{100 * share:>12.1f}" if share else f"{'–':>12}" for share in shares)
    return f"{language:<10}{detector:<10}{figures}{training:>12.0f}{annotating:>12.1f}"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--encoder", default=encoder.DEFAULT, help="a name, a folder, or 'none'")
    chosen = parser.parse_args().encoder
    detectors = {"untrained": None, "CRF": None} | ({} if chosen == "none" else {"encoder": chosen})
    titles = ("Span F1", "End to end", "mln", "bart", "Training, s", "A story, s")
    print("Language  Detector  " + "".join(f"{title:>12}" for title in titles))
    for code in FOLDERS:
        for detector, name in detectors.items():
            print(row(code, detector, name), flush=True)
