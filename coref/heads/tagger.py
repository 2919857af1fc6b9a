"""The head that finds mentions with their types.

A BiLSTM reads a few sentences at a time. Every run of a few words is then scored from its first
and last states.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from coref.annotation.entity_types import ACTOR_TYPES
from coref.languages import Language
from coref.mentions.probabilities import NEGLIGIBLE, SpanProbabilities
from coref.resolvers.link.turns import turns_in
from coref.text import Text

LONGEST_MENTION = 8
UNKNOWN, UNTYPED = -100, -1  # labels: nothing to learn here; a mention of no known type

_PASSAGE, _BATCH = 60, 64  # tokens read together; passages scored together
_BLOCK = 4096
_BUCKETS, _WORD, _PROJECTED, _STATE, _EDGE = 1 << 13, 32, 160, 128, 96
_FLAGS = 9 + len(ACTOR_TYPES)
_PLACES = 5  # of a word: outside a mention, or its only, first, middle or last word


class Passage(NamedTuple):
    """A row for each word. `usual` is the mean vector of the word's stem in the whole text."""

    vectors: Tensor
    usual: Tensor
    hashes: Tensor
    flags: Tensor

    def part(self, run: range) -> "Passage":
        return Passage(*(rows[run.start : run.stop] for rows in self))


def read_words(text: Text, language: Language, vectors: Tensor) -> Passage:
    """`vectors` are standardized, and may be those of only the first words of the text."""
    words = text.normalized[: len(vectors)]
    distinct = {word: number for number, word in enumerate(dict.fromkeys(words))}
    of_word = torch.tensor([distinct[word] for word in words])
    stems = [language.stem(word) for word in distinct]
    groups = torch.tensor(np.unique(stems, return_inverse=True)[1])[of_word]
    totals = torch.zeros(int(groups.max()) + 1, vectors.shape[1])
    for block, own in zip(vectors.split(_BLOCK), groups.split(_BLOCK), strict=True):
        totals.index_add_(0, own, block.float())
    usual = (totals / torch.bincount(groups)[:, None]).half()[groups]
    hashes = [
        [crc32(key.encode()) % _BUCKETS for key in (word, f"{stem}-", f"-{word[-2:]}")]
        for word, stem in zip(distinct, stems, strict=True)
    ]
    listed = torch.tensor([_listed(word, language) for word in distinct])[of_word]
    placed = torch.zeros(len(text.tokens), 3, dtype=torch.bool)
    placed[[run.start for run in text.sentence_tokens], 0] = True
    for turn in turns_in(text, language):
        for stretch in turn.stretches:
            placed[stretch.start : stretch.stop, 1] = True
    placed[: len(words), 2] = torch.bincount(groups)[groups] > 2
    flags = torch.cat((listed, placed[: len(words)]), dim=1)
    return Passage(vectors, usual, torch.tensor(hashes)[of_word], flags)


def _listed(word: str, language: Language) -> list[bool]:
    lists = (language.pronouns, language.titles, language.postpositions, language.demonstratives)
    noun_type = language.type_of_noun(word)
    return [
        *(word in listed for listed in lists),
        word in language.speech_verbs,
        word[:1].isalnum(),
        *(noun_type == name for name in ACTOR_TYPES),
    ]


def passages(text: Text, words: int) -> Iterator[range]:
    """Cuts the first words into runs of whole sentences. Only a very long sentence is divided."""
    start = 0
    for sentence in text.sentence_tokens:
        stop = min(sentence.stop, words)
        while stop - start > 4 * _PASSAGE:
            yield range(start, start := start + 2 * _PASSAGE)
        if stop - start >= _PASSAGE or stop == words:
            yield range(start, start := stop)
        if stop == words:
            return


class Tagger(nn.Module):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, _PROJECTED)
        self.usual = nn.Linear(width, _WORD * 2)
        self.words = nn.Embedding(_BUCKETS, _WORD)
        self.read = nn.LSTM(
            _PROJECTED + 3 * _WORD + _FLAGS, _STATE, bidirectional=True, batch_first=True
        )
        self.edges = nn.Linear(2 * _STATE, 2 * _EDGE)
        self.lengths = nn.Parameter(torch.zeros(LONGEST_MENTION, _EDGE))
        self.runs = nn.Linear(_EDGE, len(ACTOR_TYPES) + 1)
        self.places = nn.Linear(2 * _STATE, _PLACES)
        self.words.weight.data *= 0.1
        self.runs.bias.data[0] = 4  # most runs are no mention

    def forward(self, batch: Sequence[Passage]) -> tuple[Tensor, Tensor]:
        """Scores each run by its first word and length, and each word's place in one."""
        vectors, usual, hashes, flags = (
            pad_sequence(list(rows), batch_first=True) for rows in zip(*batch, strict=True)
        )
        vectors, usual = vectors.float(), usual.float()
        # Whole dimensions and whole words are dropped, so that an unseen name is found as well.
        columns = self._kept(0.25, len(batch), 1, vectors.shape[-1])
        known = self.words(hashes).sum(dim=2) * self._kept(0.3, *hashes.shape[:2], 1)
        learnt = functional.gelu(
            torch.cat((self.project(vectors * columns), self.usual(usual * columns)), dim=-1)
        )
        words = torch.cat((functional.dropout(learnt, 0.3, self.training), known, flags), dim=-1)
        states = functional.dropout(self.read(words)[0], 0.3, self.training)
        firsts, lasts = self.edges(states).chunk(2, dim=-1)
        lasts = functional.pad(lasts, (0, 0, 0, LONGEST_MENTION - 1))
        lasts = lasts.unfold(1, LONGEST_MENTION, 1).transpose(2, 3)
        runs = self.runs(torch.relu(firsts[:, :, None] + lasts + self.lengths))
        return runs, self.places(states)

    def _kept(self, share: float, *shape: int) -> Tensor | int:
        return functional.dropout(torch.ones(shape), share) if self.training else 1


@torch.inference_mode()  # type: ignore[untyped-decorator]
def find_spans(taggers: Sequence[Tagger], text: Text, words: Passage) -> SpanProbabilities:
    """Gives the mean of the taggers' probabilities."""
    runs = sorted(passages(text, len(words.vectors)), key=len)
    spans: SpanProbabilities = {}
    for start in range(0, len(runs), _BATCH):
        batch = runs[start : start + _BATCH]
        outputs = [tagger([words.part(run) for run in batch]) for tagger in taggers]
        typed = torch.stack([one[0].softmax(dim=-1)[..., 1:] for one in outputs]).mean(0).numpy()
        for row, first, more in np.argwhere(typed.sum(axis=-1) > NEGLIGIBLE).tolist():
            run = batch[row][first : first + more + 1]
            if len(run) > more and text.sentence_of[run[0]] == text.sentence_of[run[-1]]:
                spans[run] = typed[row, first, more].astype(float)
    return spans
