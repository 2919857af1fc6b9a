"""Trains the shipped heads from nothing. docs/model-card.md describes the data."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np
import torch
from torch import Tensor

from coref.document import Document
from coref.encoder import Embedding
from coref.heads import examples, training, variations
from coref.heads.linker import Linker
from coref.heads.model import Heads
from coref.heads.networks import Networks
from coref.heads.speech import SpeechFinder
from coref.heads.tagger import Tagger
from coref.resolvers.link.model import LinkModel
from coref.resolvers.link.rules import RULES, parsed

Embedded = Sequence[tuple[Document, Embedding]]

_SHARE_OF_PRIORS = 0.4
_IMPORTANCE_OF_OTHERS = 0.7


@dataclass
class Recipe:
    """`narrative` is labelled with speech. `passages` show what it has too little of, and
    `excerpts` are cut from both and embedded alone.

    The `others` tag other things than actors, or only some of them. They teach only the linkers.
    """

    narrative: Embedded
    passages: Embedded
    excerpts: Embedded
    others: Embedded

    def __post_init__(self) -> None:
        self.networks = networks = Networks()
        sample = torch.tensor(np.concatenate([e.vectors[::8] for _, e in self.narrative])).float()
        networks.mean, networks.spread = sample.mean(dim=0), sample.std(dim=0) + 0.01

    def train(self) -> Heads:
        networks = self.networks
        for seed, finder in enumerate(networks.speech_finders):
            self.fit_speech_finder(finder, seed)
        for seed, tagger in enumerate(networks.taggers):
            self.fit_tagger(tagger, seed)
            self.finish_tagger(tagger, seed)
        rules = [self.fit_linker(linker, seed) for seed, linker in enumerate(networks.linkers)]
        networks.rules = torch.stack(rules).mean(dim=0)
        return networks.heads()

    def fit_speech_finder(self, finder: SpeechFinder, seed: int) -> None:
        torch.manual_seed(seed)
        stories = [examples.speech_example(*one) for one in self._read(self.narrative)]
        training.fit_speech_finder(finder, stories, epochs=8, rate=3e-3)

    def fit_tagger(self, tagger: Tagger, seed: int) -> None:
        torch.manual_seed(seed)
        texts = (
            self._read(self.narrative) + 3 * self._read(self.passages) + self._read(self.excerpts)
        )
        passages = [passage for one in texts for passage in examples.tagger_examples(*one)]
        training.fit_tagger(tagger, passages, epochs=10, rate=5e-3)

    def finish_tagger(self, tagger: Tagger, seed: int) -> None:
        """Goes once more through the narrative, gently, with the passages more often among it."""
        torch.manual_seed(seed)
        texts = self._read(self.narrative) + 12 * self._read(self.passages)
        passages = [passage for one in texts for passage in examples.tagger_examples(*one)]
        training.fit_tagger(tagger, passages, epochs=1, rate=1.5e-3)

    def fit_linker(self, linker: Linker, seed: int) -> Tensor:
        torch.manual_seed(seed)
        start = _SHARE_OF_PRIORS * torch.tensor(LinkModel.unfitted().weights).float()
        start[:, [rule in parsed.RULES for rule in RULES]] = 0  # the heads read no parse
        random = Random(seed)
        thinned = [
            examples.linker_example(variations.thinned(document, random), words, ())
            for document, words in self._read(self.narrative)
        ]
        return training.fit_linker(linker, start, self._whole + thinned, epochs=9, rate=2.5e-3)

    @cached_property
    def _whole(self) -> list[examples.LinkerExample]:
        def of(texts: Embedded, importance: float = 1) -> list[examples.LinkerExample]:
            return [
                examples.linker_example(
                    *one, examples.find_speech_in(self.networks, *one), importance
                )
                for one in self._read(texts)
            ]

        short = 2 * of(self.passages) + of(self.excerpts)
        return of(self.narrative) + short + of(self.others, _IMPORTANCE_OF_OTHERS)

    def _read(self, texts: Embedded) -> list[tuple[Document, Tensor]]:
        return [(document, self.networks.standardized(e.vectors)) for document, e in texts]
