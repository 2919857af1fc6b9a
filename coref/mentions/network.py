"""The layers of the encoder tagger, and how they are fit. Importing this loads torch.

A BiLSTM reads a sentence, and every run of a few words is then scored from its first and last
states. Unlike a label for each word, that can find one mention inside another.
"""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from coref.mentions.probabilities import Gold

_LONGEST_MENTION = 8
_IGNORED = -100

_PROJECTED, _STATE, _EDGE = 128, 96, 64
_EPOCHS, _BATCH, _RATE = 10, 12, 0.004
_DROPOUT, _DIMENSION_DROPOUT = 0.3, 0.2
_PLACES = _OUTSIDE, _WHOLE, _FIRST, _MIDDLE, _LAST = range(5)  # of a word in a mention

Arrays = dict[str, NDArray[np.float16]]


class Sentence(NamedTuple):
    """A sentence's arrays, with a row for each word. Only training needs the last two.

    `runs` has a column for each length: 0 if that run is no mention, and else its type, from 1.
    """

    vectors: NDArray[np.float16]
    clues: NDArray[np.bool_]
    runs: NDArray[np.int64] | None = None
    places: NDArray[np.int64] | None = None


def gold_labels(
    gold: Gold, sentences: Sequence[range]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Returns the gold labels of a text's `runs` and `places`."""
    runs = np.zeros((sentences[-1].stop, _LONGEST_MENTION), dtype=np.int64)
    places = np.full(len(runs), _OUTSIDE)
    for sentence in sentences:
        for token in sentence[-_LONGEST_MENTION:]:
            runs[token, sentence.stop - token :] = _IGNORED
    for run in sorted(gold, key=len):
        inner = [_MIDDLE] * (len(run) - 2)
        places[run.start : run.stop] = [_FIRST, *inner, _LAST] if len(run) > 1 else _WHOLE
        if len(run) <= _LONGEST_MENTION:
            runs[run.start, len(run) - 1] = gold[run] + 1
    return runs, places


class _Network(nn.Module):  # type: ignore[misc]
    def __init__(self, width: int, clues: int, types: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))
        self.project = nn.Linear(width, _PROJECTED)
        self.clues = nn.Linear(clues, _PROJECTED, bias=False)
        self.read = nn.LSTM(_PROJECTED, _STATE, bidirectional=True, batch_first=True)
        self.edges = nn.Linear(2 * _STATE, 2 * _EDGE)
        self.lengths = nn.Parameter(torch.zeros(_LONGEST_MENTION, _EDGE))
        self.runs = nn.Linear(_EDGE, types + 1)
        self.places = nn.Linear(2 * _STATE, len(_PLACES))
        self.runs.bias.data[0] = 4  # most runs are no mention

    def forward(self, batch: Sequence[Sentence], random: torch.Generator) -> tuple[Tensor, Tensor]:
        def drop(values: Tensor, share: float, *shape: int) -> Tensor:
            if not self.training:
                return values
            kept = torch.rand(shape or values.shape, generator=random) > share
            return values * (kept / (1 - share))

        vectors = _padded([sentence.vectors for sentence in batch]).float()
        vectors = (vectors - self.mean) / self.spread
        clues = _padded([sentence.clues for sentence in batch]).float()
        vectors = drop(vectors, _DIMENSION_DROPOUT, len(batch), 1, vectors.shape[-1])
        words = drop(functional.gelu(self.project(vectors) + self.clues(clues)), _DROPOUT)
        states = drop(self.read(words)[0], _DROPOUT)
        firsts, lasts = self.edges(states).chunk(2, dim=-1)
        lasts = functional.pad(lasts, (0, 0, 0, _LONGEST_MENTION - 1))
        lasts = lasts.unfold(1, _LONGEST_MENTION, 1).transpose(2, 3)
        return self.runs(torch.relu(firsts[:, :, None] + lasts + self.lengths)), self.places(states)


def _padded(arrays: Sequence[object], filler: int = 0) -> Tensor:
    return pad_sequence(list(map(torch.tensor, arrays)), batch_first=True, padding_value=filler)


def fit(
    sentences: Sequence[Sentence], types: int, seed: int, progress: Callable[[float], None]
) -> Arrays:
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        network = _Network(sentences[0].vectors.shape[1], sentences[0].clues.shape[1], types)
    sample = torch.tensor(np.concatenate([s.vectors[::4] for s in sentences])).float()
    network.mean, network.spread = sample.mean(dim=0), sample.std(dim=0, correction=0) + 0.01
    random, order = torch.Generator().manual_seed(seed), np.random.default_rng(seed)
    batches = [batch for _ in range(_EPOCHS) for batch in _batches(sentences, order)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=len(batches))
    for done, batch in enumerate(batches):
        progress(done / len(batches))
        # Each word's place in a mention is learned on the side, which steadies the rest.
        right = ([s.runs for s in batch], [s.places for s in batch])
        losses = [
            functional.cross_entropy(
                scores.flatten(0, -2), _padded(truth, _IGNORED).flatten(), reduction="sum"
            )
            for scores, truth in zip(network(batch, random), right, strict=True)
        ]
        optimiser.zero_grad()
        torch.autograd.backward(torch.stack(losses).sum() / (20 * _BATCH))
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
    return {name: values.half().numpy() for name, values in network.state_dict().items()}


def _batches(sentences: Sequence[Sentence], order: np.random.Generator) -> Iterator[list[Sentence]]:
    """Batches sentences of about one length together, so that little is padding."""
    lengths = [len(sentence.vectors) for sentence in sentences]
    ranked = np.argsort(lengths + 4 * order.random(len(lengths)))
    for start in order.permutation(ceil(len(lengths) / _BATCH)) * _BATCH:
        yield [sentences[n] for n in ranked[start : start + _BATCH]]


def load(
    arrays: Arrays, width: int, clues: int, types: int
) -> Callable[[Sentence], NDArray[np.float32]]:
    """Returns a function that gives a mention's probability by first word, length and type.

    Raises KeyError or ValueError if the arrays are not those of a network of this size.
    """
    with torch.random.fork_rng():
        network = _Network(width, clues, types).eval()
    for name, values in network.state_dict().items():
        values.copy_(torch.tensor(arrays[name].reshape(values.shape)))

    def read(sentence: Sentence) -> NDArray[np.float32]:
        with torch.inference_mode():
            scores = network([sentence], torch.default_generator)[0][0]
        return np.asarray(scores.softmax(dim=-1)[..., 1:].numpy())

    return read
