"""Fits the heads, from nothing or onward from trained ones."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from coref.heads.examples import LinkerExample, SpeechExample, TaggerExample
from coref.heads.linker import NO_MATCH, Linker
from coref.heads.speech import SpeechFinder
from coref.heads.tagger import UNKNOWN, UNTYPED, Tagger
from coref.resolvers.link.rules import RULES
from coref.suggestions import Advance

Batch = TypeVar("Batch")

_PASSAGES_AT_ONCE, _ITEMS_AT_ONCE = 16, 50
_FEWEST_STEPS = 14  # for which the schedule has a rise
_SIGNS = torch.tensor(np.sign([rule.prior for rule in RULES]))


def _untold(done: float) -> None:
    pass


def fit_tagger(
    tagger: Tagger,
    examples: Sequence[TaggerExample],
    epochs: int,
    rate: float,
    advance: Advance = _untold,
) -> None:
    batches = []
    for _ in range(epochs):  # passages of about one length go together, so that little is padding
        lengths = torch.tensor([len(one.runs) for one in examples]) + 8 * torch.rand(len(examples))
        cut = lengths.argsort().split(_PASSAGES_AT_ONCE)
        batches += [[examples[n] for n in cut[place]] for place in torch.randperm(len(cut))]

    def loss(batch: list[TaggerExample]) -> Tensor:
        runs, places = tagger([one.words for one in batch])
        labels = [
            pad_sequence(list(rows), batch_first=True, padding_value=UNKNOWN)
            for rows in list(zip(*batch, strict=True))[1:]
        ]
        logs, untyped = runs.log_softmax(dim=-1), labels[0] == UNTYPED
        typed = labels[0].masked_fill(untyped, UNKNOWN).flatten()
        # Each word's place in a mention is learnt on the side, which steadies the rest.
        total = (
            functional.nll_loss(logs.flatten(0, -2), typed, reduction="sum")
            - logs[untyped][:, 1:].logsumexp(dim=-1).sum()
            + functional.cross_entropy(places.flatten(0, 1), labels[1].flatten(), reduction="sum")
        )
        return total / (60 * _PASSAGES_AT_ONCE)

    _descend(tagger, (), batches, loss, rate, advance)


def fit_speech_finder(
    finder: SpeechFinder,
    examples: Sequence[SpeechExample],
    epochs: int,
    rate: float,
    advance: Advance = _untold,
) -> None:
    def loss(one: SpeechExample) -> Tensor:
        scores = finder(one.sentences)
        return functional.binary_cross_entropy_with_logits(scores, one.spoken, reduction="sum") / 70

    _descend(finder, (), _shuffled(examples, epochs), loss, rate, advance)


def fit_linker(
    linker: Linker,
    weights: Tensor,
    examples: Sequence[LinkerExample],
    epochs: int,
    rate: float,
    advance: Advance = _untold,
) -> Tensor:
    """Fits it together with the named rules' weights, which it returns.

    The loss is the negative log-probability of each item's gold entity, given the gold before it.
    A rule's weight is held near where it starts, and never changes its sign.
    """
    moved = nn.Parameter(torch.zeros_like(weights))

    def signed() -> Tensor:
        return torch.where((weights + moved) * _SIGNS < 0, 0, weights + moved)

    def surprise(one: LinkerExample) -> Tensor:
        new, matches, votes = linker(linker.read_words(one.words), one.inputs)
        kept = one.option_of_pair >= 0
        options = torch.cat((one.option_of_pair[kept], one.new))
        scores = _soft_maximum(torch.cat((matches[kept], new)), options, len(one.item))
        scores = scores.index_add(0, one.option_of_pair[kept], votes[kept])
        scores = scores + (one.rules.float() @ signed().T).gather(1, one.form[:, None])[:, 0]
        totals = _soft_maximum(scores, one.item, len(one.new))
        return one.importance * (totals[one.item[one.right]] - scores[one.right]).sum()

    def loss(batch: list[LinkerExample]) -> Tensor:
        return sum(map(surprise, batch)) / 200 + 1e-3 * moved.square().sum()

    batches: list[list[LinkerExample]] = [[]]
    for one in _shuffled(examples, epochs):
        if sum(len(other.new) for other in batches[-1]) >= _ITEMS_AT_ONCE:
            batches.append([])
        batches[-1].append(one)
    _descend(linker, [moved], batches, loss, rate, advance)
    return signed().detach()


def _shuffled(examples: Sequence[Batch], epochs: int) -> list[Batch]:
    return [examples[n] for _ in range(epochs) for n in torch.randperm(len(examples))]


def _soft_maximum(scores: Tensor, groups: Tensor, count: int) -> Tensor:
    tops = torch.full((count,), NO_MATCH).scatter_reduce(
        0, groups, scores.detach(), "amax", include_self=False
    )
    totals = torch.zeros(count).index_add(0, groups, (scores - tops[groups]).exp())
    return tops + (totals + (totals == 0)).log()


def _descend(
    network: nn.Module,
    more: Iterable[Tensor],
    batches: Sequence[Batch],
    loss: Callable[[Batch], Tensor],
    rate: float,
    advance: Advance,
) -> None:
    parameters = [*network.parameters(), *more]
    optimiser = torch.optim.AdamW(parameters, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, total_steps=max(len(batches), _FEWEST_STEPS), pct_start=0.15
    )
    network.train()
    for done, batch in enumerate(batches):
        advance(done / len(batches))
        optimiser.zero_grad()
        loss(batch).backward()
        nn.utils.clip_grad_norm_(parameters, 1)
        optimiser.step()
        schedule.step()
    network.eval()
