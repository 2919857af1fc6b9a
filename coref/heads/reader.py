"""What the heads make of one text."""

from collections.abc import Set
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray

from coref.document import Document
from coref.heads.inference import Guesser
from coref.heads.items import Items, build_items
from coref.heads.linker import Scores, read_items, score
from coref.heads.model import Heads
from coref.heads.networks import loaded, on_one_core
from coref.heads.speech import find_speech, read_sentences
from coref.heads.spoken import decided_speech
from coref.heads.tagger import find_spans, read_words
from coref.languages import language_for
from coref.mentions.probabilities import SpanProbabilities
from coref.resolvers.evidence import Evidence
from coref.resolvers.link.turns import label_sentences

_NEAR = 10  # sentences. Speech that is further from every mention has no roles.


class Reader:
    """Reads the words that have vectors, which may be only the first of the text."""

    def __init__(self, heads: Heads, document: Document, vectors: NDArray[np.float16]) -> None:
        self._networks, self.rules = loaded(heads)
        self._text, self._language = document.text, language_for(document.language)
        with on_one_core(), torch.inference_mode():
            self._words = words = self._networks.standardized(vectors)
            sentences = read_sentences(self._text, self._language, words)
            found = find_speech(self._networks.speech_finders, sentences)
            self.speech = found - label_sentences(self._text)
            self._read = [linker.read_words(words) for linker in self._networks.linkers]

    def spans(self) -> SpanProbabilities:
        with on_one_core():
            words = read_words(self._text, self._language, self._words)
            spans: SpanProbabilities = find_spans(self._networks.taggers, self._text, words)
        return spans

    def guesser(self, evidence: Evidence) -> Guesser:
        """The evidence must have a mention."""
        speech = decided_speech(self.speech, evidence.document.annotation, self._text)
        return Guesser(evidence, *evidence.derived(_Scoring(self, frozenset(speech))), self.rules)

    def score(self, evidence: Evidence, speech: Set[int]) -> tuple[Items, Scores]:
        sentences = {profile.sentence for profile in evidence.profiles}
        near = {n for n in speech if not sentences.isdisjoint(range(n - _NEAR, n + _NEAR))}
        items = build_items(evidence, near)
        with on_one_core():
            inputs = read_items(items, self._text, self._words)
            return items, score(self._networks.linkers, self._read, inputs)


@dataclass(frozen=True)
class _Scoring:
    """Is equal for the same speech, so that the evidence keeps its scores."""

    reader: Reader
    speech: frozenset[int]

    def __call__(self, evidence: Evidence) -> tuple[Items, Scores]:
        return self.reader.score(evidence, self.speech)
