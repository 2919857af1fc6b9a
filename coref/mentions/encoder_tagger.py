"""The tagger on a frozen encoder, as plain data. `network.py` has its layers."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from pydantic import Base64Bytes

from coref.encoder import Embedding
from coref.errors import InputError
from coref.mentions.features import Features, is_wordless
from coref.mentions.probabilities import NEGLIGIBLE, Gold, SpanProbabilities
from coref.mentions.tags import TaggedText
from coref.translation import gettext

_RAREST_CLUE = 10


@dataclass(frozen=True, eq=False)
class EncoderTagger:
    """A tagger on word vectors and `clues`, which are the CRF's features that name no word.

    `weights` are the network's, as safetensors.
    """

    encoder: str
    clues: list[str]
    weights: Base64Bytes

    @classmethod
    def fit(
        cls,
        texts: Sequence[tuple[TaggedText, Features, Gold]],
        embeddings: Sequence[Embedding],
        types: int,
        seed: int,
        progress: Callable[[float], None],
    ) -> "EncoderTagger":
        from coref.mentions import network

        counts = Counter(name for _, tokens, _ in texts for token in tokens for name in token)
        clues = [name for name, n in counts.items() if n >= _RAREST_CLUE and is_wordless(name)]
        sentences = []
        for (tagged, tokens, gold), embedding in zip(texts, embeddings, strict=True):
            vectors, table = _vectors(embedding, tokens), _table(clues, tokens)
            runs, places = network.gold_labels(gold, tagged.text.sentence_tokens)
            for sentence in tagged.text.sentence_tokens:
                at = slice(sentence.start, sentence.stop)
                sentences.append(network.Sentence(vectors[at], table[at], runs[at], places[at]))
        arrays = network.fit(sentences, types, seed, progress)
        return cls(embeddings[0].encoder, clues, safetensors.numpy.save(arrays))

    def probabilities(
        self, tokens: Features, sentences: Sequence[range], embedding: Embedding, types: int
    ) -> SpanProbabilities:
        from coref.mentions import network

        vectors, table = _vectors(embedding, tokens), _table(self.clues, tokens)
        try:
            arrays = safetensors.numpy.load(self.weights)
            read = network.load(arrays, vectors.shape[1], len(self.clues), types)
        except (KeyError, ValueError, safetensors.SafetensorError):
            raise InputError(
                gettext(
                    "The model’s tagger is damaged, or “%(encoder)s” is not the encoder that it "
                    "was trained on.",
                    encoder=self.encoder,
                )
            ) from None
        found = {}
        for run in sentences:
            rows = slice(run.start, run.stop)
            probabilities = read(network.Sentence(vectors[rows], table[rows]))
            for first, more in np.argwhere(probabilities.sum(axis=-1) > NEGLIGIBLE).tolist():
                if first + more < len(run):
                    found[run[first : first + more + 1]] = probabilities[first, more].astype(float)
        return found


def _vectors(embedding: Embedding, tokens: Features) -> NDArray[np.float16]:
    if len(embedding.vectors) != len(tokens):
        raise InputError(gettext("The embedding is of another text."))
    return embedding.vectors


def _table(clues: list[str], tokens: Features) -> NDArray[np.bool_]:
    columns = {name: column for column, name in enumerate(clues)}
    table = np.zeros((len(tokens), len(clues)), dtype=bool)
    for row, token in enumerate(tokens):
        table[row, [columns[name] for name in token if name in columns]] = True
    return table
