"""Trains heads further on a team's gold. The steps are small, so a little gold undoes nothing."""

from collections.abc import Sequence

import torch

from coref.document import Document
from coref.encoder import Embedding
from coref.heads.examples import find_speech_in, linker_example, tagger_examples
from coref.heads.model import Heads
from coref.heads.networks import Networks, on_one_core
from coref.heads.training import fit_linker, fit_tagger
from coref.suggestions import Advance

_EPOCHS = 4
_LINKER_RATE = 5e-4
# The taggers' rate grows with the gold, from its least at about three stories.
_LEAST_RATE, _MOST_RATE, _PASSAGES_FOR_LEAST = 4e-4, 1.5e-3, 100


def adapt(
    heads: Heads,
    documents: Sequence[Document],
    embeddings: Sequence[Embedding],
    seed: int,
    advance: Advance,
) -> Heads:
    networks = Networks.of(heads)
    passages, stories = [], []
    for document, embedding in zip(documents, embeddings, strict=True):
        if document.annotation.mentions:
            words = networks.standardized(embedding.vectors)
            passages += tagger_examples(document, words)
            speech = find_speech_in(networks, document, words)
            stories.append(linker_example(document, words, speech))
    rate = min(_LEAST_RATE * max(len(passages) / _PASSAGES_FOR_LEAST, 1) ** 0.5, _MOST_RATE)
    count, rules = len(networks.taggers) + len(networks.linkers), []

    def stage(number: int) -> Advance:
        return lambda done: advance((number + done) / count)

    with on_one_core(), torch.random.fork_rng():
        torch.manual_seed(seed)
        for number, tagger in enumerate(networks.taggers):
            fit_tagger(tagger, passages, _EPOCHS, rate, stage(number))
        for number, linker in enumerate(networks.linkers, start=len(networks.taggers)):
            start = networks.rules
            rules.append(fit_linker(linker, start, stories, _EPOCHS, _LINKER_RATE, stage(number)))
    networks.rules = torch.stack(rules).mean(dim=0)
    return networks.heads()
