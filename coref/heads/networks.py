"""All the heads together. There are several taggers and linkers, whose scores are averaged."""

from contextlib import AbstractContextManager
from functools import lru_cache

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from coref.encoder import sparing_a_core
from coref.heads.linker import Linker
from coref.heads.model import Heads
from coref.heads.speech import SpeechFinder
from coref.heads.tagger import Tagger
from coref.resolvers.link.features import Form
from coref.resolvers.link.model import LinkModel
from coref.resolvers.link.rules import RULES

_TAGGERS, _SPEECH_FINDERS, _LINKERS = 3, 2, 3
_WIDTH, _ITEM_FEATURES, _PAIR_FEATURES = 768, 103, 144
_BLOCK = 4096


def on_one_core() -> AbstractContextManager[None]:
    """The heads' steps are so small that threads would mostly wait for each other."""
    return sparing_a_core(most=1)


class Networks(nn.Module):  # type: ignore[misc]
    """`mean` and `spread` are those of the encoder's vectors.

    `rules` has the weights that the named rules have beside the learned score.
    """

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(_WIDTH))
        self.register_buffer("spread", torch.ones(_WIDTH))
        self.register_buffer("rules", torch.zeros(len(Form), len(RULES)))
        self.taggers = nn.ModuleList(Tagger(_WIDTH) for _ in range(_TAGGERS))
        self.speech_finders = nn.ModuleList(SpeechFinder(_WIDTH) for _ in range(_SPEECH_FINDERS))
        self.linkers = nn.ModuleList(
            Linker(_WIDTH, _ITEM_FEATURES, _PAIR_FEATURES) for _ in range(_LINKERS)
        )
        self.eval()

    @classmethod
    def of(cls, heads: Heads) -> "Networks":
        networks = cls()
        networks.load_state_dict({name: torch.tensor(a) for name, a in heads.arrays.items()})
        return networks

    def heads(self) -> Heads:
        return Heads({name: array.half().numpy() for name, array in self.state_dict().items()})

    def standardized(self, vectors: NDArray[np.float16]) -> Tensor:
        words = torch.tensor(vectors)
        for block in words.split(_BLOCK):
            block.copy_((block - self.mean) / self.spread)
        return words


@lru_cache(maxsize=2)
def loaded(heads: Heads) -> tuple[Networks, LinkModel]:
    """Gives networks that are shared, and so must not be trained, with the rules' weights."""
    networks = Networks.of(heads)
    return networks, LinkModel("heads", networks.rules.double().numpy())
