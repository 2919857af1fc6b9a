"""The head that scores an item against each of its candidates, and against starting an entity.

A pair has two scores. An entity takes the soft maximum of its pairs' `matches`, so one good match
is enough, and the sum of their `votes`, so that one pair can also speak against it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from coref.heads.items import KINDS, Items
from coref.text import Text

NO_MATCH = -6.0  # the soft maximum of an entity that has none of the item's candidates

_WORD, _ITEM, _PAIR, _HIDDEN = 96, 128, 64, 32
_COSINES = 2
_BLOCK = 256  # items scored together


class Scores(NamedTuple):
    """`new` has a row for each item, and the others one for each pair."""

    new: Tensor
    matches: Tensor
    votes: Tensor


class Inputs(NamedTuple):
    """The arrays of `Items` as tensors. `places` are the edges of the item and of its sentence."""

    places: Tensor
    kind: Tensor
    features: Tensor
    later: Tensor
    earlier: Tensor
    pair_features: Tensor
    cosines: Tensor


def read_items(items: Items, text: Text, words: Tensor) -> Inputs:
    """`words` are the standardized vectors."""
    sentences = [text.sentence_tokens[n] for n in items.sentence.tolist()]
    edges = np.array([(run.start, run.stop) for run in sentences]).reshape(-1, 2).T
    places = torch.tensor(np.stack((items.start, items.stop, *edges)))
    places = places.clamp(max=torch.tensor([[len(words) - 1], [len(words)]] * 2))
    later, earlier = torch.tensor(items.later), torch.tensor(items.earlier)
    cosines = torch.zeros(len(later), _COSINES)
    for column, at in enumerate((places[0], places[1] - 1)):
        units = functional.normalize(words[at].float(), dim=1)
        for first in range(0, len(units), _BLOCK):
            rows = slice(items.bounds[first], items.bounds[min(first + _BLOCK, len(units))])
            others, place = earlier[rows].unique(return_inverse=True)
            table = units[first : first + _BLOCK] @ units[others].T
            cosines[rows, column] = table[later[rows] - first, place]
    tensors = map(torch.tensor, (items.kind, items.features, items.pair_features))
    kind, features, pair_features = tensors
    return Inputs(places, kind, features, later, earlier, pair_features, 3 * cosines)


class Linker(nn.Module):  # type: ignore[misc]
    def __init__(self, width: int, item_features: int, pair_features: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, _WORD)
        self.words = nn.Linear(7 * _WORD, _ITEM)
        self.features = nn.Linear(item_features, _ITEM)
        self.kinds = nn.Embedding(KINDS, _ITEM)
        self.context = nn.LSTM(_ITEM, _ITEM // 4, bidirectional=True)
        self.sides = nn.Linear(_ITEM + _ITEM // 2, 4 * _PAIR)
        self.new = nn.Linear(_ITEM + _ITEM // 2, 1)
        self.products = nn.Linear(_PAIR, _PAIR, bias=False)
        self.pair_features = nn.Linear(pair_features + _COSINES, _PAIR)
        self.pair_kinds = nn.Embedding(KINDS * KINDS, _PAIR)
        self.hidden = nn.Linear(_PAIR, _HIDDEN)
        self.scores = nn.Linear(_HIDDEN, 2)
        self.kinds.weight.data *= 0.3
        self.pair_kinds.weight.data *= 0.1

    def read_words(self, words: Tensor) -> Tensor:
        """Does the part that depends only on the text."""
        kept = functional.dropout(torch.ones(words.shape[1]), 0.3, self.training)
        read = torch.cat([self.project(block * kept) for block in words.split(16 * _BLOCK)])
        return functional.dropout(functional.gelu(read), 0.3, self.training)

    def forward(self, words: Tensor, inputs: Inputs) -> Scores:
        start, stop, opening, closing = inputs.places
        totals = functional.pad(words.cumsum(dim=0), (0, 0, 1, 0))

        def mean(first: Tensor, last: Tensor) -> Tensor:
            first, last = first.clamp(0, len(words)), last.clamp(0, len(words))
            return (totals[last] - totals[first]) / (last - first).clamp(min=1)[:, None]

        # The item's edges and words, its neighbours, its sentence, and the verb at the end of that.
        parts = (
            *(words[start], words[stop - 1], mean(start, stop)),
            *(mean(start - 1, start), mean(stop, stop + 2)),
            *(mean(opening, closing), mean(closing - 3, closing)),
        )
        own = self.words(torch.cat(parts, dim=1)) + self.features(inputs.features)
        own = functional.dropout(functional.gelu(own + self.kinds(inputs.kind)), 0.3, self.training)
        own = torch.cat((own, functional.dropout(self.context(own)[0], 0.2, self.training)), dim=1)
        sides = self.sides(own)
        asking, offering = sides[:, : 2 * _PAIR], sides[:, 2 * _PAIR :]
        kinds = inputs.kind[inputs.later] * KINDS + inputs.kind[inputs.earlier]
        scores = []
        for rows in torch.arange(len(kinds)).split(
            1 << 13 if not self.training else len(kinds) + 1
        ):
            later = asking.index_select(0, inputs.later[rows])
            earlier = offering.index_select(0, inputs.earlier[rows])
            features = torch.cat((inputs.pair_features[rows], inputs.cosines[rows]), dim=1)
            pair = later[:, :_PAIR] + earlier[:, :_PAIR] + self.pair_kinds(kinds[rows])
            pair = pair + self.products(later[:, _PAIR:] * earlier[:, _PAIR:])
            pair = torch.relu(pair + self.pair_features(features))
            scores.append(self.scores(torch.relu(self.hidden(pair))))
        matches, votes = torch.cat(scores).T
        return Scores(self.new(own)[:, 0], matches, votes / 4)


@torch.inference_mode()  # type: ignore[untyped-decorator]
def score(linkers: Sequence[Linker], words: Sequence[Tensor], inputs: Inputs) -> Scores:
    """Gives the mean of the linkers' scores. `words` has what each made of the text."""
    each = [linker(own, inputs) for linker, own in zip(linkers, words, strict=True)]
    return Scores(*(torch.stack(scores).mean(dim=0) for scores in zip(*each, strict=True)))
