"""Trains on three documents of `train`, or on all of them, and scores on `dev`.

The shipped heads have learnt the links of every corpus, and the mentions of the narrative ones. So
for stories that they have not met, three of the narrative `dev` are learnt and the others scored.
"""

import time
from argparse import ArgumentParser
from random import Random

from benchmarks.corpus import FOLDERS, corpus
from benchmarks.embeddings import embedded
from coref import learning
from coref.document import Document
from coref.learning.validation import Scorer
from coref.suggestions.model import Model

FEW = 3


def row(title: str, learnt: list[Document], scored: list[Document], language: str) -> str:
    embeddings, began = list(map(embedded, learnt)), time.process_time()
    trained = learning.train(learnt, language, embeddings=embeddings)
    seconds, columns = time.process_time() - began, []
    for model in (Model(), trained):
        scorer = Scorer()
        for document in scored:
            scorer.add(document, model, None, [embedded(document)])
        scores = scorer.scores()
        columns.append((scores.mentions, scores.links, scores.end_to_end))
    cells = (f"{100 * old:.1f} → {100 * new:.1f}" for old, new in zip(*columns, strict=True))
    return f"{title:<24}" + "".join(f"{cell:>14}" for cell in cells) + f"{seconds:>8.0f}"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="also train on all of `train`")
    everything = parser.parse_args().all
    print(f"{'Learnt':<24}{'Span F1':>14}{'Links':>14}{'End to end':>14}{'CPU, s':>8}")
    for code, folder in FOLDERS.items():
        stories = corpus(code, "dev", "-narrative")
        stories = Random(0).sample(stories, len(stories))
        print(row(f"{folder}-narrative, {FEW}", stories[:FEW], stories[FEW:], code), flush=True)
        train, dev = corpus(code, "train"), corpus(code, "dev")
        print(row(f"{folder}, {FEW}", Random(0).sample(train, FEW), dev, code), flush=True)
        if everything:
            print(row(f"{folder}, {len(train)}", train, dev, code), flush=True)
