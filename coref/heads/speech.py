"""The head that finds the sentences of direct speech, with quotation marks or without."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from coref.languages import Language
from coref.resolvers.link.turns import turns_in
from coref.text import Text

_WORD, _SENTENCE, _STATE = 48, 96, 48
_BLOCK = 4096
_MARKS = ('"“”', "'‘’", "?", "!", "—–-:")
_CLUES = 9 + 3 * len(_MARKS)


@lru_cache(maxsize=8)
def sentence_clues(text: Text, language: Language) -> NDArray[np.float32]:
    """Says of each sentence what the patterns of speech find in it, and where its marks are."""
    words = text.normalized
    found = np.zeros((len(text.sentences), _CLUES), dtype=np.float32)
    for turn in turns_in(text, language):
        first, last = turn.stretches[0].start, turn.stretches[-1].stop - 1
        found[text.sentence_of[first], 0] = found[text.sentence_of[last], 1] = 1
        found[text.sentence_of[first], 2] = bool(turn.frame)
        found[text.sentence_of[first] : text.sentence_of[last] + 1, 3] = 1
    for number, run in enumerate(text.sentence_tokens):
        own = words[run.start : run.stop]
        persons = {language.pronouns[word].person for word in own if word in language.pronouns}
        found[number, 4:] = (
            *(person in persons for person in (1, 2, 3)),
            not language.speech_verbs.isdisjoint(own),
            np.log(len(own)) / 3,
            *(
                any(w[0] in marks for w in part if w)
                for marks in _MARKS
                for part in (own[:1], own[1:-2], own[-2:])
            ),
        )
    return found


class Sentences(NamedTuple):
    """`words` are standardized vectors, and `of_word` says which sentence each is in."""

    words: Tensor
    of_word: Tensor
    clues: Tensor


def read_sentences(text: Text, language: Language, words: Tensor) -> Sentences:
    of_word = torch.tensor(text.sentence_of[: len(words)])
    clues = sentence_clues(text, language)[: int(of_word[-1]) + 1]
    return Sentences(words, of_word, torch.tensor(clues))


class SpeechFinder(nn.Module):  # type: ignore[misc]
    """Pools the words of each sentence, and reads the sentences in both directions."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, _WORD)
        self.sentence = nn.Linear(2 * _WORD + _CLUES, _SENTENCE)
        self.read = nn.LSTM(_SENTENCE, _STATE, bidirectional=True)
        self.score = nn.Linear(2 * _STATE + _SENTENCE, 1)

    def forward(self, given: Sentences) -> Tensor:
        kept = functional.dropout(torch.ones(given.words.shape[1]), 0.4, self.training)
        words = torch.cat([self.project(block * kept) for block in given.words.split(_BLOCK)])
        words = functional.gelu(words)
        places = given.of_word[:, None].expand_as(words)
        empty = torch.zeros(len(given.clues), _WORD)
        pooled = [
            empty.scatter_reduce(0, places, words, how, include_self=False)
            for how in ("mean", "amax")
        ]
        pooled = functional.dropout(torch.cat(pooled, dim=1), 0.4, self.training)
        own = functional.gelu(self.sentence(torch.cat((pooled, given.clues), dim=1)))
        own = functional.dropout(own, 0.2, self.training)
        return self.score(torch.cat((self.read(own)[0], own), dim=1))[:, 0]


@torch.inference_mode()  # type: ignore[untyped-decorator]
def find_speech(finders: Sequence[SpeechFinder], given: Sentences) -> set[int]:
    """Gives the numbers of the sentences that the finders, on average, take for speech."""
    scores = torch.stack([finder(given) for finder in finders]).mean(dim=0)
    return set((scores > 0).nonzero()[:, 0].tolist())
